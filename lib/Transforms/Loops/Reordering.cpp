// Interchange, tiling, distribution and fusion.

#include "sysy/Analysis/Nest.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr StringLiteral reversesDependence =
    "it would reverse a dependence";

/// Whether each value that `outer` carries is a reduction that goes straight
/// through `inner`.
static bool onlyPassesReductions(scf::ForOp outer, scf::ForOp inner) {
  return llvm::equal(outer.getRegionIterArgs(), inner.getInitArgs()) &&
         llvm::equal(inner.getResults(), outer.getYieldedValues()) &&
         llvm::all_of(llvm::seq(outer.getNumResults()), [&](unsigned number) {
           return getReduction(outer, number);
         });
}

/// Leaves the inner loop alone in `outer`, if the two may be exchanged.
static StringRef prepareExchange(scf::ForOp outer,
                                 const ProgramAnalysis &program) {
  scf::ForOp inner = getOnlyInnerLoop(outer);
  if (!inner)
    return "it does not hold just one loop";
  if (llvm::any_of(
          inner->getOperands().take_front(inner.getNumControlOperands()),
          [&](Value bound) { return isDefinedIn(bound, outer); }))
    return "the inner loop's bounds are computed in the outer loop";
  if (!onlyPassesReductions(outer, inner))
    return "it carries a value that is not an integer reduction";
  Nest nest(outer, program);
  if (!nest.getObstacle().empty())
    return nest.getObstacle();
  for (const Access &a : nest.getAccesses())
    for (const Access &b : nest.getAccesses())
      if (nest.mayDepend(a, b, {Order::Earlier, Order::Later}))
        return reversesDependence;

  addFallback(outer, nest.getAssumptions());
  Block::OpListType &ops = inner.getBody()->getOperations();
  ops.splice(ops.begin(), outer.getBody()->getOperations(),
             outer.getBody()->begin(), inner->getIterator());
  return "";
}

StringRef sysy::interchange(scf::ForOp outer, const ProgramAnalysis &program) {
  if (StringRef obstacle = prepareExchange(outer, program); !obstacle.empty())
    return obstacle;
  scf::ForOp inner = getOnlyInnerLoop(outer);
  for (unsigned i : llvm::seq(outer.getNumControlOperands())) {
    Value bound = outer->getOperand(i);
    outer->setOperand(i, inner->getOperand(i));
    inner->setOperand(i, bound);
  }
  auto uses = llvm::to_vector(
      llvm::make_pointer_range(outer.getInductionVar().getUses()));
  inner.getInductionVar().replaceAllUsesWith(outer.getInductionVar());
  for (OpOperand *use : uses)
    use->set(inner.getInductionVar());
  Location loc = outer.getLoc();
  outer->setLoc(inner.getLoc());
  inner->setLoc(loc);
  return "";
}

StringRef sysy::tile(scf::ForOp outer, int64_t size,
                     const ProgramAnalysis &program) {
  if (StringRef obstacle = prepareExchange(outer, program); !obstacle.empty())
    return obstacle;
  scf::ForOp inner = getOnlyInnerLoop(outer);
  IntBuilder builder(outer);
  Value trips = countTrips(builder, inner);
  Value length = builder.constant(size);
  auto tiles = scf::ForOp::create(
      builder, builder.constant(0), countChunks(builder, trips, length),
      builder.constant(1), outer.getInitArgs(),
      [](OpBuilder &, Location, Value, ValueRange) {});
  outer.replaceAllUsesWith(tiles);
  builder.setInsertionPointToStart(tiles.getBody());
  restrictToChunk(builder, inner, trips, tiles.getInductionVar(), length);
  outer->moveBefore(scf::YieldOp::create(builder, outer.getResults()));
  outer.getInitArgsMutable().assign(tiles.getRegionIterArgs());
  return "";
}

StringRef sysy::distribute(scf::ForOp loop, Operation *boundary,
                           const ProgramAnalysis &program, scf::ForOp &second) {
  Block *body = loop.getBody();
  if (loop.getNumResults() > 0)
    return "it carries values";
  // Arithmetic in front is done in both loops. Nothing else may cross.
  SmallVector<Operation *> statements;
  for (Operation &op :
       llvm::make_range(body->begin(), boundary->getIterator())) {
    if (op.getNumRegions() == 0 && isPure(&op) &&
        llvm::none_of(op.getOperands(), [&](Value operand) {
          return llvm::is_contained(statements, operand.getDefiningOp());
        }))
      continue;
    statements.push_back(&op);
    if (llvm::any_of(op.getUsers(), [&](Operation *user) {
          return !body->findAncestorOpInBlock(*user)->isBeforeInBlock(boundary);
        }))
      return "a value would have to pass from one loop to the other";
  }
  Nest nest(loop, program);
  if (!nest.getObstacle().empty())
    return nest.getObstacle();
  if (nest.hasBackwardDependence(boundary))
    return reversesDependence;

  addFallback(loop, nest.getAssumptions());
  IRMapping copies;
  second = cast<scf::ForOp>(
      OpBuilder(loop->getBlock(), std::next(loop->getIterator()))
          .clone(*loop, copies));
  for (Operation *op : llvm::reverse(statements))
    copies.lookup(op)->erase();
  Operation *last = boundary->getPrevNode();
  while (body->getTerminator()->getPrevNode() != last)
    body->getTerminator()->getPrevNode()->erase();
  return "";
}

static StringRef checkNeighbours(scf::ForOp first, scf::ForOp second) {
  if (first->getBlock() != second->getBlock() ||
      !first->isBeforeInBlock(second))
    return "the second loop does not follow the first";
  if (first.getLowerBound() != second.getLowerBound() ||
      first.getUpperBound() != second.getUpperBound() ||
      getStep(first) != getStep(second))
    return "their bounds differ";
  for (Operation *op = first->getNextNode(); op != second;
       op = op->getNextNode())
    if (!isMemoryEffectFree(op))
      return "memory is accessed between them";
  for (Operation *user : first->getUsers())
    if (Operation *beside = first->getBlock()->findAncestorOpInBlock(*user);
        beside && !second->isBeforeInBlock(beside))
      return "the first loop's result is needed before the second ends";
  return "";
}

StringRef sysy::fuse(scf::ForOp first, scf::ForOp second,
                     const ProgramAnalysis &program, scf::ForOp &fused,
                     function_ref<bool(scf::ForOp)> accept) {
  if (StringRef obstacle = checkNeighbours(first, second); !obstacle.empty())
    return obstacle;
  IntBuilder builder(second);
  SmallVector<Value> initial = first.getInitArgs();
  llvm::append_range(initial, second.getInitArgs());
  fused = scf::ForOp::create(builder, first.getLowerBound(),
                             first.getUpperBound(), first.getStep(), initial,
                             [](OpBuilder &, Location, Value, ValueRange) {});
  builder.setInsertionPointToStart(fused.getBody());
  SmallVector<Value> arguments(fused.getBody()->getArguments());
  SmallVector<Value> next =
      cloneBody(builder, *first.getBody(),
                ValueRange(arguments).take_front(1 + first.getNumResults()));
  Operation *boundary = arith::ConstantIntOp::create(builder, 0, 32);
  arguments.erase(arguments.begin() + 1,
                  arguments.begin() + 1 + first.getNumResults());
  next.append(cloneBody(builder, *second.getBody(), arguments));
  scf::YieldOp::create(builder, next);

  Nest nest(fused, program);
  StringRef obstacle = nest.getObstacle();
  if (obstacle.empty() && nest.hasBackwardDependence(boundary))
    obstacle = reversesDependence;
  if (obstacle.empty() && accept && !accept(fused))
    obstacle = "it would not pay";
  if (!obstacle.empty()) {
    fused.erase();
    return obstacle;
  }
  boundary->erase();
  first.replaceAllUsesWith(
      fused.getResults().take_front(first.getNumResults()));
  second.replaceAllUsesWith(
      fused.getResults().drop_front(first.getNumResults()));
  if (!nest.getAssumptions().empty())
    guard(fused, IntBuilder(fused).areNonNegative(nest.getAssumptions()),
          [&](IntBuilder &inner) {
            SmallVector<Value> results;
            for (Operation *loop : {first, second}) {
              Operation *copy = inner.clone(*loop);
              setRole(copy, Role::Fallback);
              llvm::append_range(results, copy->getResults());
            }
            return results;
          });
  first.erase();
  second.erase();
  return "";
}
