// Chooses register blocks by counting the instructions that they leave.

#include "Lanes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"

#include <map>

namespace mlir::sysy {
#define GEN_PASS_DEF_UNROLLANDJAM
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr std::array<int64_t, 6> factors = {1, 2, 3, 4, 6, 8};
static constexpr int64_t maxJammedOps = 240;
static constexpr int64_t maxNestOps = 300;
/// A function must stay small enough for LLVM to optimise it.
static constexpr int64_t maxGrowth = 1800;
/// In a deeper nest, each loop has few iterations.
static constexpr unsigned maxDepth = 5;
/// A nest over smaller arrays is over too soon to be worth the code.
static constexpr int64_t minElements = 400;
static constexpr int64_t minTrips = 8;
static constexpr double minGain = 1.07;
static constexpr double assumedTrips = 128;
/// The elements that RISC-V reaches from one pointer.
static constexpr int64_t maxDisplacement = 900;
/// More rows than this at once overflow the sets of a cache.
static constexpr size_t maxStreams = 12;
/// Each takes several registers, once vectors are as wide as they should be.
static constexpr int64_t maxVectorSums = 6;

namespace {
/// Factors for the loop around the innermost one, and for the one around that.
using Block2D = std::array<int64_t, 2>;

class Planner {
public:
  Planner(scf::ForOp inner, const ProgramAnalysis &program);

  /// The blocks that pay, the best first.
  SmallVector<Block2D> rank();

  std::array<scf::ForOp, 2> around;

private:
  struct Registers {
    void add(Type type, int64_t count) {
      (getElementTypeOrSelf(type).isF32() ? floats : ints) += count;
    }
    int64_t ints = 0;
    int64_t floats = 0;
  };

  bool canShareInnerLoop(size_t level) const;
  int64_t countCopies(function_ref<bool(const Lanes &)> varies,
                      Block2D block) const;
  SmallVector<Access, 0> listDistinctAccesses(Block2D block) const;
  /// Instructions for each original iteration; null if it does not fit.
  std::optional<double> estimate(Block2D block) const;

  scf::ForOp inner;
  Tuning tuning;
  scf::ForOp vectorLoop;
  std::array<std::optional<Lanes>, 2> lanes;
  SmallVector<Access, 0> accesses;
};
} // namespace

Planner::Planner(scf::ForOp inner, const ProgramAnalysis &program)
    : inner(inner), tuning(Tuning::of(inner)) {
  around[0] = getParentLoop(inner);
  around[1] = around[0] ? getParentLoop(around[0]) : nullptr;
  for (auto [loop, own] : llvm::zip(around, lanes))
    if (loop && countOps(loop) <= maxNestOps && getStep(loop) == 1 &&
        getRole(loop) == Role::Main)
      own.emplace(loop, [](Operation *) { return true; });
  if (!lanes[0])
    return;
  vectorLoop = chooseVectorLoop(inner, program);
  Expander expander(lanes[1] ? around[1] : around[0]);
  inner.walk([&](Operation *op) {
    if (std::optional<Access> access = Access::of(op, expander))
      accesses.push_back(*access);
  });
}

bool Planner::canShareInnerLoop(size_t level) const {
  const std::optional<Lanes> &own = lanes[level];
  return own && around[level] != vectorLoop && own->hasSharedBounds(inner) &&
         (level == 0 || own->hasSharedBounds(around[0]));
}

int64_t Planner::countCopies(function_ref<bool(const Lanes &)> varies,
                             Block2D block) const {
  int64_t copies = 1;
  for (auto [own, factor] : llvm::zip(lanes, block))
    copies *= own && varies(*own) ? factor : 1;
  return copies;
}

SmallVector<Access, 0> Planner::listDistinctAccesses(Block2D block) const {
  SmallVector<Access, 0> distinct;
  for (const Access &access : accesses) {
    SmallVector<Access, 0> copies = {access};
    for (auto [loop, own, factor] : llvm::zip(around, lanes, block)) {
      if (!own || llvm::none_of(getAddressOperands(access.op),
                                [&, &own = own](Value operand) {
                                  return own->varies(operand);
                                }))
        continue;
      // What does not move with the counter itself is somewhere else each time.
      Polynomial stride = getStride(access, loop);
      for (size_t i : llvm::seq(copies.size() * (factor - 1))) {
        Access copy = copies[i];
        copy.offset =
            stride == 0 ? Polynomial::invalid() : copy.offset + stride;
        copies.push_back(copy);
      }
    }
    for (const Access &copy : copies)
      if (llvm::none_of(distinct, [&](const Access &other) {
            return (other.isWrite || !copy.isWrite) &&
                   other.getDistanceFrom(copy) == 0;
          }))
        distinct.push_back(copy);
  }
  return distinct;
}

static bool isKeptFromLastIteration(const Access &load, ArrayRef<Access> all,
                                    scf::ForOp loop) {
  return !load.isWrite && getStride(load, loop) == 1 &&
         llvm::any_of(all, [&](const Access &other) {
           return other.getDistanceFrom(load) == 1;
         });
}

std::optional<double> Planner::estimate(Block2D block) const {
  scf::ForOp loop = inner;
  Registers registers = {7 + std::min(block[0], block[1]),
                         2 + std::min(block[0], block[1])};
  int64_t instructions = 0;
  SmallVector<Access, 0> streams;
  SmallVector<Access, 0> distinct = listDistinctAccesses(block);
  for (const Access &access : distinct) {
    if (!access.isWrite &&
        llvm::none_of(getAddressOperands(access.op), [&](Value operand) {
          return isDefinedIn(operand, loop);
        })) {
      registers.add(access.op->getResult(0).getType(), 1);
      continue;
    }
    if (!vectorLoop && isKeptFromLastIteration(access, distinct, loop)) {
      registers.add(access.op->getResult(0).getType(), 1);
      continue;
    }
    ++instructions;
    if (llvm::none_of(streams, [&](const Access &other) {
          return std::abs(other.getDistanceFrom(access).value_or(INT32_MAX)) <
                 maxDisplacement;
        }))
      streams.push_back(access);
  }
  // On x86, rows of one array share a pointer.
  registers.ints += static_cast<int64_t>(tuning.outOfOrder ? streams.size() / 3
                                                           : streams.size());

  for (Value input : getInputs(loop))
    if (input.getType().isIntOrFloat() && !getConstant(input) &&
        !llvm::is_contained(loop->getOperands(), input) &&
        llvm::any_of(input.getUsers(), [&](Operation *user) {
          return loop->isAncestor(user) && !isa<arith::IndexCastOp>(user);
        }))
      registers.add(
          input.getType(),
          countCopies([&](const Lanes &own) { return own.varies(input); },
                      block));
  int64_t copies = block[0] * block[1];
  for (Type type : loop.getResultTypes())
    registers.add(type, copies);
  loop.getBody()->walk([&](Operation *op) {
    bool isAddress =
        llvm::all_of(op->getUsers(), llvm::IsaPred<arith::IndexCastOp>) &&
        op->getNumRegions() == 0;
    if (!isAddress &&
        !isa<memref::LoadOp, arith::IndexCastOp, arith::ConstantOp>(op))
      instructions += countCopies(
          [&](const Lanes &own) { return !own.isShared(op); }, block);
  });

  bool fits =
      vectorLoop ? registers.ints + registers.floats <= tuning.floatRegisters &&
                       copies * loop.getNumResults() <= maxVectorSums
                 : registers.ints <= tuning.intRegisters &&
                       registers.floats <= tuning.floatRegisters;
  if (copies > 1 &&
      (!fits || streams.size() > maxStreams || instructions > maxJammedOps))
    return std::nullopt;
  // LLVM unrolls a short body, which spreads the cost of stepping the pointers.
  double unrolled =
      std::clamp(60.0 / static_cast<double>(instructions + 1), 1.0, 4.0);
  return (static_cast<double>(instructions) +
          static_cast<double>(streams.size() + 1) / unrolled) /
         static_cast<double>(copies);
}

SmallVector<Block2D> Planner::rank() {
  bool isLarge = llvm::any_of(accesses, [](const Access &access) {
    return access.base &&
           (!access.base.getType().hasStaticShape() ||
            access.base.getType().getNumElements() >= minElements);
  });
  if (!lanes[0] || accesses.size() > 24 ||
      !(isLarge || tuning.ignoreCostModels))
    return {};
  if (tuning.ignoreCostModels)
    return llvm::filter_to_vector(
        SmallVector<Block2D>{{2, 3}, {3, 1}, {1, 2}}, [&](Block2D block) {
          return (block[0] == 1 || canShareInnerLoop(0)) &&
                 (block[1] == 1 || canShareInnerLoop(1));
        });

  double plain = estimate({1, 1}).value_or(0);
  SmallVector<std::pair<double, Block2D>> ranked;
  for (int64_t first :
       ArrayRef(factors).take_front(canShareInnerLoop(0) ? factors.size() : 1))
    for (int64_t second : ArrayRef(factors).take_front(
             canShareInnerLoop(1) ? factors.size() : 1)) {
      Block2D block = {first, second};
      std::optional<double> cost =
          first * second *
                      std::max<int64_t>(countOps(inner), 4 * accesses.size()) <=
                  maxJammedOps + maxJammedOps / 2
              ? estimate(block)
              : std::nullopt;
      if (!cost)
        continue;
      double covered = 1;
      for (auto [loop, factor] : llvm::zip(around, block)) {
        if (factor == 1)
          continue;
        std::optional<int64_t> trips = getConstantTrips(loop);
        if (isa<scf::ParallelOp>(loop->getParentOp()))
          trips = rowsPerChunk;
        covered *= 1 - (trips ? static_cast<double>(*trips % factor) /
                                    static_cast<double>(*trips + 1)
                              : static_cast<double>(factor - 1) / assumedTrips);
      }
      double total = (*cost * covered + plain * (1 - covered)) *
                     (1 + 0.003 * static_cast<double>(first * second));
      if (total * minGain < plain)
        ranked.emplace_back(total, block);
    }
  llvm::sort(ranked);
  return llvm::to_vector(llvm::make_second_range(ranked));
}

/// The loop that stands in `jammed` where `original` stood in its source.
static scf::ForOp findCopy(scf::ForOp jammed, Location original) {
  for (scf::ForOp loop : collectLoops(jammed))
    if (loop.getLoc() == original && getRole(loop) == Role::Main &&
        getParentLoop(loop) == jammed && !isInnermost(loop))
      return loop;
  return nullptr;
}

/// Takes the loads that cannot fault out of the loop's conditions, so that the
/// copies can share them.
static void speculateLoads(scf::ForOp loop) {
  Expander expander;
  for (auto choice : loop.getOps<scf::IfOp>())
    for (Region &arm : choice->getRegions())
      for (Operation &op : llvm::make_early_inc_range(arm.getOps())) {
        std::optional<Access> access = Access::of(&op, expander);
        if (access ? access->isWrite : !isMemoryEffectFree(&op))
          break;
        Ranges ranges(choice);
        bool isSafe =
            access ? access->isInBounds(ranges) : isa<arith::IndexCastOp>(op);
        if (isSafe && llvm::none_of(op.getOperands(), [&](Value operand) {
              return isDefinedIn(operand, choice);
            }))
          op.moveBefore(choice);
      }
}

/// Returns whether it jammed anything.
static bool jamAround(scf::ForOp inner, const ProgramAnalysis &program) {
  Planner planner(inner, program);
  std::array<bool, 2> isRefused = {false, false};
  auto attempt = [&](size_t level, scf::ForOp loop, int64_t factor) {
    speculateLoads(inner);
    scf::ForOp jammed;
    StringRef obstacle = unrollAndJam(loop, factor, program, jammed);
    isRefused[level] = !obstacle.empty();
    if (isRefused[level])
      remarkMissed(loop, "unroll-and-jam", "not jammed: " + obstacle);
    else
      remarkApplied(loop, "unroll-and-jam",
                    "jammed " + Twine(factor) + " iterations");
    return jammed;
  };
  for (Block2D block : planner.rank()) {
    if ((block[0] > 1 && isRefused[0]) || (block[1] > 1 && isRefused[1]))
      continue;
    scf::ForOp loop = planner.around[0];
    // The outer factor counts on the inner one, so that is checked first.
    if (block[0] > 1 && block[1] > 1) {
      Nest nest(loop, program);
      isRefused[0] = !nest.getObstacle().empty() ||
                     !nest.canInterleave(/*lockstep=*/false);
      if (isRefused[0])
        continue;
    }
    if (block[1] > 1) {
      scf::ForOp jammed = attempt(1, planner.around[1], block[1]);
      if (!jammed)
        continue;
      loop = findCopy(jammed, loop.getLoc());
    }
    if (block[0] == 1 || !loop || attempt(0, loop, block[0]) || block[1] > 1)
      return true;
  }
  return false;
}

static unsigned getDepth(Operation *op) {
  scf::ForOp parent = getParentLoop(op);
  return parent ? getDepth(parent) + 1 : 0;
}

static void jamWithin(func::FuncOp function, const ProgramAnalysis &program) {
  // The deepest loops run most often, so they choose first.
  std::multimap<unsigned, scf::ForOp, std::greater<>> byDepth;
  for (scf::ForOp loop : collectLoops(function))
    if (isInnermost(loop) && getDepth(loop) <= maxDepth &&
        getConstantTrips(loop).value_or(minTrips) >= minTrips)
      byDepth.emplace(getDepth(loop), loop);
  int64_t limit = countOps(function) + maxGrowth;
  for (scf::ForOp loop : llvm::make_second_range(byDepth))
    if (getRole(loop) == Role::Main && jamAround(loop, program) &&
        countOps(function) > limit) {
      remarkMissed(function, "unroll-and-jam",
                   "'" + function.getName() +
                       "' has grown enough, so no more of it is jammed");
      return;
    }
}

namespace {
struct UnrollAndJam : sysy::impl::UnrollAndJamBase<UnrollAndJam> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (func::FuncOp function : program.getFunctions())
      jamWithin(function, program);
  }
};
} // namespace
