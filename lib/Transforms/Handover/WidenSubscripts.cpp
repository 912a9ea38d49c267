// Moves the cast of a subscript to index in front of its arithmetic.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "sysy/Analysis/Access.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_WIDENSUBSCRIPTS
#include "sysy/Transforms/Handover/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
class SubscriptWidener {
public:
  explicit SubscriptWidener(Operation *access)
      : access(access), builder(access) {}

  Value widen(Value subscript);

private:
  Value widenAlongLoop(Value subscript);
  Value widenExactParts(Value value, int64_t limit, unsigned depth);

  Operation *access;
  IntBuilder builder;
};
} // namespace

/// All iterations so far have used the subscript, so none has wrapped it.
Value SubscriptWidener::widenAlongLoop(Value subscript) {
  auto loop = dyn_cast<scf::ForOp>(access->getParentOp());
  if (!loop || getStep(loop) <= 0 || loop.getUnsignedCmp() ||
      !loop.getInductionVar().getType().isInteger(32))
    return nullptr;
  Polynomial form = Expander(loop).expand(subscript);
  int64_t offset = std::abs(form.getConstantTerm()) <= maxSubscript
                       ? form.getConstantTerm()
                       : 0;
  auto [slope, rest] = (form - offset).divide(loop.getInductionVar());
  auto varies = [&](Value leaf) { return isDefinedIn(leaf, loop); };
  bool isStepExact =
      getStep(loop) == 1 || std::abs(slope.getIfConstant().value_or(INT32_MAX) *
                                     getStep(loop)) <= maxSubscript;
  if (slope == 0 || slope.uses(varies) || rest.uses(varies) || !isStepExact ||
      isExactAsSubscript(form))
    return nullptr;

  IntBuilder outside(loop);
  Value stride = outside.evaluate(slope);
  Value first = outside.add(outside.mul(loop.getLowerBound(), stride),
                            outside.evaluate(rest));
  Value done = builder.sub(builder.toIndex(loop.getInductionVar()),
                           outside.toIndex(loop.getLowerBound()));
  return builder.add(builder.add(outside.toIndex(first),
                                 builder.mul(done, outside.toIndex(stride))),
                     offset);
}

/// `value` is known to be within `limit` of zero.
Value SubscriptWidener::widenExactParts(Value value, int64_t limit,
                                        unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (depth > 4 ||
      !isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return builder.toIndex(value);
  Ranges ranges(access);
  std::array<int64_t, 2> limits = {INT32_MAX, INT32_MAX};
  bool isExact = ranges.neverWraps(op);
  for (unsigned small : {0, 1}) {
    Interval range = ranges.get(op->getOperand(small));
    int64_t sum = limit + std::max(-range.min, range.max);
    if (!isa<arith::MulIOp>(op) && sum <= INT32_MAX) {
      isExact = true;
      limits[1 - small] = sum;
    }
  }
  if (!isExact)
    return builder.toIndex(value);
  Value lhs = widenExactParts(op->getOperand(0), limits[0], depth + 1);
  Value rhs = widenExactParts(op->getOperand(1), limits[1], depth + 1);
  return isa<arith::AddIOp>(op)   ? builder.add(lhs, rhs)
         : isa<arith::SubIOp>(op) ? builder.sub(lhs, rhs)
                                  : builder.mul(lhs, rhs);
}

Value SubscriptWidener::widen(Value subscript) {
  // The first lane of a masked access may be off, and a little out of range.
  if (!isa<memref::LoadOp, memref::StoreOp, vector::LoadOp, vector::StoreOp>(
          access))
    return widenExactParts(subscript, maxSubscript + maxSubscript / 2, 0);
  Value wide = widenAlongLoop(subscript);
  return wide ? wide : widenExactParts(subscript, maxSubscript, 0);
}

namespace {
struct WidenSubscripts : sysy::impl::WidenSubscriptsBase<WidenSubscripts> {
  void runOnOperation() override {
    if (!Tuning::of(getOperation()).is64Bit)
      return;
    SmallVector<std::pair<OpOperand *, Value>> widened;
    getOperation().walk([&](Operation *op) {
      if (!isa<memref::LoadOp, memref::StoreOp, vector::LoadOp, vector::StoreOp,
               vector::MaskedLoadOp, vector::MaskedStoreOp>(op))
        return;
      for (OpOperand &operand : op->getOpOperands())
        if (auto cast = operand.get().getDefiningOp<arith::IndexCastOp>();
            cast && cast.getIn().getType().isInteger(32) &&
            cast.getIn().getDefiningOp())
          widened.emplace_back(&operand,
                               SubscriptWidener(op).widen(cast.getIn()));
    });
    for (auto [operand, subscript] : widened)
      operand->set(subscript);
  }
};
} // namespace
