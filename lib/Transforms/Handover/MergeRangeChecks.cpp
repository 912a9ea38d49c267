// Finds the two ends of a range among the parts of a condition.

#include "sysy/Analysis/Ranges.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_MERGERANGECHECKS
#include "sysy/Transforms/Handover/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

static constexpr size_t maxParts = 16;

namespace {
/// `lesser < greater`, or `lesser <= greater`.
struct Inequality {
  /// What `condition` says if it is `outcome`.
  static std::optional<Inequality> of(Value condition, bool outcome);

  Value lesser;
  Value greater;
  bool isStrict;
};
} // namespace

std::optional<Inequality> Inequality::of(Value condition, bool outcome) {
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare || !compare.getLhs().getType().isInteger(32))
    return std::nullopt;
  Predicate predicate = outcome
                            ? compare.getPredicate()
                            : arith::invertPredicate(compare.getPredicate());
  if (predicate == Predicate::slt || predicate == Predicate::sle)
    return {{compare.getLhs(), compare.getRhs(), predicate == Predicate::slt}};
  if (predicate == Predicate::sgt || predicate == Predicate::sge)
    return {{compare.getRhs(), compare.getLhs(), predicate == Predicate::sgt}};
  return std::nullopt;
}

/// The operands of a tree of ops of the kind of `root`, from left to right.
static SmallVector<Value> collectParts(Operation *root) {
  SmallVector<Value> parts = {root->getResult(0)};
  for (size_t i = 0; i < parts.size() && parts.size() < maxParts;) {
    Operation *op = parts[i].getDefiningOp();
    if (!op || op->getName() != root->getName()) {
      ++i;
      continue;
    }
    parts[i] = op->getOperand(1);
    parts.insert(parts.begin() + i, op->getOperand(0));
  }
  return parts;
}

static bool isCheapToClamp(Value limit, Operation *place) {
  auto loop = place->getParentOfType<LoopLikeOpInterface>();
  return (loop && !isDefinedIn(limit, loop)) ||
         Ranges(place).isNonNegative(limit);
}

static void mergeChecks(Operation *root) {
  // An `or` tests for the outside of the range.
  bool isInside = isa<arith::AndIOp>(root);
  SmallVector<Value> parts = collectParts(root);
  IntBuilder builder(root);
  for (Value &part : parts) {
    std::optional<Inequality> high =
        part ? Inequality::of(part, isInside) : std::nullopt;
    if (!high || getConstant(high->lesser) || getConstant(high->greater))
      continue;
    Value *lowPart = llvm::find_if(parts, [&](Value other) {
      std::optional<Inequality> low =
          other ? Inequality::of(other, isInside) : std::nullopt;
      return low && low->greater == high->lesser &&
             getConstant(low->lesser) == (low->isStrict ? -1 : 0);
    });
    if (lowPart == parts.end() || !isCheapToClamp(high->greater, root))
      continue;
    Value count = Ranges(root).isNonNegative(high->greater)
                      ? high->greater
                      : builder.max(high->greater, high->isStrict ? 0 : -1);
    part = builder.compare(isInside ? Predicate::ult : Predicate::uge,
                           high->lesser, builder.add(count, !high->isStrict));
    *lowPart = nullptr;
  }
  if (!llvm::is_contained(parts, Value()))
    return;
  remarkApplied(root, "merge-range-checks", "one comparison tests both ends");
  Value merged = builder.boolean(isInside);
  for (Value part : parts)
    if (part)
      merged =
          isInside ? builder.bitAnd(merged, part) : builder.bitOr(merged, part);
  root->getResult(0).replaceAllUsesWith(merged);
}

namespace {
struct MergeRangeChecks : sysy::impl::MergeRangeChecksBase<MergeRangeChecks> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (isa<arith::AndIOp, arith::OrIOp>(op) &&
          op->getResult(0).getType().isInteger(1) &&
          llvm::any_of(op->getUsers(), [&](Operation *user) {
            return user->getName() != op->getName();
          }))
        mergeChecks(op);
    });
  }
};
} // namespace
