// Mark-and-sweep removal of ops, results and block arguments.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Support/RegionOps.h"
#include "sysy/Transforms/Structure/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_REMOVEDEADCODE
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Whether `op` only routes values, so that each can die on its own.
static bool isRouting(Operation *op) {
  return isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::ExecuteRegionOp>(op);
}

/// Calls `visit(target, operand)` for each value that `op` passes on.
static void forEachRoute(Operation *op,
                         function_ref<void(Value, OpOperand &)> visit) {
  auto route = [&](ValueRange targets, unsigned firstOperand) {
    for (auto [i, target] : llvm::enumerate(targets))
      visit(target, op->getOpOperand(firstOperand + i));
  };
  Operation *parent = op->getParentOp();
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    route(loop.getResults(), loop.getNumControlOperands());
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    route(loop.getBeforeArguments(), 0);
  } else if (isa<scf::ConditionOp>(op)) {
    route(parent->getResults(), 1);
  } else if (isa<scf::YieldOp>(op) && isRouting(parent)) {
    auto loop = dyn_cast<scf::WhileOp>(parent);
    route(loop ? ValueRange(loop.getBeforeArguments()) : parent->getResults(),
          0);
  } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (auto [i, successor] : llvm::enumerate(op->getSuccessors())) {
      SuccessorOperands passed = branch.getSuccessorOperands(i);
      if (!passed.getForwardedOperands().empty())
        route(successor->getArguments().drop_front(
                  passed.getProducedOperandCount()),
              passed.getForwardedOperands().getBeginOperandIndex());
    }
  }
}

/// A loop's body argument and its result must live or die together; the result
/// stands for both.
static Value getRepresentative(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return value;
  Operation *parent = argument.getOwner()->getParentOp();
  unsigned number = argument.getArgNumber();
  if (isa<scf::ForOp>(parent) && number > 0)
    return parent->getResult(number - 1);
  if (auto loop = dyn_cast<scf::WhileOp>(parent);
      loop && argument.getOwner() == loop.getAfterBody())
    return parent->getResult(number);
  return value;
}

namespace {
class DeadCodeRemover {
public:
  void mark(func::FuncOp function);
  void sweepInside(Operation *op);

private:
  void sweep(Region &region);
  void markOp(Operation *op);
  void markValue(Value value);
  void visitLiveOp(Operation *op);
  bool isDead(Value value) { return !liveValues.contains(value); }
  void dropDeadRoutes(Operation *op);
  void dropDeadArguments(Block &block);
  void dropDeadResults(Operation *op);

  DenseSet<Operation *> liveOps;
  DenseSet<Value> liveValues;
  SmallVector<Operation *> opsToVisit;
  SmallVector<Value> valuesToVisit;
  DenseMap<Value, SmallVector<Value, 2>> sources;
};
} // namespace

void DeadCodeRemover::markOp(Operation *op) {
  if (liveOps.insert(op).second)
    opsToVisit.push_back(op);
}

void DeadCodeRemover::markValue(Value value) {
  value = getRepresentative(value);
  if (liveValues.insert(value).second)
    valuesToVisit.push_back(value);
}

void DeadCodeRemover::visitLiveOp(Operation *op) {
  markOp(op->getParentOp());
  llvm::SmallBitVector isRouted(op->getNumOperands());
  forEachRoute(op, [&](Value, OpOperand &operand) {
    isRouted.set(operand.getOperandNumber());
  });
  for (OpOperand &operand : op->getOpOperands())
    if (!isRouted[operand.getOperandNumber()])
      markValue(operand.get());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator())
        markOp(block.getTerminator());
}

void DeadCodeRemover::mark(func::FuncOp function) {
  liveOps.insert(function);
  function.getBody().walk([&](Operation *op) {
    forEachRoute(op, [&](Value target, OpOperand &operand) {
      sources[target].push_back(operand.get());
    });
    if (!isa<BranchOpInterface>(op))
      for (Block *successor : op->getSuccessors())
        for (Value argument : successor->getArguments())
          markValue(argument);
    bool isRoot = op->hasTrait<OpTrait::IsTerminator>()
                      ? !isRouting(op->getParentOp())
                      : !isRouting(op) && !wouldOpBeTriviallyDead(op);
    if (isRoot)
      markOp(op);
  });

  while (!opsToVisit.empty() || !valuesToVisit.empty()) {
    if (!opsToVisit.empty()) {
      visitLiveOp(opsToVisit.pop_back_val());
      continue;
    }
    Value value = valuesToVisit.pop_back_val();
    if (Operation *definition = value.getDefiningOp())
      markOp(definition);
    if (auto found = sources.find(value); found != sources.end())
      for (Value source : found->second)
        markValue(source);
  }
}

void DeadCodeRemover::dropDeadRoutes(Operation *op) {
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (auto [i, successor] : llvm::enumerate(op->getSuccessors()))
      for (BlockArgument argument : llvm::reverse(successor->getArguments()))
        if (isDead(argument))
          branch.getSuccessorOperands(i).erase(argument.getArgNumber());
    return;
  }
  BitVector dead(op->getNumOperands());
  forEachRoute(op, [&](Value target, OpOperand &operand) {
    dead[operand.getOperandNumber()] = isDead(target);
  });
  if (dead.any())
    op->eraseOperands(dead);
}

void DeadCodeRemover::dropDeadArguments(Block &block) {
  Operation *parent = block.getParentOp();
  if (block.isEntryBlock() && !isRouting(parent))
    return;
  BitVector dead(block.getNumArguments());
  for (BlockArgument argument : block.getArguments()) {
    unsigned number = argument.getArgNumber();
    bool isInductionVariable = isa<scf::ForOp>(parent) && number == 0;
    dead[number] = !isInductionVariable && isDead(getRepresentative(argument));
  }
  block.eraseArguments(dead);
}

void DeadCodeRemover::dropDeadResults(Operation *op) {
  SmallVector<Value> kept =
      llvm::filter_to_vector(ValueRange(op->getResults()),
                             [&](Value value) { return !isDead(value); });
  if (kept.size() == op->getNumResults())
    return;
  Operation *copy = rebuildWith(op, op->getOperands(), TypeRange(kept));
  for (auto [old, result] : llvm::zip(kept, copy->getResults()))
    old.replaceAllUsesWith(result);
  op->dropAllUses();
  op->erase();
}

// A dead value's users are all dead or routes, and go in this same sweep.
void DeadCodeRemover::sweep(Region &region) {
  for (Block &block : region)
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (!liveOps.contains(&op)) {
        op.dropAllUses();
        op.dropAllReferences();
        op.erase();
        continue;
      }
      dropDeadRoutes(&op);
      sweepInside(&op);
      if (isRouting(&op))
        dropDeadResults(&op);
    }
}

void DeadCodeRemover::sweepInside(Operation *op) {
  for (Region &region : op->getRegions())
    sweep(region);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      dropDeadArguments(block);
}

namespace {
struct RemoveDeadCode : sysy::impl::RemoveDeadCodeBase<RemoveDeadCode> {
  void runOnOperation() override {
    DeadCodeRemover remover;
    remover.mark(getOperation());
    remover.sweepInside(getOperation());
  }
};
} // namespace
