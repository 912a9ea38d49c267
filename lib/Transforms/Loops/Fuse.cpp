// Fuses neighbouring loops where a load or a store is saved.

#include "Lanes.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_FUSE
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxOps = 60;

/// Whether two innermost loops meet at an element, or two loops around such do.
static bool shareElement(scf::ForOp first, scf::ForOp second,
                         SmallVector<std::pair<Value, Value>> counters = {}) {
  if (first.getLowerBound() != second.getLowerBound() ||
      first.getUpperBound() != second.getUpperBound())
    return false;
  counters.emplace_back(second.getInductionVar(), first.getInductionVar());
  if (!isInnermost(first) || !isInnermost(second)) {
    scf::ForOp a = getOnlyInnerLoop(first);
    scf::ForOp b = getOnlyInnerLoop(second);
    return a && b && shareElement(a, b, counters);
  }
  Expander expander;
  for (Operation &later : *second.getBody()) {
    std::optional<Access> access = Access::of(&later, expander);
    if (!access)
      continue;
    for (auto [own, other] : counters)
      access->offset = access->offset.substitute(own, Polynomial(other));
    for (Operation &earlier : *first.getBody())
      if (std::optional<Access> other = Access::of(&earlier, expander);
          other && other->getDistanceFrom(*access) == 0)
        return true;
  }
  return false;
}

/// Returns the op that stands where the two were, or null.
static Operation *fuseWithNext(scf::ForOp first,
                               const ProgramAnalysis &program) {
  scf::ForOp second = getNextLoop(first);
  bool takesAll = Tuning::of(first).ignoreCostModels;
  if (!second || getRole(first) != Role::Main ||
      getRole(second) != Role::Main || getStep(first) != 1 ||
      countOps(first) + countOps(second) > maxOps ||
      !(takesAll || shareElement(first, second)))
    return nullptr;
  Block *block = first->getBlock();
  Location loc = second.getLoc();
  scf::ForOp fused;
  // A loop that could be vectors should not take on a dependence or a sum of
  // floats.
  StringRef obstacle =
      fuse(first, second, program, fused, [&](scf::ForOp loop) {
        return takesAll || (llvm::none_of(loop.getResultTypes(),
                                          llvm::IsaPred<FloatType>) &&
                            !Nest(loop, program).carriesDependence());
      });
  if (!obstacle.empty()) {
    remarkMissed(loc, "fuse", "not fused with the loop before: " + obstacle);
    return nullptr;
  }
  remarkApplied(loc, "fuse", "fused with the loop before");
  return block->findAncestorOpInBlock(*fused);
}

static void fuseWithin(Operation *parent, const ProgramAnalysis &program) {
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      for (Operation *op = block.empty() ? nullptr : &block.front(); op;) {
        auto loop = dyn_cast<scf::ForOp>(op);
        if (Operation *fused = loop ? fuseWithNext(loop, program) : nullptr) {
          op = fused;
          continue;
        }
        fuseWithin(op, program);
        op = op->getNextNode();
      }
}

namespace {
struct Fuse : sysy::impl::FuseBase<Fuse> {
  void runOnOperation() override {
    fuseWithin(getOperation(), getAnalysis<ProgramAnalysis>());
  }
};
} // namespace
