// A stack that is large enough for deep recursion and big local arrays.

#include "runtime.h"

#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

static const size_t stackBytes = (size_t)2 << 30;
static const size_t guardBytes = (size_t)1 << 20;

static struct {
  int (*body)(void *);
  void *argument;
  int result;
} call;

static void enter(void) { call.result = call.body(call.argument); }

int sysyRunOnLargeStack(int (*body)(void *), void *argument) {
  char *stack = mmap(NULL, stackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) {
    perror("cannot reserve 2 GiB of addresses for the stack");
    return 1;
  }
  mprotect(stack, guardBytes, PROT_NONE);
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = stack;
  callee.uc_stack.ss_size = stackBytes;
  callee.uc_link = &caller;
  call.body = body;
  call.argument = argument;
  makecontext(&callee, enter, 0);
  swapcontext(&caller, &callee);
  return call.result;
}
