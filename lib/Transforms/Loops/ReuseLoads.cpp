// Rotates loaded elements through carried values.

#include "Lanes.h"
#include "PartialSums.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_REUSELOADS
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxDistance = 4;
static constexpr int64_t maxOpsForFourCopies = 60;
/// Registers that the rest of the loop is assumed to need.
static constexpr int64_t otherRegisters = 12;

namespace {
/// Loads that follow `leader`, each some iterations behind.
struct Window {
  const Access *leader;
  SmallVector<std::pair<Operation *, int64_t>> followers;
  int64_t length = 0;
};
} // namespace

static SmallVector<Window> findWindows(Nest &nest) {
  scf::ForOp loop = nest.getLoop();
  SmallVector<const Access *> loads;
  for (const Access &load : nest.getAccesses())
    if (!load.isWrite && load.base && load.op->getBlock() == loop.getBody() &&
        !load.subscripts.empty() && getStride(load, loop) == 1 &&
        llvm::none_of(ArrayRef(load.subscripts).drop_back(),
                      [&](const Polynomial &row) {
                        return row.uses(loop.getInductionVar());
                      }) &&
        load.subscripts.back().divide(loop.getInductionVar()).first == 1 &&
        !load.offset.uses([&](Value leaf) {
          return leaf != loop.getInductionVar() && isDefinedIn(leaf, loop);
        }) &&
        !isDefinedIn(load.base, loop) &&
        llvm::none_of(nest.getAccesses(), [&](const Access &other) {
          return other.isWrite && (nest.mayDepend(load, other, Order::Same) ||
                                   nest.mayDepend(other, load, Order::Earlier));
        }))
      loads.push_back(&load);
  llvm::sort(loads, [](const Access *a, const Access *b) {
    return std::pair(-a->offset.getConstantTerm(), a) <
           std::pair(-b->offset.getConstantTerm(), b);
  });

  SmallVector<Window> windows;
  for (const Access *load : loads) {
    auto getLag = [&](const Window &window) {
      return window.leader->getDistanceFrom(*load).value_or(0);
    };
    Window *window = llvm::find_if(windows, [&](const Window &other) {
      return getLag(other) > 0 && getLag(other) <= maxDistance;
    });
    if (window == windows.end()) {
      windows.push_back({load, {}});
      continue;
    }
    window->length = getLag(*window);
    window->followers.emplace_back(load->op, window->length);
  }
  int64_t budget = Tuning::of(loop).intRegisters - otherRegisters;
  llvm::erase_if(windows, [&](const Window &window) {
    return window.length == 0 || (budget -= window.length) < 0;
  });
  return windows;
}

/// Returns the loop that replaces `loop`.
static scf::ForOp rotate(scf::ForOp loop, ArrayRef<Window> windows) {
  guardAgainstNoTrips(loop);
  IntBuilder builder(loop);
  SmallVector<Value> initial;
  for (const Window &window : windows)
    // These elements lie between two that the first iteration loads.
    for (int64_t lag : llvm::seq_inclusive<int64_t>(1, window.length)) {
      auto indices = llvm::map_to_vector(
          window.leader->subscripts, [&](const Polynomial &subscript) {
            return builder.toIndex(builder.evaluate(
                subscript.substitute(loop.getInductionVar(),
                                     Polynomial(loop.getLowerBound()) - lag)));
          });
      initial.push_back(
          memref::LoadOp::create(builder, window.leader->base, indices));
    }

  IRRewriter rewriter(loop);
  auto rotated = loop.replaceWithAdditionalYields(
      rewriter, initial, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
        SmallVector<Value> next;
        for (const Window &window : windows) {
          ArrayRef<BlockArgument> own =
              carried.slice(next.size(), window.length);
          for (auto [load, lag] : window.followers)
            load->getResult(0).replaceAllUsesWith(own[lag - 1]);
          next.push_back(window.leader->op->getResult(0));
          llvm::append_range(next, own.drop_back());
        }
        return next;
      });
  return cast<scf::ForOp>(*rotated);
}

namespace {
struct ReuseLoads : sysy::impl::ReuseLoadsBase<ReuseLoads> {
  void runOnOperation() override {
    if (Tuning::of(getOperation()).vectorBits > 0)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (scf::ForOp loop : collectLoops(getOperation())) {
      if (getStep(loop) != 1 || !isInnermost(loop) ||
          getRole(loop) != Role::Main)
        continue;
      Nest nest(loop, program, /*mayAssume=*/false);
      SmallVector<Window> windows = nest.getObstacle().empty()
                                        ? findWindows(nest)
                                        : SmallVector<Window>();
      if (windows.empty())
        continue;
      remarkApplied(loop, "reuse-loads",
                    "elements are kept from one iteration to the next");
      loop = carryPartialSums(rotate(loop, windows));
      // In an unrolled body the values pass from copy to copy without a move.
      setUnrollHint(loop, countOps(loop) <= maxOpsForFourCopies ? 4 : 2);
    }
  }
};
} // namespace
