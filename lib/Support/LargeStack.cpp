// Runs the tools on the runtime's large stack.

#include "sysy/Support/LargeStack.h"

#include "../../runtime/runtime.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <pthread.h>

using namespace mlir;

static constexpr size_t threadStackBytes = size_t{512} << 20;

int sysy::runOnLargeStack(function_ref<int()> body) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, threadStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  return sysyRunOnLargeStack(
      [](void *call) { return (*static_cast<decltype(body) *>(call))(); },
      &body);
}
