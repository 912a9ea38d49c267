// A stack for the deepest programs that the front end accepts.

#ifndef SYSY_SUPPORT_LARGESTACK_H
#define SYSY_SUPPORT_LARGESTACK_H

#include "mlir/Support/LLVM.h"

namespace mlir::sysy {

/// Returns `body()`. Threads that start from now on get a large stack too.
int runOnLargeStack(function_ref<int()> body);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_LARGESTACK_H
