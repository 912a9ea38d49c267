// Decides which loops become vectors, and how wide.

#include "Lanes.h"
#include "Widening.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_VECTORIZE
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxOps = 400;
static constexpr int64_t minTrips = 8;

/// Whether a vector form of `op` exists, and is worth having.
static bool canWiden(Operation *op, const Lanes &lanes, const Tuning &tuning) {
  if (lanes.isShared(op) ||
      isa<scf::IfOp, scf::YieldOp, memref::LoadOp, memref::StoreOp>(op))
    return llvm::none_of(op->getResults(), [&](Value result) {
      return lanes.varies(result) && !result.getType().isIntOrFloat();
    });
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return lanes.hasSharedBounds(loop);
  // Only RISC-V divides vectors of integers.
  if (isa<arith::DivSIOp, arith::RemSIOp, arith::DivUIOp, arith::RemUIOp>(op) &&
      !getConstant(op->getOperand(1)))
    return !tuning.outOfOrder || tuning.ignoreCostModels;
  return op->hasTrait<OpTrait::Elementwise>() &&
         isa<arith::ArithDialect>(op->getDialect()) &&
         llvm::all_of(op->getOperandTypes(),
                      [](Type type) { return type.isIntOrIndexOrFloat(); });
}

/// A load that is the same for all lanes is done once, which lockstep allows.
static Lanes getLanes(scf::ForOp loop) {
  return Lanes(loop, [](Operation *) { return true; });
}

static StringRef findObstacle(Nest &nest, bool allowsStrides) {
  scf::ForOp loop = nest.getLoop();
  Tuning tuning = Tuning::of(loop);
  if (!nest.getObstacle().empty())
    return nest.getObstacle();
  if (loop.getNumResults() > 0)
    return "it carries a value";
  if (getStep(loop) != 1 || countOps(loop) > maxOps)
    return "its step or its body is large";
  if (!tuning.ignoreCostModels &&
      Ranges(loop)
              .get(Polynomial(loop.getUpperBound()) -
                   Polynomial(loop.getLowerBound()))
              .max < minTrips)
    return "it has few iterations";
  Lanes lanes = getLanes(loop);
  if (loop.getBody()
          ->walk([&](Operation *op) {
            return canWiden(op, lanes, tuning) ? WalkResult::advance()
                                               : WalkResult::interrupt();
          })
          .wasInterrupted())
    return "an op in it has no vector form";
  for (const Access &access : nest.getAccesses()) {
    if (lanes.isShared(access.op))
      continue;
    std::optional<int64_t> stride = getStride(access, loop).getIfConstant();
    bool isLinear = access.base &&
                    !lanes.varies(getAddressOperands(access.op).front()) &&
                    hasFirstLane(access.op, loop, lanes);
    if (!isLinear || !stride || *stride == 0 || std::abs(*stride) > (1 << 20) ||
        (*stride != 1 && (!allowsStrides || access.isWrite)))
      return "its accesses are not to neighbouring elements";
  }
  return nest.canInterleave(/*lockstep=*/true)
             ? ""
             : "it would reverse a dependence";
}

/// RISC-V loads with a stride in one instruction.
static bool allowsStrides(scf::ForOp loop) {
  Tuning tuning = Tuning::of(loop);
  return !tuning.outOfOrder || tuning.ignoreCostModels;
}

/// LLVM does well on these: with a library call, or with vectors of partial
/// sums.
static bool isLeftToLLVM(Nest &nest) {
  scf::ForOp loop = nest.getLoop();
  if (loop.getNumResults() == 0)
    return Tuning::of(loop).outOfOrder && countOps(loop) <= 3 &&
           getParentLoop(loop) == nullptr;
  return llvm::all_of(
             llvm::seq(loop.getNumResults()),
             [&](unsigned number) { return getReduction(loop, number); }) &&
         llvm::all_of(nest.getAccesses(), [&](const Access &access) {
           return getStride(access, loop) == 0 || getStride(access, loop) == 1;
         });
}

scf::ForOp sysy::chooseVectorLoop(scf::ForOp loop,
                                  const ProgramAnalysis &program) {
  if (Tuning::of(loop).vectorBits == 0)
    return nullptr;
  Nest nest(loop, program);
  if (isLeftToLLVM(nest))
    return nullptr;
  StringRef obstacle = findObstacle(nest, /*allowsStrides=*/false);
  if (obstacle.empty())
    return loop;
  if (scf::ForOp outer = getParentLoop(loop);
      outer && getRole(outer) != Role::Fallback)
    if (Nest outerNest(outer, program);
        findObstacle(outerNest, allowsStrides(outer)).empty())
      return outer;
  if (Nest again(loop, program);
      allowsStrides(loop) &&
      findObstacle(again, /*allowsStrides=*/true).empty())
    return loop;
  remarkMissed(loop, "vectorize", "not vectorised: " + obstacle);
  return nullptr;
}

/// Walks `block` backwards from the values in `live`, and returns the most
/// vectors that are needed at once. Masks are small, and do not count.
static int64_t countLiveValues(Block &block, const Lanes &lanes,
                               DenseSet<Value> &live) {
  int64_t most = 1;
  for (Operation &op : llvm::reverse(block)) {
    bool isNeeded = op.getNumResults() == 0 || op.getNumRegions() > 0;
    for (Value result : op.getResults())
      isNeeded |= live.erase(result);
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        most = std::max(most, countLiveValues(inner, lanes, live));
    if (!isNeeded || isa<memref::LoadOp>(op))
      continue;
    // A store has no form for a scalar, as arithmetic has.
    for (Value operand : op.getOperands())
      if ((lanes.varies(operand) || isa<memref::StoreOp>(op)) &&
          operand.getType().isIntOrFloat())
        live.insert(operand);
    most = std::max<int64_t>(most, llvm::count_if(live, [](Value value) {
                               return !value.getType().isInteger(1);
                             }));
  }
  for (Value argument : block.getArguments())
    live.erase(argument);
  return most;
}

/// A vector of several registers is one group on RISC-V. Elsewhere it gives an
/// inner loop independent sums.
static int64_t chooseWidth(scf::ForOp loop, const Lanes &lanes) {
  Tuning tuning = Tuning::of(loop);
  int64_t lanesPerRegister = tuning.vectorBits / 32;
  int64_t most = !tuning.outOfOrder ? 8 : isInnermost(loop) ? 1 : 4;
  DenseSet<Value> live;
  int64_t fitting = (tuning.floatRegisters - (tuning.outOfOrder ? 0 : 4)) /
                    (countLiveValues(*loop.getBody(), lanes, live) + 1);
  int64_t useful = llvm::divideCeilSigned(
      getConstantTrips(loop).value_or(INT32_MAX), lanesPerRegister);
  return lanesPerRegister *
         static_cast<int64_t>(llvm::bit_floor<uint64_t>(
             std::max<int64_t>(std::min({most, fitting, useful}), 1)));
}

namespace {
struct Vectorize : sysy::impl::VectorizeBase<Vectorize> {
  void runOnOperation() override {
    if (Tuning::of(getOperation()).vectorBits == 0)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    SetVector<scf::ForOp> chosen;
    for (scf::ForOp loop : collectLoops(getOperation()))
      if (scf::ForOp best =
              isInnermost(loop) ? chooseVectorLoop(loop, program) : nullptr)
        chosen.insert(best);
    SmallVector<scf::ForOp> outermost =
        llvm::filter_to_vector(chosen, [&](scf::ForOp loop) {
          while ((loop = loop->getParentOfType<scf::ForOp>()))
            if (chosen.contains(loop))
              return false;
          return true;
        });
    for (scf::ForOp loop : outermost) {
      mergeStores(loop);
      Nest nest(loop, program);
      if (!findObstacle(nest, /*allowsStrides=*/true).empty())
        continue;
      Lanes lanes = getLanes(loop);
      int64_t width = chooseWidth(loop, lanes);
      remarkApplied(loop, "vectorize",
                    "vectorised with " + Twine(width) + " lanes");
      addFallback(loop, nest.getAssumptions());
      widen(nest, lanes, width);
    }
  }
};
} // namespace
