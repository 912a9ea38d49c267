// The mark that keeps `while (1)` from being deleted.

#ifndef SYSY_SUPPORT_ENDLESS_H
#define SYSY_SUPPORT_ENDLESS_H

#include "mlir/IR/Builders.h"

namespace mlir::sysy {

/// MLIR deletes a loop without effects, even one that never ends. So a loop
/// with a constant condition holds this op, a call of `llvm.sideeffect`. It
/// touches no memory and does no I/O: all it means is "this may not end".
void createEndlessMark(OpBuilder &builder, Location loc);
bool isEndlessMark(Operation *op);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_ENDLESS_H
