// Moves allocations of fixed size out of loops and branches.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Transforms/Structure/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_HOISTALLOCAS
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;

/// Whether the body of `op` runs on a stack of its own.
static bool hasOwnStack(Operation *op) {
  return isa<scf::ParallelOp, scf::ForallOp>(op) ||
         op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

static bool isFixedBuffer(Operation *op) {
  return isa_and_present<memref::AllocOp>(op) && op->getNumOperands() == 0 &&
         llvm::none_of(op->getUsers(), [](Operation *user) {
           return user->hasTrait<OpTrait::IsTerminator>();
         });
}

namespace {
struct HoistAllocas : sysy::impl::HoistAllocasBase<HoistAllocas> {
  void runOnOperation() override {
    // Upstream's loop passes make small buffers on the heap.
    getOperation().walk([](memref::DeallocOp op) {
      if (isFixedBuffer(op.getMemref().getDefiningOp()))
        op.erase();
    });
    getOperation().walk([](memref::AllocOp op) {
      if (isFixedBuffer(op))
        IRRewriter(op).replaceOpWithNewOp<memref::AllocaOp>(
            op, op.getType(), op.getAlignmentAttr());
    });

    SmallVector<memref::AllocaOp> allocas;
    getOperation().walk([&](memref::AllocaOp op) {
      if (op->getNumOperands() == 0)
        allocas.push_back(op);
    });
    for (memref::AllocaOp op : llvm::reverse(allocas)) {
      Region *region = op->getParentRegion();
      while (!hasOwnStack(region->getParentOp()))
        region = region->getParentRegion();
      if (Operation *first = &region->front().front(); first != op)
        op->moveBefore(first);
    }
  }
};
} // namespace
