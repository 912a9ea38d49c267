// Copies a loop's body several times, and merges the inner loops of the copies.

#include "Lanes.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
class Jammer {
public:
  Jammer(const Lanes &lanes, int64_t factor) : copies(factor), lanes(lanes) {}

  /// Returns what the block passes on in the first copy, the second, and so on.
  SmallVector<Value> jamBlock(IntBuilder &builder, Block &block);

  SmallVector<IRMapping, 0> copies;

private:
  bool canMerge(Operation *op) const;
  void copyInTurn(IntBuilder &builder, ArrayRef<Operation *> ops);
  void jamLoop(IntBuilder &builder, scf::ForOp loop);
  void jamIf(IntBuilder &builder, scf::IfOp choice);
  void jamVaryingIf(IntBuilder &builder, scf::IfOp choice);
  SmallVector<Value> lookUpAll(ValueRange values) const;
  void mapAll(ValueRange values, ValueRange all);

  const Lanes &lanes;
};
} // namespace

static bool holdsMainLoop(Region &region) {
  return region
      .walk([](scf::ForOp loop) {
        return getRole(loop) == Role::Main ? WalkResult::interrupt()
                                           : WalkResult::advance();
      })
      .wasInterrupted();
}

SmallVector<Value> Jammer::lookUpAll(ValueRange values) const {
  SmallVector<Value> all;
  for (const IRMapping &copy : copies)
    for (Value value : values)
      all.push_back(copy.lookupOrDefault(value));
  return all;
}

void Jammer::mapAll(ValueRange values, ValueRange all) {
  for (auto [i, copy] : llvm::enumerate(copies))
    copy.map(values, all.slice(i * values.size(), values.size()));
}

bool Jammer::canMerge(Operation *op) const {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return lanes.hasSharedBounds(loop);
  auto choice = dyn_cast<scf::IfOp>(op);
  if (!choice || llvm::none_of(op->getRegions(), holdsMainLoop))
    return false;
  return !lanes.varies(choice.getCondition()) ||
         (op->getNumResults() == 0 &&
          llvm::none_of(getInputs(op), [&](Value input) {
            return lanes.varies(input) && isa<MemRefType>(input.getType());
          }));
}

void Jammer::copyInTurn(IntBuilder &builder, ArrayRef<Operation *> ops) {
  for (IRMapping &copy : copies)
    for (Operation *op : ops) {
      if (&copy == copies.begin() || !lanes.isShared(op))
        builder.clone(*op, copy);
      else
        for (Value result : op->getResults())
          copy.map(result, copies.front().lookup(result));
    }
}

void Jammer::jamLoop(IntBuilder &builder, scf::ForOp loop) {
  auto get = [&](Value bound) { return copies.front().lookupOrDefault(bound); };
  auto merged = scf::ForOp::create(
      builder, loop.getLoc(), get(loop.getLowerBound()),
      get(loop.getUpperBound()), get(loop.getStep()),
      lookUpAll(loop.getInitArgs()),
      [&](OpBuilder &nested, Location loc, Value counter, ValueRange carried) {
        for (IRMapping &copy : copies)
          copy.map(loop.getInductionVar(), counter);
        mapAll(loop.getRegionIterArgs(), carried);
        IntBuilder inner(loc, nested);
        SmallVector<Value> next = jamBlock(inner, *loop.getBody());
        scf::YieldOp::create(inner, next);
      });
  merged->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  mapAll(loop.getResults(), merged.getResults());
}

void Jammer::jamIf(IntBuilder &builder, scf::IfOp choice) {
  scf::IfOp merged = buildIf(
      builder, copies.front().lookupOrDefault(choice.getCondition()),
      [&](IntBuilder &arm) { return jamBlock(arm, *choice.thenBlock()); },
      [&](IntBuilder &arm) {
        return choice.elseBlock() ? jamBlock(arm, *choice.elseBlock())
                                  : SmallVector<Value>();
      });
  mapAll(choice.getResults(), merged.getResults());
}

/// The copies share their loops if all take the arm that has them. Otherwise a
/// loop runs the `if` for one copy after the other.
void Jammer::jamVaryingIf(IntBuilder &builder, scf::IfOp choice) {
  bool takesThen = holdsMainLoop(choice.getThenRegion());
  Value agree = builder.boolean(true);
  for (Value condition : lookUpAll(choice.getCondition()))
    agree = builder.bitAnd(takesThen ? condition : builder.bitNot(condition),
                           agree);
  auto oneByOne = [&](IntBuilder &arm) {
    auto turns = scf::ForOp::create(
        arm, arm.constant(0), arm.constant(static_cast<int64_t>(copies.size())),
        arm.constant(1));
    IntBuilder inner(turns.getBody()->getTerminator());
    IRMapping chosen;
    for (Value input : getInputs(choice)) {
      Value value = copies.front().lookupOrDefault(input);
      for (auto [turn, own] : llvm::enumerate(lookUpAll(input)))
        value = inner.select(
            inner.equal(turns.getInductionVar(), static_cast<int64_t>(turn)),
            own, value);
      chosen.map(input, value);
    }
    inner.clone(*choice, chosen);
    setRole(turns, Role::Remainder);
    return SmallVector<Value>();
  };
  buildIf(
      builder, agree,
      [&](IntBuilder &arm) {
        return jamBlock(arm,
                        takesThen ? *choice.thenBlock() : *choice.elseBlock());
      },
      oneByOne);
}

SmallVector<Value> Jammer::jamBlock(IntBuilder &builder, Block &block) {
  SmallVector<Operation *> stretch;
  for (Operation &op : block.without_terminator()) {
    if (!canMerge(&op)) {
      stretch.push_back(&op);
      continue;
    }
    copyInTurn(builder, std::exchange(stretch, {}));
    if (auto loop = dyn_cast<scf::ForOp>(op))
      jamLoop(builder, loop);
    else if (lanes.varies(op.getOperand(0)))
      jamVaryingIf(builder, cast<scf::IfOp>(op));
    else
      jamIf(builder, cast<scf::IfOp>(op));
  }
  copyInTurn(builder, stretch);
  return lookUpAll(block.getTerminator()->getOperands());
}

/// The loads of elements that no other iteration writes, and their own does
/// not.
static DenseSet<Operation *> findFixedLoads(Nest &nest) {
  DenseSet<Operation *> fixed;
  for (const Access &load : nest.getAccesses())
    if (!load.isWrite && getStride(load, nest.getLoop()) == 0 &&
        llvm::none_of(nest.getAccesses(), [&](const Access &other) {
          return other.isWrite && nest.mayDepend(load, other, {});
        }))
      fixed.insert(load.op);
  return fixed;
}

StringRef sysy::unrollAndJam(scf::ForOp loop, int64_t factor,
                             const ProgramAnalysis &program,
                             scf::ForOp &jammed) {
  SmallVector<Reduction> reductions;
  for (unsigned number : llvm::seq(loop.getNumResults())) {
    std::optional<Reduction> kind = getReduction(loop, number);
    if (!kind)
      return "it carries a value that is not an integer reduction";
    reductions.push_back(*kind);
  }
  Nest nest(loop, program);
  if (!nest.getObstacle().empty())
    return nest.getObstacle();
  if (getStep(loop) > INT32_MAX / factor)
    return "its step is too large";
  if (!nest.canInterleave(/*lockstep=*/false))
    return "it would reverse a dependence";
  DenseSet<Operation *> fixed = findFixedLoads(nest);
  Lanes lanes(loop, [&](Operation *load) { return fixed.contains(load); });
  addFallback(loop, nest.getAssumptions());

  IntBuilder builder(loop);
  int64_t step = getStep(loop);
  Value middle = builder.add(
      loop.getLowerBound(),
      builder.mul(builder.divUnsigned(countTrips(builder, loop), factor),
                  factor * step));
  auto buildBody = [&](OpBuilder &nested, Location loc, Value counter,
                       ValueRange carried) {
    IntBuilder inner(loc, nested);
    Jammer jammer(lanes, factor);
    for (auto [i, copy] : llvm::enumerate(jammer.copies)) {
      copy.map(loop.getInductionVar(),
               inner.add(counter, static_cast<int64_t>(i) * step));
      for (auto [number, kind] : llvm::enumerate(reductions))
        copy.map(loop.getRegionIterArg(number),
                 i == 0 ? carried[number] : inner.constant(getIdentity(kind)));
    }
    SmallVector<Value> next = jammer.jamBlock(inner, *loop.getBody());
    for (size_t i : llvm::seq(reductions.size(), next.size())) {
      size_t number = i % reductions.size();
      next[number] =
          combine(inner, loc, reductions[number], next[number], next[i]);
    }
    scf::YieldOp::create(inner, ValueRange(next).take_front(reductions.size()));
  };
  // The old bounds change nothing, but the analyses learn from them.
  Value end = builder.min(middle, loop.getUpperBound());
  jammed = scf::ForOp::create(builder, loop.getLowerBound(), end,
                              builder.constant(factor * step),
                              loop.getInitArgs(), buildBody);
  loop.setLowerBound(builder.max(middle, loop.getLowerBound()));
  loop.getInitArgsMutable().assign(jammed.getResults());
  setRole(loop, Role::Remainder);
  return "";
}
