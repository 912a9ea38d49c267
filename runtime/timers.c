// The timers, and their report at exit.

#include "runtime.h"

#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/// Pairs beyond these count in the total only.
enum { MaxTimers = 1024 };

static struct {
  int startLine, stopLine;
  int64_t nanoseconds;
} timers[MaxTimers];
static int numTimers, startLine;
static int64_t startedAt, total;

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

// The calls of getppid and getgid mark the timed region for the QEMU plugin
// that counts instructions.

void _sysy_starttime(int line) {
  startLine = line;
  startedAt = now();
  (void)getppid();
}

void _sysy_stoptime(int line) {
  (void)getgid();
  int64_t elapsed = now() - startedAt;
  total += elapsed;
  if (numTimers == MaxTimers)
    return;
  timers[numTimers].startLine = startLine;
  timers[numTimers].stopLine = line;
  timers[numTimers++].nanoseconds = elapsed;
}

static void report(int64_t nanoseconds) {
  int seconds = (int)(nanoseconds / 1000000000);
  fprintf(stderr, "%dH-%dM-%dS-%dus\n", seconds / 3600, seconds / 60 % 60,
          seconds % 60, (int)(nanoseconds / 1000 % 1000000));
}

void sysyFinish(void) {
  sysyFlush();
  if (numTimers == 0)
    return;
  for (int i = 0; i < numTimers; ++i) {
    fprintf(stderr, "Timer@%04d-%04d: ", timers[i].startLine,
            timers[i].stopLine);
    report(timers[i].nanoseconds);
  }
  fputs("TOTAL: ", stderr);
  report(total);
}
