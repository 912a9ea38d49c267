// Unrolls loops completely.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Access.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_UNROLL
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

// Sizes are in ops, before any folding.
static constexpr int64_t maxShortTrips = 8;
static constexpr int64_t maxShortSize = 520;
/// LLVM compares each store of a loop with every other access.
static constexpr int64_t maxStores = 16;
static constexpr int64_t maxDecidedTrips = 128;
static constexpr int64_t maxDecidedSize = 4800;
static constexpr int64_t maxFunctionSize = 4000;

/// Whether knowing the counter decides a branch, or the bound of an inner loop.
static bool isDecidedByCounter(scf::ForOp loop) {
  DenseSet<Value> known = {loop.getInductionVar()};
  auto isKnown = [&](Value value) {
    if (auto address = value.getDefiningOp<memref::GetGlobalOp>())
      return SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
                 address, address.getNameAttr())
          .getConstant();
    return known.contains(value) || value.getDefiningOp<arith::ConstantOp>();
  };
  int64_t decided = 0;
  int64_t undecided = 0;
  loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto inner = dyn_cast<scf::ForOp>(op);
    bool hasKnownInputs = llvm::all_of(
        op->getOperands().drop_back(inner ? inner.getNumResults() : 0),
        isKnown);
    if (op->getNumRegions() > 0 || isa<func::CallOp>(op))
      ++(hasKnownInputs && isa<scf::IfOp, scf::ForOp>(op) &&
                 llvm::any_of(
                     op->getOperands().drop_back(inner ? inner.getNumResults()
                                                       : 0),
                     [&](Value operand) { return known.contains(operand); })
             ? decided
             : undecided);
    else if (hasKnownInputs)
      known.insert_range(op->getResults());
  });
  return decided > 0 && undecided == 0;
}

static bool isWorthUnrolling(scf::ForOp loop, int64_t trips) {
  // Outside all loops, it runs too seldom.
  if (!loop->getParentOfType<LoopLikeOpInterface>() || trips > maxDecidedTrips)
    return false;
  int64_t size = trips * countOps(loop);
  bool hasCall = loop.walk([](func::CallOp) { return WalkResult::interrupt(); })
                     .wasInterrupted();
  int64_t stores = 0;
  loop.walk([&](memref::StoreOp) { stores += trips; });
  return (stores <= maxStores && trips <= maxShortTrips &&
          size <= maxShortSize && isInnermost(loop) && !hasCall) ||
         (size <= maxDecidedSize && isDecidedByCounter(loop));
}

static void unroll(scf::ForOp loop, int64_t trips) {
  IntBuilder builder(loop);
  SmallVector<Value> carried = loop.getInitArgs();
  for (int64_t trip : llvm::seq(trips)) {
    carried.insert(carried.begin(),
                   builder.add(loop.getLowerBound(), trip * getStep(loop)));
    carried = cloneBody(builder, *loop.getBody(), carried);
  }
  loop.replaceAllUsesWith(carried);
  loop.erase();
}

namespace {
struct Unroll : sysy::impl::UnrollBase<Unroll> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      int64_t size = countOps(function);
      for (scf::ForOp loop : collectLoops(function)) {
        std::optional<int64_t> trips = getConstantTrips(loop);
        if (!trips || size > maxFunctionSize || !isWorthUnrolling(loop, *trips))
          continue;
        size += *trips * countOps(loop);
        remarkApplied(loop, "unroll",
                      "unrolled all " + Twine(*trips) + " iterations");
        unroll(loop, *trips);
      }
    }
  }
};
} // namespace
