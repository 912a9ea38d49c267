// Puts the chunks of independent loops under scf.parallel.

#include "Lanes.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PARALLELIZE
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// In ops on a simple core. Waking the threads, and moving the data to their
/// caches, can take as long as these.
static constexpr int64_t minWork = 120000;
/// A few milliseconds: a host may take that long to give a thread its own core.
static constexpr int64_t minWorkOutOfOrder = 20000000;
static constexpr int64_t assumedTrips = 16;
static constexpr int64_t assumedCallWork = 200;
/// Many chunks even out triangular loops.
static constexpr int64_t wantedChunks = 64;
/// Along a row, a chunk keeps vectors and cache lines whole.
static constexpr int64_t elementsPerChunk = 64;

/// The ops that `op` runs, in terms of values from outside the nest. It may
/// be far off, or wrap: it only decides whether to wake the threads.
static Value estimateWork(IntBuilder &builder, Nest &nest, Operation *op) {
  int64_t plain = isa<func::CallOp>(op) ? assumedCallWork : 0;
  SmallVector<Value> parts;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps()) {
      if (inner.getNumRegions() == 0 && !isa<func::CallOp>(inner))
        plain += countOps(&inner);
      else if (getRole(&inner) != Role::Fallback)
        parts.push_back(estimateWork(builder, nest, &inner));
    }
  Value work = builder.constant(plain, builder.getI64Type());
  for (Value part : parts)
    work = builder.add(work, part);
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop)
    return isa<scf::WhileOp, scf::ExecuteRegionOp>(op)
               ? builder.mul(work, assumedTrips)
               : work;
  Polynomial counter(loop.getInductionVar());
  Operation *inside = loop.getBody()->getTerminator();
  Polynomial trips = nest.getExtreme(counter, inside, true) -
                     nest.getExtreme(counter, inside, false) + 1;
  if (!trips.isValid() || trips.getConstantTerm() > INT32_MAX / 2)
    trips = assumedTrips;
  return builder.mul(
      work, builder.max(builder.evaluate(trips, builder.getI64Type()), 0));
}

/// A nest that takes a new element in each iteration runs no more often than
/// the array has elements. Returns the ops that it runs at most.
static int64_t boundWork(Nest &nest) {
  int64_t work = 0;
  for (scf::ForOp inner : collectLoops(nest.getLoop())) {
    if (!isInnermost(inner))
      continue;
    int64_t trips = INT32_MAX;
    for (const Access &access : nest.getAccesses())
      if (access.base && access.base.getType().hasStaticShape() &&
          inner->isAncestor(access.op) &&
          access.subscripts.size() >= nest.getLoopsAround(access.op).size() &&
          llvm::all_of(nest.getLoopsAround(access.op), [&](scf::ForOp loop) {
            return access.offset.uses(loop.getInductionVar());
          }))
        trips = std::min(trips, access.base.getType().getNumElements());
    work += trips * countOps(inner);
  }
  return work;
}

static int64_t getThreshold(const Tuning &tuning, bool isPlain) {
  // Vectors get through more in the same time.
  int64_t lanes = isPlain ? std::max(tuning.vectorBits / 32, 1U) : 1;
  return tuning.ignoreCostModels
             ? 0
             : lanes * (tuning.outOfOrder ? minWorkOutOfOrder : minWork);
}

static void parallelize(Nest &nest, Value isWorthIt) {
  scf::ForOp loop = nest.getLoop();
  IntBuilder builder(loop);
  bool isAlongRow = llvm::any_of(nest.getAccesses(), [&](const Access &access) {
    return access.isWrite && getStride(access, loop) == 1 &&
           (isInnermost(loop) || access.subscripts.size() > 1);
  });
  int64_t granule = Tuning::of(loop).ignoreCostModels ? 1
                    : isAlongRow                      ? elementsPerChunk
                                                      : rowsPerChunk;
  Value trips = countTrips(builder, loop);
  Value length = builder.mul(
      builder.add(builder.divUnsigned(trips, wantedChunks * granule), 1),
      granule);
  length = builder.select(
      builder.bitAnd(isWorthIt, builder.areNonNegative(nest.getAssumptions())),
      length, -1);
  Value chunks = builder.toIndex(countChunks(builder, trips, length));

  auto kinds = llvm::map_to_vector(
      llvm::seq(loop.getNumResults()), [&](unsigned number) {
        return getReduction(loop, number).value_or(Reduction::Sum);
      });
  auto shared = scf::ParallelOp::create(
      builder, builder.constant(0, chunks.getType()), chunks,
      builder.constant(1, chunks.getType()), loop.getInitArgs());
  loop.replaceAllUsesWith(shared);
  if (!shared.getBody()->empty())
    shared.getBody()->back().erase();
  builder.setInsertionPointToEnd(shared.getBody());
  restrictToChunk(builder, loop, trips,
                  builder.toI32(shared.getInductionVars().front()), length);
  for (auto [initial, kind] : llvm::zip(loop.getInitArgsMutable(), kinds))
    initial.set(builder.constant(getIdentity(kind)));
  auto reduce = scf::ReduceOp::create(builder, loop.getResults());
  loop->moveBefore(reduce);
  for (auto [region, kind] : llvm::zip(reduce.getReductions(), kinds)) {
    builder.setInsertionPointToEnd(&region.front());
    scf::ReduceReturnOp::create(builder, combine(builder, loop.getLoc(), kind,
                                                 region.getArgument(0),
                                                 region.getArgument(1)));
  }
}

static StringRef findObstacle(Nest &nest) {
  scf::ForOp loop = nest.getLoop();
  if (!nest.getObstacle().empty())
    return nest.getObstacle();
  if (!llvm::all_of(llvm::seq(loop.getNumResults()), [&](unsigned number) {
        return getReduction(loop, number);
      }))
    return "it carries a value that is not an integer reduction";
  return nest.carriesDependence() ? "its iterations depend on each other" : "";
}

static void tryLoop(scf::ForOp loop, const ProgramAnalysis &program) {
  Tuning tuning = Tuning::of(loop);
  bool isPlain =
      !loop.walk([](Operation *op) {
             return isa<func::CallOp, scf::WhileOp, scf::ExecuteRegionOp>(op)
                        ? WalkResult::interrupt()
                        : WalkResult::advance();
           })
           .wasInterrupted();
  // A plain loop that is started again and again is seldom long.
  bool isRepeated = loop->getParentOfType<LoopLikeOpInterface>() ||
                    program.isRecursive(loop->getParentOfType<func::FuncOp>());
  if (!tuning.ignoreCostModels && isInnermost(loop) && isPlain && isRepeated)
    return;
  Nest nest(loop, program);
  if (StringRef obstacle = findObstacle(nest); !obstacle.empty()) {
    remarkMissed(loop, "parallelize", "stays serial: " + obstacle);
    return;
  }
  int64_t threshold = getThreshold(tuning, isPlain);
  if (isPlain && boundWork(nest) < threshold) {
    remarkMissed(loop, "parallelize", "stays serial: its arrays are small");
    return;
  }
  IntBuilder builder(loop);
  Value isWorthIt =
      builder.atMost(threshold, estimateWork(builder, nest, loop));
  if (getConstant(isWorthIt) == 0)
    return;
  remarkApplied(loop, "parallelize", "runs on all cores");
  parallelize(nest, isWorthIt);
}

namespace {
struct Parallelize : sysy::impl::ParallelizeBase<Parallelize> {
  void runOnOperation() override {
    if (!Tuning::of(getOperation()).parallel)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    SmallVector<scf::ForOp> loops = collectLoops(getOperation());
    for (scf::ForOp loop : llvm::reverse(loops))
      if (getRole(loop) == Role::Main &&
          !loop->getParentOfType<scf::ParallelOp>())
        tryLoop(loop, program);
  }
};
} // namespace
