// Finds the iterations in which a loop's conditions take their main way.

#include "Lanes.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SPLITRANGES
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

static constexpr int64_t maxOps = 700;
static constexpr int64_t minTrips = 12;

namespace {
class Splitter {
public:
  explicit Splitter(scf::ForOp loop)
      : loop(loop), counter(loop.getInductionVar()), expander(loop),
        ranges(loop.getBody()) {}

  bool analyze();
  void rewrite();

private:
  void want(Value condition, bool outcome);
  bool addLimits(arith::CmpIOp compare, bool outcome);
  std::pair<Value, Value> findInterior(IntBuilder &builder);

  scf::ForOp loop;
  Value counter;
  Expander expander;
  Ranges ranges;
  /// The conditions that are known in the interior.
  llvm::MapVector<Value, bool> outcomes;
  /// In the interior, none is negative. Each has the counter once.
  SmallVector<Polynomial> limits;
  /// Whether the one condition has the other outcome outside the interior.
  bool isExact = true;
};
} // namespace

bool Splitter::addLimits(arith::CmpIOp compare, bool outcome) {
  Predicate predicate = outcome
                            ? compare.getPredicate()
                            : arith::invertPredicate(compare.getPredicate());
  if (predicate < Predicate::slt || predicate > Predicate::sge ||
      !compare.getLhs().getType().isInteger(32))
    return false;
  std::array<Polynomial, 2> sides;
  SmallVector<Polynomial> unwrapped;
  for (auto [side, operand] : llvm::zip(sides, compare->getOperands())) {
    side = expander.expand(operand);
    if (!isDefinedIn(operand, loop) &&
        !(side.isLinear() && ranges.get(side).fitsInt()))
      side = Polynomial(operand);
    Interval range = ranges.get(side);
    if (!side.isLinear() || !range.isBounded() || side.uses([&](Value leaf) {
          return leaf != counter && isDefinedIn(leaf, loop);
        }))
      return false;
    if (range.min < INT32_MIN)
      unwrapped.push_back(side - INT32_MIN);
    if (range.max > INT32_MAX)
      unwrapped.push_back(Polynomial(INT32_MAX) - side);
  }
  bool isStrict = predicate == Predicate::slt || predicate == Predicate::sgt;
  isExact &= unwrapped.empty();
  unwrapped.push_back((predicate >= Predicate::sgt ? sides[0] - sides[1]
                                                   : sides[1] - sides[0]) -
                      isStrict);
  if (llvm::any_of(unwrapped, [&](const Polynomial &limit) {
        return std::abs(limit.divide(counter).first.getConstantTerm()) != 1;
      }))
    return false;
  for (const Polynomial &limit : unwrapped)
    addStrongest(limits, limit);
  return true;
}

void Splitter::want(Value condition, bool outcome) {
  Operation *op = condition.getDefiningOp();
  if (outcomes.contains(condition))
    return;
  bool isInvariant = !isDefinedIn(condition, loop);
  if (!isInvariant && (outcome ? isa_and_present<arith::AndIOp>(op)
                               : isa_and_present<arith::OrIOp>(op))) {
    for (Value operand : op->getOperands())
      want(operand, outcome);
  } else if (auto compare = dyn_cast_if_present<arith::CmpIOp>(op);
             isInvariant || (compare && addLimits(compare, outcome))) {
    outcomes[condition] = outcome;
  }
}

static bool isIdle(Region &arm) {
  return arm.empty() || llvm::hasSingleElement(arm.front());
}

bool Splitter::analyze() {
  SmallVector<scf::IfOp> twoArmed;
  loop.walk<WalkOrder::PreOrder>([&](scf::IfOp choice) {
    if (getParentLoop(choice) != loop)
      return;
    if (isIdle(choice.getThenRegion()) || isIdle(choice.getElseRegion()))
      want(choice.getCondition(), isIdle(choice.getElseRegion()));
    else
      twoArmed.push_back(choice);
  });
  // Neither arm is the main one, so both parts must be free of the test.
  for (scf::IfOp choice : twoArmed)
    if (outcomes.empty() &&
        isa_and_present<arith::CmpIOp>(choice.getCondition().getDefiningOp()) &&
        isDefinedIn(choice.getCondition(), loop))
      want(choice.getCondition(), true);
  isExact &= outcomes.size() == 1;
  return !limits.empty();
}

/// Returns bounds between those of the loop, the first not above the second.
std::pair<Value, Value> Splitter::findInterior(IntBuilder &builder) {
  Value lower = loop.getLowerBound();
  Value end = builder.max(loop.getUpperBound(), lower);
  Value upper = end;
  Ranges outside(loop);
  for (const Polynomial &limit : limits) {
    auto [slope, rest] = limit.divide(counter);
    Polynomial bound = slope == 1 ? rest * -1 : rest + 1;
    Value value =
        outside.get(bound).fitsInt()
            ? builder.evaluate(bound)
            : builder.toI32(builder.min(
                  builder.max(builder.evaluate(bound, builder.getI64Type()),
                              INT32_MIN),
                  INT32_MAX));
    if (slope == 1)
      lower = builder.min(builder.max(lower, value), end);
    else
      upper = builder.min(upper, value);
  }
  for (auto [condition, outcome] : outcomes)
    if (!isDefinedIn(condition, loop))
      upper = outcome ? builder.select(condition, upper, lower)
                      : builder.select(condition, lower, upper);
  return {lower, upper};
}

static scf::ForOp cloneRange(IntBuilder &builder, scf::ForOp loop, Value from,
                             Value to, ValueRange initial, IRMapping &copies) {
  auto part = cast<scf::ForOp>(builder.clone(*loop, copies));
  part.setLowerBound(from);
  part.setUpperBound(to);
  part.getInitArgsMutable().assign(initial);
  return part;
}

void Splitter::rewrite() {
  IntBuilder builder(loop);
  Value first = loop.getLowerBound();
  Value last = loop.getUpperBound();
  auto [lower, upper] = findInterior(builder);
  SmallVector<Value> carried = loop.getInitArgs();
  auto addPart = [&](Value from, Value to, bool isInterior) {
    IRMapping copies;
    scf::ForOp part =
        cloneRange(builder, loop, from, builder.min(to, last), carried, copies);
    carried = part.getResults();
    if (!isInterior && !isExact)
      return setRole(part, Role::Remainder);
    for (auto [condition, outcome] : outcomes) {
      Value known = IntBuilder(part).boolean(outcome == isInterior);
      copies.lookupOrDefault(condition).replaceUsesWithIf(
          known,
          [&](OpOperand &use) { return part->isAncestor(use.getOwner()); });
    }
  };
  if (lower != first)
    addPart(first, lower, /*isInterior=*/false);
  addPart(lower, upper, /*isInterior=*/true);
  if (!isExact || lower == first)
    addPart(builder.max(lower, upper), last, /*isInterior=*/false);
  loop.replaceAllUsesWith(carried);
  loop.erase();
}

/// The one iteration that stores to an element that all iterations load, as
/// `j == k` does for `a[i][j] = f(a[i][k])`. Invalid if there is none.
static Polynomial findCrossing(scf::ForOp loop,
                               const ProgramAnalysis &program) {
  Nest nest(loop, program);
  if (!nest.getObstacle().empty())
    return Polynomial::invalid();
  for (const Access &store : nest.getAccesses())
    for (const Access &load : nest.getAccesses()) {
      if (!store.isWrite || load.isWrite || !store.isComparableWith(load) ||
          !(getStride(load, loop) == 0))
        continue;
      Polynomial point =
          load.offset - store.offset + Polynomial(loop.getInductionVar());
      if (point.isLinear() && point.getTerms().size() == 1 &&
          point.getTerms().front().coefficient == 1 &&
          !point.uses([&](Value leaf) { return isDefinedIn(leaf, loop); }) &&
          Ranges(loop).get(point + 1).fitsInt() &&
          nest.mayDepend(store, load, {}))
        return point;
    }
  return Polynomial::invalid();
}

/// On either side of `point` the element is invariant.
static void splitAround(scf::ForOp loop, const Polynomial &point) {
  IntBuilder builder(loop);
  Value at = builder.evaluate(point);
  Value behind = builder.evaluate(point + 1);
  Value first = loop.getLowerBound();
  Value last = loop.getUpperBound();
  Value end = builder.min(at, last);
  std::array<IRMapping, 2> copies;
  scf::ForOp part =
      cloneRange(builder, loop, first, end, loop.getInitArgs(), copies[0]);
  Value start = builder.max(first, at);
  end = builder.min(behind, last);
  part = cloneRange(builder, loop, start, end, part.getResults(), copies[1]);
  setRole(part, Role::Remainder);
  loop.setLowerBound(builder.max(first, behind));
  loop.getInitArgsMutable().assign(part.getResults());
}

namespace {
struct SplitRanges : sysy::impl::SplitRangesBase<SplitRanges> {
  void runOnOperation() override {
    bool takesAll = Tuning::of(getOperation()).ignoreCostModels;
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (scf::ForOp loop : collectLoops(getOperation())) {
      if (getStep(loop) != 1 || getRole(loop) != Role::Main ||
          !isInnermost(loop) || countOps(loop) > maxOps)
        continue;
      if (!takesAll && (getConstantTrips(loop).value_or(minTrips) < minTrips ||
                        program.getEffects(loop).isOrdered()))
        continue;
      if (Splitter splitter(loop); splitter.analyze()) {
        remarkApplied(loop, "split-ranges",
                      "split where its conditions change");
        splitter.rewrite();
      } else if (Polynomial point = findCrossing(loop, program);
                 point.isValid()) {
        remarkApplied(
            loop, "split-ranges",
            "split where it stores to an element that it keeps loading");
        splitAround(loop, point);
      }
    }
  }
};
} // namespace
