// The start of an executable, which is linked with --wrap=main.

#include "runtime.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
int __real_main(void);

static int callMain(void *unused) { return __real_main(); }

int __wrap_main(void) { return sysyRunOnLargeStack(callMain, NULL); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// In a static link, this runs before libgomp reads its settings.
__attribute__((constructor(101))) static void prepare(void) {
  sysyPrepareThreads();
}
