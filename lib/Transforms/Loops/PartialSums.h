// Sums over a window that slides with a loop.

#ifndef SYSY_LIB_TRANSFORMS_LOOPS_PARTIALSUMS_H
#define SYSY_LIB_TRANSFORMS_LOOPS_PARTIALSUMS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::sysy {

/// Where an integer sum adds values that earlier iterations passed on, makes
/// those iterations add them and pass on one value. The columns of a box filter
/// are then summed once. Returns the loop that replaces `loop`.
scf::ForOp carryPartialSums(scf::ForOp loop);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOPS_PARTIALSUMS_H
