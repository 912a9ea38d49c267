// Moves invariant work out of loops, inner loops first.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Analysis/Reductions.h"
#include "sysy/Support/Endless.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_HOISTINVARIANTS
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Each level looks at all that it holds, so the deepest nests are left to
/// LLVM.
static constexpr unsigned maxHeight = 12;

namespace {
class Hoister {
public:
  Hoister(Operation *loop, const ProgramAnalysis &program)
      : loop(loop), program(program), writes(program.getEffects(loop).writes) {}

  void hoistHarmless(Region &region, bool isDirect);
  /// `block` runs at least once if the loop is guarded.
  void hoistCostly(Block &block);

private:
  using OpSet = SetVector<Operation *>;

  bool isInvariant(Value value, const OpSet &hoisted) const;
  bool hasInvariantInputs(Operation *op, const OpSet &hoisted) const;
  OpSet select(ArrayRef<Operation *> ops, ArrayRef<Effects> effects,
               const DenseSet<Operation *> &rejected) const;
  void detachReductions(scf::ForOp inner) const;

  Operation *loop;
  const ProgramAnalysis &program;
  Effects::Objects writes;
};
} // namespace

bool Hoister::isInvariant(Value value, const OpSet &hoisted) const {
  if (!isDefinedIn(value, loop))
    return true;
  // An inner loop may leave while its running sum stays.
  auto inner = value.getDefiningOp<scf::ForOp>();
  return hoisted.contains(value.getDefiningOp()) &&
         (!inner ||
          isInvariant(
              inner.getInitArgs()[cast<OpResult>(value).getResultNumber()],
              hoisted));
}

/// A running sum that an inner loop only adds to does not count as an input.
bool Hoister::hasInvariantInputs(Operation *op, const OpSet &hoisted) const {
  auto inner = dyn_cast<scf::ForOp>(op);
  for (OpOperand &operand : op->getOpOperands()) {
    if (isInvariant(operand.get(), hoisted))
      continue;
    OpResult result = inner ? inner.getTiedLoopResult(&operand) : OpResult();
    if (!result || !getReduction(inner, result.getResultNumber()))
      return false;
  }
  bool all = true;
  visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
    all &= isInvariant(use->get(), hoisted);
  });
  return all;
}

void Hoister::hoistHarmless(Region &region, bool isDirect) {
  for (Block &block : region)
    for (Operation &op :
         llvm::make_early_inc_range(block.without_terminator())) {
      if (isa<scf::IfOp, scf::ExecuteRegionOp>(op))
        for (Region &arm : op.getRegions())
          hoistHarmless(arm, /*isDirect=*/false);
      if (op.getNumRegions() > 0 || !hasInvariantInputs(&op, {}) ||
          !canSpeculate(&op))
        continue;
      auto load = dyn_cast<memref::LoadOp>(op);
      if (!load || ((isDirect || load.getIndices().empty()) &&
                    !program.mayAlias(getObject(load.getMemRef()), writes)))
        op.moveBefore(loop);
    }
}

Hoister::OpSet Hoister::select(ArrayRef<Operation *> ops,
                               ArrayRef<Effects> effects,
                               const DenseSet<Operation *> &rejected) const {
  OpSet hoisted;
  for (auto [op, effect] : llvm::zip(ops, effects)) {
    if (effect.isOrdered() && !isEndlessMark(op))
      break;
    if (effect.isOrdered() || rejected.contains(op) ||
        isa<memref::AllocaOp>(op) || program.mayAlias(effect.reads, writes) ||
        !hasInvariantInputs(op, hoisted))
      continue;
    hoisted.insert(op);
  }
  return hoisted;
}

/// Makes `inner` start its reductions afresh, and combines them afterwards.
void Hoister::detachReductions(scf::ForOp inner) const {
  IntBuilder builder(inner);
  for (auto [number, initial] : llvm::enumerate(inner.getInitArgsMutable())) {
    std::optional<Reduction> kind = isDefinedIn(initial.get(), loop)
                                        ? getReduction(inner, number)
                                        : std::nullopt;
    if (!kind)
      continue;
    Value result = inner.getResult(number);
    builder.setInsertionPointAfter(inner);
    Value combined =
        combine(builder, inner.getLoc(), *kind, initial.get(), result);
    result.replaceAllUsesExcept(combined, combined.getDefiningOp());
    builder.setInsertionPoint(loop);
    initial.set(builder.constant(getIdentity(*kind)));
  }
}

/// LLVM hoists a plain load itself. One that is compared may be a bound, which
/// the loop passes need outside.
static bool isCostly(Operation *op) {
  if (isa<memref::LoadOp>(op))
    return llvm::any_of(op->getUsers(), llvm::IsaPred<arith::CmpIOp>);
  return isa<func::CallOp, arith::DivSIOp, arith::RemSIOp, memref::StoreOp>(
             op) ||
         op->getNumRegions() > 0;
}

void Hoister::hoistCostly(Block &block) {
  auto ops =
      llvm::to_vector(llvm::make_pointer_range(block.without_terminator()));
  auto effects = llvm::map_to_vector(
      ops, [&](Operation *op) { return program.getEffects(op); });
  if (isa<scf::WhileOp>(loop) &&
      llvm::any_of(effects, [](const Effects &effect) {
        return !effect.writes.empty();
      }))
    return;

  // A write can leave if what stays neither overwrites it nor reads before it.
  DenseSet<Operation *> rejected;
  OpSet hoisted;
  for (size_t before = SIZE_MAX; before != rejected.size();) {
    before = rejected.size();
    hoisted = select(ops, effects, rejected);
    Effects staying;
    for (auto [op, effect] : llvm::zip(ops, effects))
      if (!hoisted.contains(op))
        staying.writes.insert_range(effect.writes);
    for (auto [op, effect] : llvm::zip(ops, effects)) {
      if (!hoisted.contains(op))
        staying.reads.insert_range(effect.reads);
      else if (program.conflict(effect, staying))
        rejected.insert(op);
    }
  }

  auto counted = dyn_cast<scf::ForOp>(loop);
  if (counted && llvm::none_of(hoisted, isCostly))
    return;
  if (counted)
    guardAgainstNoTrips(counted);
  for (Operation *op : hoisted) {
    if (auto inner = dyn_cast<scf::ForOp>(op))
      detachReductions(inner);
    if (op->getNumRegions() > 0 || isa<func::CallOp>(op))
      remarkApplied(op, "hoist-invariants",
                    "done once, in front of the loop around it");
    op->moveBefore(loop);
  }
}

/// Returns how deep the loops in `op` nest.
static unsigned hoistWithin(Operation *op, const ProgramAnalysis &program) {
  unsigned height = 0;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &inner : llvm::make_early_inc_range(block))
        height = std::max(height, hoistWithin(&inner, program));
  auto counted = dyn_cast<scf::ForOp>(op);
  if (!(counted && !counted.getUnsignedCmp()) && !isa<scf::WhileOp>(op))
    return height;
  // What leaves may have kept other ops in.
  for (size_t size = SIZE_MAX;
       height < maxHeight &&
       size > op->getRegion(0).front().getOperations().size();) {
    Hoister hoister(op, program);
    for (Region &region : op->getRegions())
      hoister.hoistHarmless(region, /*isDirect=*/true);
    size = op->getRegion(0).front().getOperations().size();
    hoister.hoistCostly(op->getRegion(0).front());
  }
  return height + 1;
}

namespace {
struct HoistInvariants : sysy::impl::HoistInvariantsBase<HoistInvariants> {
  void runOnOperation() override {
    hoistWithin(getOperation(), getAnalysis<ProgramAnalysis>());
  }
};
} // namespace
