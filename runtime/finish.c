// Flushes the output at exit. The compiler, which holds the runtime for its
// JIT, leaves this file out.

#include "runtime.h"

__attribute__((destructor)) static void finish(void) { sysyFinish(); }
