// Propagates what varies forwards through a loop's body.

#include "Lanes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::sysy;

Lanes::Lanes(scf::ForOp loop, function_ref<bool(Operation *)> isFixed) {
  varying.insert_range(loop.getBody()->getArguments());
  loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto inner = dyn_cast<scf::ForOp>(op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        varying.insert_range(block.getArguments().drop_front(inner ? 1 : 0));
    if (inner && !hasSharedBounds(inner))
      varying.insert(inner.getInductionVar());
    if (op->getNumRegions() == 0 &&
        llvm::none_of(op->getOperands(),
                      [&](Value operand) { return varies(operand); }) &&
        (isa<memref::LoadOp>(op) ? isFixed(op) : isMemoryEffectFree(op)))
      shared.insert(op);
    else
      varying.insert_range(op->getResults());
  });
}

bool Lanes::hasSharedBounds(scf::ForOp inner) const {
  return !varies(inner.getLowerBound()) && !varies(inner.getUpperBound()) &&
         !varies(inner.getStep());
}

scf::ForOp sysy::getParentLoop(Operation *op) {
  do
    op = op->getParentOp();
  while (isa<scf::IfOp>(op));
  return dyn_cast<scf::ForOp>(op);
}
