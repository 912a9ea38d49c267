// Settings for libgomp, which it reads when it is loaded.

#include "runtime.h"

#include <stdlib.h>

// A thread that spins at a barrier stalls another on its core for milliseconds,
// and the kernel often starts a new thread there.
void sysyPrepareThreads(void) { setenv("OMP_WAIT_POLICY", "passive", 0); }
