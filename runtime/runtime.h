// What the parts of the runtime share, and what the compiler calls.

#ifndef SYSY_RUNTIME_RUNTIME_H
#define SYSY_RUNTIME_RUNTIME_H

#include "sylib.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The next byte of input, which stays unread; -1 at the end.
int sysyPeek(void);
void sysySkipSpace(void);
void sysyWrite(const char *text, size_t size);
void sysyFlush(void);
/// Flushes the output and reports the timers.
void sysyFinish(void);
/// Returns `body(argument)`, which runs on a stack of 2 GiB.
int sysyRunOnLargeStack(int (*body)(void *), void *argument);

void sysyPrepareThreads(void);

#ifdef __cplusplus
}
#endif

#endif // SYSY_RUNTIME_RUNTIME_H
