// Redirects the accesses of one place in a loop to a local variable.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Nest.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PROMOTEMEMORY
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Loads the place before `loop`, and stores it afterwards if it is written.
/// The address of the first access must be computed outside `loop`.
static void promote(Operation *loop, ArrayRef<Operation *> accesses) {
  SmallVector<Value> address = getAddressOperands(accesses.front());
  ValueRange indices = ValueRange(address).drop_front();
  ImplicitLocOpBuilder builder(accesses.front()->getLoc(), loop);
  Value local = memref::AllocaOp::create(
      builder, MemRefType::get({}, getElementTypeOrSelf(address.front())));
  memref::StoreOp::create(
      builder, memref::LoadOp::create(builder, address.front(), indices),
      local);
  if (llvm::any_of(accesses, llvm::IsaPred<memref::StoreOp>)) {
    builder.setInsertionPointAfter(loop);
    memref::StoreOp::create(builder, memref::LoadOp::create(builder, local),
                            address.front(), indices);
  }
  for (Operation *access : accesses) {
    OperandRange old = getAddressOperands(access);
    access->setOperands(old.getBeginOperandIndex(), old.size(), local);
  }
}

/// Returns whether some global is left for inner loops to take.
static bool promoteGlobals(Operation *loop, const ProgramAnalysis &program) {
  llvm::MapVector<Attribute, SmallVector<Operation *>> direct;
  Effects others;
  loop->walk([&](Operation *op) {
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        getAddressOperands(op).size() == 1)
      if (auto address = getAddressOperands(op)
                             .front()
                             .getDefiningOp<memref::GetGlobalOp>())
        return direct[address.getNameAttr().getAttr()].push_back(op);
    if (op->getNumRegions() > 0 || isa<memref::LoadOp, memref::StoreOp>(op))
      return;
    Effects effects = program.getEffects(op);
    others.reads.insert_range(effects.reads);
    others.writes.insert_range(effects.writes);
  });

  bool isAnyLeft = false;
  for (auto &[name, accesses] : direct) {
    if (program.mayAlias(name, others.writes) ||
        (llvm::any_of(accesses, llvm::IsaPred<memref::StoreOp>) &&
         program.mayAlias(name, others.reads))) {
      isAnyLeft = true;
      continue;
    }
    Value address = getAddressOperands(accesses.front()).front();
    if (isDefinedIn(address, loop))
      address.getDefiningOp()->moveBefore(loop);
    promote(loop, accesses);
  }
  return isAnyLeft;
}

static void promoteElements(scf::ForOp loop, const ProgramAnalysis &program) {
  Nest nest(loop, program);
  if (!nest.getObstacle().empty())
    return;
  Effects::Objects writes = program.getEffects(loop).writes;
  SmallVector<SmallVector<Operation *>> places;
  DenseSet<Operation *> taken;
  for (const Access &first : nest.getAccesses()) {
    // LLVM hoists the loads of what the loop does not write.
    if (!first.base || first.op->getBlock() != loop.getBody() ||
        taken.contains(first.op) || !program.mayAlias(first.object, writes) ||
        llvm::any_of(getAddressOperands(first.op),
                     [&](Value operand) { return isDefinedIn(operand, loop); }))
      continue;
    SmallVector<Operation *> same = {first.op};
    Access place = first;
    for (const Access &other : nest.getAccesses())
      if (other.op != first.op && other.getDistanceFrom(first) == 0) {
        same.push_back(other.op);
        place.isWrite |= other.isWrite;
      }
    taken.insert_range(same);
    auto isReachedBy = [&](Nest &asked) {
      return llvm::any_of(nest.getAccesses(), [&](const Access &other) {
        return !llvm::is_contained(same, other.op) &&
               asked.mayDepend(place, other, {});
      });
    };
    // A failed attempt must leave no assumptions behind.
    if (Nest trial(loop, program); !isReachedBy(trial) && !isReachedBy(nest))
      places.push_back(same);
  }
  if (places.empty())
    return;
  addFallback(loop, nest.getAssumptions());
  guardAgainstNoTrips(loop);
  for (ArrayRef<Operation *> accesses : places) {
    remarkApplied(accesses.front(), "promote-memory",
                  "kept in a register while the loop runs");
    promote(loop, accesses);
  }
}

namespace {
struct PromoteMemory : sysy::impl::PromoteMemoryBase<PromoteMemory> {
  using Base::Base;

  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    if (elements) {
      for (scf::ForOp loop : collectLoops(getOperation()))
        if (isInnermost(loop))
          promoteElements(loop, program);
      return;
    }
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      bool isDone = isa<scf::ForOp, scf::WhileOp, scf::ExecuteRegionOp>(op) &&
                    !promoteGlobals(op, program);
      return isDone ? WalkResult::skip() : WalkResult::advance();
    });
  }
};
} // namespace
