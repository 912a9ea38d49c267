// Runs several sweeps over a strip of rows while the strip is in the cache.
//
// Each sweep stays a fixed number of rows behind the one before it. Only bounds
// change, and with a single strip the order is the original one.

#include "Lanes.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SKEW
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxOps = 300;
static constexpr int64_t maxLag = 4;
static constexpr int64_t maxSteps = 16;

namespace {
struct Tile {
  int64_t steps;
  int64_t rows;
  /// Fewer rows than this stay in the cache as it is.
  int64_t minRows;
};
} // namespace

/// The loops in `time`, if it holds nothing else but arithmetic, and they run
/// over the same rows in every step.
static SmallVector<scf::ForOp> getSweeps(scf::ForOp time) {
  auto isPlain = [](scf::ForOp loop) {
    return getRole(loop) == Role::Main && getStep(loop) == 1 &&
           loop.getNumResults() == 0;
  };
  if (!isPlain(time) || countOps(time) > maxOps)
    return {};
  SmallVector<scf::ForOp> sweeps;
  for (Operation &op : time.getBody()->without_terminator()) {
    if (op.getNumRegions() == 0 && isPure(&op))
      continue;
    auto sweep = dyn_cast<scf::ForOp>(op);
    if (!sweep || !isPlain(sweep) || isDefinedIn(sweep.getLowerBound(), time) ||
        isDefinedIn(sweep.getUpperBound(), time))
      return {};
    sweeps.push_back(sweep);
  }
  return sweeps;
}

/// What one iteration of the sweeps adds to the data that they use. It is zero
/// unless every step uses the same data, and they may exceed `cacheBytes`.
static int64_t getRowBytes(const Nest &nest, int64_t cacheBytes) {
  DenseMap<Value, int64_t> strides;
  for (const Access &access : nest.getAccesses()) {
    std::optional<int64_t> stride =
        getStride(access, nest.getLoopsAround(access.op)[1]).getIfConstant();
    if (!access.base || !stride || getStride(access, nest.getLoop()) != 0)
      return 0;
    strides[access.base] = std::max(strides[access.base], std::abs(*stride));
  }
  int64_t rowBytes = 0;
  int64_t allBytes = 0;
  for (auto [array, stride] : strides) {
    auto type = cast<MemRefType>(array.getType());
    rowBytes += 4 * stride;
    allBytes += type.hasStaticShape() ? 4 * type.getNumElements() : INT32_MAX;
  }
  return allBytes > cacheBytes ? rowBytes : 0;
}

/// A strip stays in the first cache, and the rows that trail it in the second.
static Tile chooseTile(int64_t rowBytes, int64_t lagPerStep,
                       const Tuning &tuning) {
  int64_t cachedRows = tuning.l2CacheBytes / 2 / rowBytes;
  return {.steps = std::min(cachedRows / 2 / std::max<int64_t>(lagPerStep, 1),
                            maxSteps),
          .rows = std::max<int64_t>(tuning.l1CacheBytes / 2 / rowBytes, 2),
          .minRows = cachedRows};
}

/// How many rows a sweep must stay behind the one before it.
static std::optional<int64_t> findLag(Nest &nest) {
  int64_t lag = 0;
  for (const Access &a : nest.getAccesses())
    for (const Access &b : nest.getAccesses())
      while (nest.mayDependFurtherThan(a, b, lag))
        if (++lag > maxLag)
          return std::nullopt;
  return lag;
}

static void skew(const Nest &nest, ArrayRef<scf::ForOp> sweeps, int64_t lag,
                 Tile tile) {
  scf::ForOp time = nest.getLoop();
  scf::ForOp leader = sweeps.front();
  IntBuilder builder(time);
  auto enterLoop = [&](Value trips) {
    auto loop = scf::ForOp::create(builder, builder.constant(0), trips,
                                   builder.constant(1));
    builder.setInsertionPointToStart(loop.getBody());
    return loop.getInductionVar();
  };
  Value rows = countTrips(builder, leader);
  Value origin = builder.toI64(leader.getLowerBound());
  Value last = builder.select(
      builder.bitAnd(builder.atMost(tile.minRows, rows),
                     builder.areNonNegative(nest.getAssumptions())),
      builder.div(rows, tile.rows), 0);
  Value steps = countTrips(builder, time);
  Value length = builder.constant(tile.steps);
  Value number = enterLoop(countChunks(builder, steps, length));
  restrictToChunk(builder, time, steps, number, length);
  Value strip = enterLoop(builder.add(last, 1));
  Value top = builder.add(origin, builder.mul(builder.toI64(strip), tile.rows));
  time->moveBefore(builder.getBlock()->getTerminator());

  builder.setInsertionPointToStart(time.getBody());
  Value step =
      builder.toI64(builder.sub(time.getInductionVar(), time.getLowerBound()));
  Value start = builder.sub(top, builder.mul(step, lag * std::ssize(sweeps)));
  for (scf::ForOp sweep : sweeps) {
    Value lower = sweep.getLowerBound();
    Value upper = sweep.getUpperBound();
    // The first and the last strip reach to the ends of every sweep.
    auto cut = [&](Value row, Value isAtEnd, Value end) {
      Value inside = builder.min(builder.max(row, builder.toI64(lower)),
                                 builder.toI64(upper));
      return builder.select(isAtEnd, end, builder.toI32(inside));
    };
    Value from = cut(start, builder.equal(strip, 0), lower);
    Value to =
        cut(builder.add(start, tile.rows), builder.equal(strip, last), upper);
    // The old bounds change nothing, but the analyses learn from them.
    sweep.setLowerBound(builder.max(from, lower));
    sweep.setUpperBound(builder.min(to, upper));
    start = builder.sub(start, lag);
  }
}

static void trySkew(scf::ForOp time, const ProgramAnalysis &program) {
  SmallVector<scf::ForOp> sweeps = getSweeps(time);
  if (sweeps.empty())
    return;
  Nest nest(time, program);
  if (!nest.getObstacle().empty())
    return;
  Tuning tuning = Tuning::of(time);
  int64_t rowBytes = getRowBytes(nest, tuning.l2CacheBytes / 2);
  if (rowBytes == 0 && !tuning.ignoreCostModels)
    return;
  std::optional<int64_t> lag = findLag(nest);
  if (!lag) {
    remarkMissed(time, "skew", "not skewed: a row depends on distant rows");
    return;
  }
  // That is a plain nest, of which unroll-and-jam makes more.
  if (*lag == 0 && sweeps.size() == 1)
    return;
  Tile tile = tuning.ignoreCostModels
                  ? Tile{.steps = 3, .rows = 3, .minRows = 0}
                  : chooseTile(rowBytes, *lag * std::ssize(sweeps), tuning);
  if (tile.steps < 2) {
    remarkMissed(time, "skew", "not skewed: its rows are too long");
    return;
  }
  remarkApplied(time, "skew",
                "runs " + Twine(tile.steps) + " steps on each strip of " +
                    Twine(tile.rows) + " rows");
  skew(nest, sweeps, *lag, tile);
}

namespace {
struct Skew : sysy::impl::SkewBase<Skew> {
  void runOnOperation() override {
    Tuning tuning = Tuning::of(getOperation());
    if (!tuning.outOfOrder && !tuning.ignoreCostModels)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (scf::ForOp loop : collectLoops(getOperation()))
      trySkew(loop, program);
  }
};
} // namespace
