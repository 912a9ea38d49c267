// Divides by multiplying with a reciprocal that is computed before the loop.

#include "mlir/Dialect/Math/IR/Math.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_DIVIDEBYINVARIANTS
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// For `l = ceil(log2 |d|)`, `x / |d|` is `x * (2^(31 + l) / |d| + 1)`, shifted
/// right by `31 + l`, plus one if `x` is negative (Granlund and Montgomery).
struct Reciprocal {
  Reciprocal(IntBuilder builder, Value divisor) {
    sign = builder.shiftRight(divisor, 31);
    Value wide = builder.toI64(divisor);
    // A division by zero that never runs must not fault here.
    magnitude = builder.max(builder.max(wide, builder.sub(0, wide)), 1);
    shift = builder.sub(31 + 64, math::CountLeadingZerosOp::create(
                                     builder, builder.sub(magnitude, 1))
                                     .getResult());
    factor = builder.add(
        builder.divUnsigned(builder.shiftLeft(1, shift), magnitude), 1);
    magnitude = builder.toI32(magnitude);
  }

  Value sign;
  Value magnitude;
  Value shift;
  Value factor;
};
} // namespace

/// The outermost loop that leaves `divisor` alone, if a counted one does.
static Operation *findLoop(Operation *division, Value divisor) {
  Operation *outermost = nullptr;
  bool isCounted = false;
  for (Operation *op = division->getParentOp(); !isDefinedIn(divisor, op);
       op = op->getParentOp()) {
    if (getRole(op) == Role::Fallback)
      return nullptr;
    if (isa<LoopLikeOpInterface>(op))
      outermost = op;
    isCounted |= isa<scf::ForOp>(op);
  }
  return isCounted ? outermost : nullptr;
}

namespace {
struct DivideByInvariants
    : sysy::impl::DivideByInvariantsBase<DivideByInvariants> {
  void runOnOperation() override {
    Tuning tuning = Tuning::of(getOperation());
    if (!tuning.is64Bit || !(tuning.outOfOrder || tuning.ignoreCostModels))
      return;
    getOperation().walk([&](Operation *op) {
      if (!isa<arith::DivSIOp, arith::RemSIOp>(op) ||
          !op->getResult(0).getType().isInteger(32))
        return;
      Value dividend = op->getOperand(0);
      Value divisor = op->getOperand(1);
      Operation *loop = getConstant(divisor) ? nullptr : findLoop(op, divisor);
      if (!loop)
        return;
      remarkApplied(op, "divide-by-invariants", "multiplies by a reciprocal");
      Reciprocal reciprocal{IntBuilder(loop), divisor};
      IntBuilder builder(op);
      Value scaled = builder.shiftRight(
          builder.mul(builder.toI64(dividend), reciprocal.factor),
          reciprocal.shift);
      Value quotient =
          builder.sub(builder.toI32(scaled), builder.shiftRight(dividend, 31));
      op->getResult(0).replaceAllUsesWith(
          isa<arith::DivSIOp>(op)
              ? builder.sub(builder.bitXor(quotient, reciprocal.sign),
                            reciprocal.sign)
              : builder.sub(dividend,
                            builder.mul(quotient, reciprocal.magnitude)));
      op->erase();
    });
  }
};
} // namespace
