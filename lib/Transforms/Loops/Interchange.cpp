// Chooses between the two orders of a pair of loops, by their strides.

#include "Lanes.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_INTERCHANGE
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The elements in a cache line.
static constexpr int64_t lineElements = 16;
/// Few enough rows to stay in the cache, even if they share a set.
static constexpr int64_t tileRows = 8;
static constexpr int64_t maxOps = 200;

namespace {
struct Strides {
  /// The accesses that start a new cache line in each iteration of the loop.
  int64_t farInInner = 0;
  int64_t farInOuter = 0;
  /// Whether an element that the inner loop writes could stay in a register.
  bool hasSum = false;
  bool exceedsCache = false;
};
} // namespace

static Strides measure(scf::ForOp outer, scf::ForOp inner) {
  Strides strides;
  Expander expander(outer);
  inner.walk([&](Operation *op) {
    std::optional<Access> access = Access::of(op, expander);
    if (!access || !access->base)
      return;
    auto isFar = [&](scf::ForOp loop) {
      return std::abs(getStride(*access, loop)
                          .getIfConstant()
                          .value_or(lineElements)) >= lineElements;
    };
    strides.farInInner += isFar(inner);
    strides.farInOuter += isFar(outer);
    strides.hasSum |= access->isWrite && getStride(*access, inner) == 0;
    MemRefType type = access->base.getType();
    strides.exceedsCache |=
        isFar(inner) && !isFar(outer) &&
        (!type.hasStaticShape() ||
         type.getNumElements() * 4 > Tuning::of(op).l2CacheBytes);
  });
  return strides;
}

/// Gives `inner` a copy of `outer` to itself, and returns that; or null.
static scf::ForOp isolate(scf::ForOp outer, scf::ForOp inner,
                          const ProgramAnalysis &program) {
  scf::ForOp second;
  if (inner->getNextNode() != outer.getBody()->getTerminator() &&
      !distribute(outer, inner->getNextNode(), program, second).empty())
    return nullptr;
  if (getOnlyInnerLoop(outer))
    return outer;
  return distribute(outer, inner, program, second).empty() ? second : nullptr;
}

static void reorder(scf::ForOp outer, scf::ForOp inner,
                    const ProgramAnalysis &program) {
  Tuning tuning = Tuning::of(outer);
  Strides strides = measure(outer, inner);
  bool exchanges = strides.farInOuter < strides.farInInner && !strides.hasSum;
  bool tiles = !exchanges && !strides.hasSum && strides.exceedsCache &&
               tuning.outOfOrder && inner.getNumResults() == 0;
  if (tuning.ignoreCostModels) {
    tiles = countOps(inner) % 2 == 0;
    exchanges = !tiles;
  }
  if ((!exchanges && !tiles) || isDefinedIn(inner.getLowerBound(), outer) ||
      isDefinedIn(inner.getUpperBound(), outer))
    return;
  Location loc = outer.getLoc();
  outer = isolate(outer, inner, program);
  StringRef obstacle = !outer      ? "other statements cannot be split off"
                       : exchanges ? interchange(outer, program)
                                   : tile(outer, tileRows, program);
  if (obstacle.empty())
    remarkApplied(loc, "interchange",
                  exchanges ? "exchanged with its inner loop" : "tiled");
  else
    remarkMissed(loc, "interchange", "not reordered: " + obstacle);
}

namespace {
struct Interchange : sysy::impl::InterchangeBase<Interchange> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    // Distribution erases an inner loop's siblings, so each outer loop has one
    // try.
    llvm::MapVector<scf::ForOp, scf::ForOp> pairs;
    for (scf::ForOp inner : collectLoops(getOperation())) {
      auto outer = dyn_cast<scf::ForOp>(inner->getParentOp());
      if (outer && getStep(outer) > 0 && getRole(inner) == Role::Main &&
          countOps(outer) <= maxOps &&
          llvm::all_of(collectLoops(outer), [&](scf::ForOp loop) {
            return loop == outer || isInnermost(loop);
          }))
        pairs.try_emplace(outer, inner);
    }
    for (auto [outer, inner] : pairs)
      reorder(outer, inner, program);
  }
};
} // namespace
