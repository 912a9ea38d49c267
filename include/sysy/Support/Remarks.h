// What a pass did, or why it declined, for -Rpass and -Rpass-missed.

#ifndef SYSY_SUPPORT_REMARKS_H
#define SYSY_SUPPORT_REMARKS_H

#include "mlir/IR/Operation.h"

namespace mlir::sysy {

// `pass` is the pass's flag without "sysy-". It is the remark's name and
// category on MLIR's remark engine, and `message` is its only argument.

void remarkApplied(Location loc, StringRef pass, const Twine &message);
void remarkMissed(Location loc, StringRef pass, const Twine &message);

inline void remarkApplied(Operation *op, StringRef pass, const Twine &message) {
  remarkApplied(op->getLoc(), pass, message);
}

inline void remarkMissed(Operation *op, StringRef pass, const Twine &message) {
  remarkMissed(op->getLoc(), pass, message);
}

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_REMARKS_H
