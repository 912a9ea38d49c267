// Removes iterations that are overwritten, or that repeat the one before.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Nest.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_DROPITERATIONS
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxPeeledOps = 200;

/// Whether `store` runs in each iteration of the nest's loop, for each element
/// of one and the same box.
static bool fillsBox(Nest &nest, const Access &store) {
  scf::ForOp root = nest.getLoop();
  if (!store.base || !store.isWrite || isDefinedIn(store.base, root))
    return false;
  SmallVector<Polynomial, 2> subscripts = store.subscripts;
  for (Operation *parent = store.op->getParentOp(); parent != root;
       parent = parent->getParentOp()) {
    auto loop = dyn_cast<scf::ForOp>(parent);
    if (!loop || getStep(loop) != 1 ||
        isDefinedIn(loop.getLowerBound(), root) ||
        isDefinedIn(loop.getUpperBound(), root))
      return false;
    auto *own = llvm::find_if(subscripts, [&](const Polynomial &form) {
      return (form - Polynomial(loop.getInductionVar())).getIfConstant();
    });
    if (own == subscripts.end())
      return false;
    *own = 0;
  }
  return llvm::none_of(subscripts, [&](const Polynomial &form) {
    return form.uses([&](Value leaf) { return isDefinedIn(leaf, root); });
  });
}

/// Whether `access` comes after the statement that fills the box, and stays in
/// it.
static bool isInsideBox(Nest &nest, const Access &access, const Access &fill) {
  Block *body = nest.getLoop().getBody();
  if (!access.isComparableWith(fill) ||
      !body->findAncestorOpInBlock(*fill.op)->isBeforeInBlock(
          body->findAncestorOpInBlock(*access.op)))
    return false;
  Ranges ranges(nest.getLoop());
  return llvm::all_of(
      llvm::zip(access.subscripts, fill.subscripts), [&](auto dimension) {
        auto &[own, filled] = dimension;
        return ranges.get(nest.getExtreme(own, access.op, false) -
                          nest.getExtreme(filled, fill.op, false))
                       .min >= 0 &&
               ranges.get(nest.getExtreme(filled, fill.op, true) -
                          nest.getExtreme(own, access.op, true))
                       .min >= 0;
      });
}

static bool doesOnlyLastMatter(scf::ForOp loop,
                               const ProgramAnalysis &program) {
  if (!llvm::all_of(loop.getRegionIterArgs(),
                    [](Value carried) { return carried.use_empty(); }) ||
      getConstantTrips(loop) == 1)
    return false;
  Effects effects = program.getEffects(loop);
  if (effects.writes.empty() || effects.isOrdered())
    return !effects.isOrdered();
  Nest nest(loop, program, /*mayAssume=*/false);
  return nest.getObstacle().empty() &&
         llvm::all_of(effects.writes, [&](Object object) {
           const Access *fill = nullptr;
           return llvm::all_of(nest.getAccesses(), [&](const Access &access) {
             if (!program.mayAlias(access.object, object))
               return true;
             return fill ? isInsideBox(nest, access, *fill)
                         : fillsBox(nest, *(fill = &access));
           });
         });
}

static void keepLastIteration(scf::ForOp loop) {
  remarkApplied(loop, "drop-iterations", "only the last iteration matters");
  guardAgainstNoTrips(loop);
  IntBuilder builder(loop);
  SmallVector<Value> arguments = {builder.add(
      loop.getLowerBound(),
      builder.mul(builder.sub(countTrips(builder, loop), 1), getStep(loop)))};
  llvm::append_range(arguments, loop.getInitArgs());
  loop.replaceAllUsesWith(cloneBody(builder, *loop.getBody(), arguments));
  loop.erase();
}

/// Whether the carried value is the same from the second iteration on.
static bool settles(scf::ForOp loop, unsigned number) {
  Value carried = loop.getRegionIterArg(number);
  Value next = loop.getYieldedValues()[number];
  Operation *op = next.getDefiningOp();
  if (carried.use_empty() ||
      !isa_and_present<arith::MinSIOp, arith::MaxSIOp>(op))
    return !carried.use_empty() && !isDefinedIn(next, loop) &&
           next != loop.getInitArgs()[number];
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return operand == carried || !isDefinedIn(operand, loop);
  });
}

static bool peelUntilSettled(scf::ForOp loop) {
  auto settled = llvm::filter_to_vector(
      llvm::seq(loop.getNumResults()),
      [&](unsigned number) { return settles(loop, number); });
  if (settled.empty() || countOps(loop) > maxPeeledOps)
    return false;
  remarkApplied(
      loop, "drop-iterations",
      "peeled the first iteration, after which a value stays the same");
  guardAgainstNoTrips(loop);
  IntBuilder builder(loop);
  SmallVector<Value> arguments = {loop.getLowerBound()};
  llvm::append_range(arguments, loop.getInitArgs());
  SmallVector<Value> second = cloneBody(builder, *loop.getBody(), arguments);
  loop.getInitArgsMutable().assign(second);
  loop.setLowerBound(builder.add(loop.getLowerBound(), loop.getStep()));
  for (unsigned number : settled) {
    loop.getRegionIterArg(number).replaceAllUsesWith(second[number]);
    loop.getResult(number).replaceAllUsesWith(second[number]);
  }
  return true;
}

/// Whether an iteration is a function of the carried values, which may well
/// stop changing.
static bool mayReachFixedPoint(scf::ForOp loop,
                               const ProgramAnalysis &program) {
  if (!loop.getInductionVar().use_empty())
    return false;
  for (auto [number, carried] : llvm::enumerate(loop.getRegionIterArgs()))
    if (!carried.use_empty() &&
        (!carried.getType().isInteger() || getReduction(loop, number)))
      return false;
  Effects effects = program.getEffects(loop);
  return !effects.isObservable &&
         !program.mayAlias(effects.reads, effects.writes);
}

static void stopAtFixedPoint(scf::ForOp loop) {
  remarkApplied(loop, "drop-iterations",
                "stops once an iteration changes nothing");
  IntBuilder builder(loop);
  SmallVector<Value> initial = {loop.getLowerBound()};
  llvm::append_range(initial, loop.getInitArgs());
  auto repeated = scf::WhileOp::create(builder, ValueRange(initial).getTypes(),
                                       initial, nullptr, nullptr);
  builder.setInsertionPointToEnd(repeated.getBeforeBody());
  ValueRange tested = repeated.getBeforeArguments();
  scf::ConditionOp::create(
      builder, builder.less(tested.front(), loop.getUpperBound()), tested);

  builder.setInsertionPointToEnd(repeated.getAfterBody());
  ValueRange current = repeated.getAfterArguments();
  SmallVector<Value> next = cloneBody(builder, *loop.getBody(), current);
  Value isSame = builder.boolean(true);
  for (auto [carried, before, after] :
       llvm::zip(loop.getRegionIterArgs(), current.drop_front(), next))
    if (!carried.use_empty())
      isSame = builder.bitAnd(builder.equal(before, after), isSame);
  next.insert(next.begin(),
              builder.select(isSame, loop.getUpperBound(),
                             builder.add(current.front(), loop.getStep())));
  scf::YieldOp::create(builder, next);
  loop.replaceAllUsesWith(repeated.getResults().drop_front());
  loop.erase();
}

namespace {
struct DropIterations : sysy::impl::DropIterationsBase<DropIterations> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (scf::ForOp loop : collectLoops(getOperation())) {
      if (doesOnlyLastMatter(loop, program))
        keepLastIteration(loop);
      else if (!isInnermost(loop) && !peelUntilSettled(loop) &&
               mayReachFixedPoint(loop, program))
        stopAtFixedPoint(loop);
    }
  }
};
} // namespace
