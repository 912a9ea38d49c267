// The calls that a function makes of itself.

#ifndef SYSY_ANALYSIS_RECURSION_H
#define SYSY_ANALYSIS_RECURSION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::sysy {

SmallVector<func::CallOp> collectSelfCalls(func::FuncOp function);

/// Whether one run of the body can make several of them.
bool isTreeRecursive(func::FuncOp function);

/// Whether LLVM will make a loop of it: nothing follows its self calls but one
/// addition or multiplication.
bool isTailRecursive(func::FuncOp function);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_RECURSION_H
