// Follows a carried value through its updates.

#include "sysy/Analysis/Reductions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// The values that hold the running result.
class Chain {
public:
  explicit Chain(Value start) : start(start) { values.insert(start); }

  /// Whether `value` is the start, updated any number of times.
  bool follow(Value value);
  /// Whether only the updates and `end` use the running result.
  bool isPrivate(OpOperand &end);

  std::optional<Reduction> kind;

private:
  bool follow(OpOperand &use) {
    if (!follow(use.get()))
      return false;
    uses.insert(&use);
    return true;
  }
  bool followOp(OpResult result);

  Value start;
  DenseSet<Value> values;
  DenseSet<Value> strangers;
  DenseSet<OpOperand *> uses;
  /// Whether the running result reaches an op that is not an update.
  bool isBroken = false;
};
} // namespace

bool Chain::followOp(OpResult result) {
  Operation *op = result.getOwner();
  unsigned number = result.getResultNumber();
  if (isa<arith::SelectOp>(op))
    return follow(op->getOpOperand(1)) && follow(op->getOpOperand(2));
  if (auto choice = dyn_cast<scf::IfOp>(op))
    return follow(choice.thenYield()->getOpOperand(number)) &&
           follow(choice.elseYield()->getOpOperand(number));
  std::optional<Reduction> own;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    own = getReduction(loop, number);
  else if (isa<arith::AddIOp, arith::SubIOp>(op))
    own = Reduction::Sum;
  else if (isa<arith::MinSIOp, arith::MaxSIOp>(op))
    own = isa<arith::MinSIOp>(op) ? Reduction::Min : Reduction::Max;
  if (!own)
    return false;
  bool continues =
      isa<scf::ForOp>(op)
          ? follow(cast<scf::ForOp>(op).getInitArgsMutable()[number])
          : follow(op->getOpOperand(0)) ||
                (!isa<arith::SubIOp>(op) && follow(op->getOpOperand(1)));
  return continues && *own == (kind ? *kind : kind.emplace(*own));
}

bool Chain::follow(Value value) {
  if (values.contains(value))
    return true;
  auto result = dyn_cast<OpResult>(value);
  if (!result ||
      !start.getParentRegion()->isAncestor(value.getParentRegion()) ||
      strangers.contains(value))
    return false;
  size_t usesBefore = uses.size();
  bool belongs = followOp(result);
  isBroken |= !belongs && uses.size() > usesBefore;
  (belongs ? values : strangers).insert(value);
  return belongs;
}

bool Chain::isPrivate(OpOperand &end) {
  uses.insert(&end);
  return !isBroken && llvm::all_of(values, [&](Value value) {
    return llvm::all_of(value.getUses(),
                        [&](OpOperand &use) { return uses.contains(&use); });
  });
}

std::optional<Reduction> sysy::getReduction(scf::ForOp loop, unsigned number) {
  Value carried = loop.getRegionIterArg(number);
  OpOperand &end = loop.getBody()->getTerminator()->getOpOperand(number);
  Chain chain(carried);
  if (!carried.getType().isInteger(32) || !chain.follow(end.get()) ||
      !chain.isPrivate(end))
    return std::nullopt;
  return chain.kind;
}

int32_t sysy::getIdentity(Reduction kind) {
  return kind == Reduction::Sum   ? 0
         : kind == Reduction::Min ? INT32_MAX
                                  : INT32_MIN;
}

Value sysy::combine(OpBuilder &builder, Location loc, Reduction kind, Value lhs,
                    Value rhs) {
  if (kind == Reduction::Sum)
    return arith::AddIOp::create(builder, loc, lhs, rhs);
  if (kind == Reduction::Min)
    return arith::MinSIOp::create(builder, loc, lhs, rhs);
  return arith::MaxSIOp::create(builder, loc, lhs, rhs);
}
