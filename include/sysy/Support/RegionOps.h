// Changing the results of an op that has regions.

#ifndef SYSY_SUPPORT_REGIONOPS_H
#define SYSY_SUPPORT_REGIONOPS_H

#include "mlir/IR/Builders.h"

namespace mlir::sysy {

/// Creates, in front of `op`, a copy with other operands and result types, and
/// moves the regions there. The caller replaces and erases `op`.
inline Operation *rebuildWith(Operation *op, ValueRange operands,
                              TypeRange resultTypes) {
  Operation *copy =
      Operation::create(op->getLoc(), op->getName(), resultTypes, operands,
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        /*successors=*/{}, op->getNumRegions());
  for (auto [region, old] : llvm::zip(copy->getRegions(), op->getRegions()))
    region.takeBody(old);
  return OpBuilder(op).insert(copy);
}

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_REGIONOPS_H
