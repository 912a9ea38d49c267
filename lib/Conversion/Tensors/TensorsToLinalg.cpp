// Builds linalg ops, fuses them, and points them at their destinations.

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "sysy/Conversion/Tensors/Passes.h"
#include "sysy/Dialect/SysYOps.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_TENSORSTOLINALG
#include "sysy/Conversion/Tensors/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using bufferization::MaterializeInDestinationOp;
using bufferization::ToTensorOp;

/// Upstream's fusion takes quadratic time in the operands of an op.
static constexpr unsigned maxFusedOperands = 64;

static Value toMemRef(ImplicitLocOpBuilder &builder, TypedValue<RefType> ref) {
  return UnrealizedConversionCastOp::create(builder,
                                            ref.getType().getViewType(), ref)
      .getResult(0);
}

static Value toTensor(ImplicitLocOpBuilder &builder, Type type, Value memref) {
  return ToTensorOp::create(builder, type, memref, /*restrict=*/true,
                            /*writable=*/true);
}

static Value fill(ImplicitLocOpBuilder &builder, Value scalar,
                  RankedTensorType type) {
  Value empty =
      tensor::EmptyOp::create(builder, type.getShape(), type.getElementType());
  return linalg::FillOp::create(builder, scalar, empty).getResult(0);
}

/// Returns whether `op` was one of ours.
static bool convert(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  if (auto read = dyn_cast<ReadOp>(op)) {
    read.replaceAllUsesWith(
        toTensor(builder, read.getType(), toMemRef(builder, read.getRef())));
  } else if (auto splat = dyn_cast<SplatOp>(op)) {
    splat.replaceAllUsesWith(fill(builder, splat.getValue(),
                                  cast<RankedTensorType>(splat.getType())));
  } else if (auto product = dyn_cast<MatmulOp>(op)) {
    auto type = cast<RankedTensorType>(product.getType());
    Value zeros = fill(builder,
                       arith::ConstantOp::create(
                           builder, builder.getZeroAttr(type.getElementType())),
                       type);
    op->replaceAllUsesWith(
        linalg::MatmulOp::create(builder, op->getOperands(), zeros));
  } else if (auto write = dyn_cast<WriteOp>(op)) {
    MaterializeInDestinationOp::create(builder, TypeRange(), write.getValue(),
                                       toMemRef(builder, write.getRef()),
                                       /*restrict=*/false, /*writable=*/true);
  } else {
    return false;
  }
  op->erase();
  return true;
}

static Value getVariable(Value memref) {
  while (Operation *op = memref.getDefiningOp()) {
    if (op->getNumOperands() == 0)
      break;
    memref = op->getOperand(0);
  }
  return memref;
}

static bool mayOverlap(Value a, Value b) {
  a = getVariable(a);
  b = getVariable(b);
  if (a.getDefiningOp<VarOp>() || b.getDefiningOp<VarOp>())
    return a == b;
  auto first = a.getDefiningOp<AddressOfOp>();
  auto second = b.getDefiningOp<AddressOfOp>();
  return !first || !second || first.getGlobal() == second.getGlobal();
}

/// Arrays of one shape are the same or apart, so an element-wise op can always
/// work in place.
static void writeInPlace(MaterializeInDestinationOp write) {
  auto last = write.getSource().getDefiningOp<linalg::LinalgOp>();
  if (!last || last->getNumResults() != 1)
    return;
  Operation *first = last;
  if (isa<linalg::MatmulOp>(*last)) {
    for (Value operand : last.getDpsInputs())
      if (auto read = operand.getDefiningOp<ToTensorOp>();
          read && mayOverlap(read.getBuffer(), write.getDest()))
        return;
    first = last.getDpsInits().front().getDefiningOp();
  }
  write.getDest().getDefiningOp()->moveBefore(first);
  ImplicitLocOpBuilder builder(write.getLoc(), first);
  cast<linalg::LinalgOp>(first).setDpsInitOperand(
      0, toTensor(builder, write.getSource().getType(), write.getDest()));
}

namespace {
struct TensorsToLinalg : sysy::impl::TensorsToLinalgBase<TensorsToLinalg> {
  void runOnOperation() override {
    bool hasTensors = false;
    getOperation().walk([&](Operation *op) { hasTensors |= convert(op); });
    if (!hasTensors)
      return markAllAnalysesPreserved();
    RewritePatternSet patterns(&getContext());
    linalg::populateElementwiseToLinalgConversionPatterns(patterns);
    linalg::populateElementwiseOpsFusionPatterns(
        patterns, [](OpOperand *operand) {
          Operation *producer = operand->get().getDefiningOp();
          return producer &&
                 producer->getNumOperands() +
                         operand->getOwner()->getNumOperands() <=
                     maxFusedOperands &&
                 llvm::all_of(producer->getUsers(), [&](Operation *user) {
                   return user == operand->getOwner();
                 });
        });
    (void)applyPatternsGreedily(
        getOperation(), std::move(patterns),
        GreedyRewriteConfig().setRegionSimplificationLevel(
            GreedySimplifyRegionLevel::Disabled));
    getOperation().walk(writeInPlace);
  }
};
} // namespace
