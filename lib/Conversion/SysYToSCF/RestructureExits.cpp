// Rearranges statements so that most exits need no branch.

#include "Statements.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Support/Endless.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_RESTRUCTUREEXITS
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Each guard nests the rest one level deeper, and deep nests slow every pass.
static constexpr unsigned maxGuards = 32;
/// The longest run of ops that is copied into both arms of an `if`.
static constexpr unsigned maxCopiedOps = 16;

/// Whether an exit of one of the given kinds leaves `op`.
template <typename... ExitOps>
static bool isLeftBy(Operation *op) {
  if (isa<ExitOps...>(op))
    return true;
  if (!isa<IfOp, ScopeOp, WhileOp>(op))
    return false;
  constexpr bool leavesLoops = (std::is_same_v<ExitOps, ReturnOp> || ...);
  if (isa<WhileOp>(op) && !leavesLoops)
    return false;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (isa<WhileOp>(op) ? isLeftBy<ReturnOp>(&inner)
                           : isLeftBy<ExitOps...>(&inner))
        return true;
  return false;
}

template <typename... ExitOps>
static Operation *findFirstLeftBy(Block &block) {
  auto found = llvm::find_if(
      block, [](Operation &op) { return isLeftBy<ExitOps...>(&op); });
  return found == block.end() ? nullptr : &*found;
}

static bool mayFallThrough(Region &region) {
  if (region.empty())
    return true;
  Block &block = region.front();
  if (isExit(block.getTerminator()))
    return false;
  return llvm::all_of(block.getOps<IfOp>(), [](IfOp op) {
    return llvm::any_of(op->getRegions(), mayFallThrough);
  });
}

static bool isRestShort(Operation *op) {
  unsigned size = 0;
  while ((op = op->getNextNode()))
    if (op->getNumRegions() > 0 || ++size > maxCopiedOps)
      return false;
  return true;
}

/// Makes `guard` the last statement of its block, by putting what follows into
/// the arms that reach it.
static LogicalResult absorbRest(IfOp guard) {
  if (isa<YieldOp>(guard->getNextNode()))
    return success();
  SmallVector<Region *, 2> openArms;
  for (Region &arm : guard->getRegions())
    if (mayFallThrough(arm))
      openArms.push_back(&arm);
  if (openArms.size() == 2 && !isRestShort(guard))
    return failure();

  ensureElse(guard);
  Block &block = *guard->getBlock();
  for (Region *arm : openArms) {
    arm->front().getTerminator()->erase();
    if (arm == openArms.back()) {
      moveRest(guard, arm->front());
      break;
    }
    auto builder = OpBuilder::atBlockEnd(&arm->front());
    IRMapping copies;
    for (Operation *op = guard->getNextNode(); op; op = op->getNextNode())
      builder.clone(*op, copies);
  }
  eraseAfter(guard);
  auto builder = OpBuilder::atBlockEnd(&block);
  YieldOp::create(builder, guard.getLoc());
  return success();
}

/// Moves exits of one kind to the end of all paths through `block`.
template <typename ExitOp>
static void moveExitsToEnd(Block &block, unsigned depth = 0) {
  auto guard = dyn_cast_if_present<IfOp>(findFirstLeftBy<ExitOp>(block));
  if (!guard || depth == maxGuards || failed(absorbRest(guard)))
    return;
  for (Region &arm : guard->getRegions())
    if (!arm.empty())
      moveExitsToEnd<ExitOp>(arm.front(), depth + 1);
}

static bool onlyBreaks(Region &arm) {
  return !arm.empty() && isa<BreakOp>(arm.front().front());
}

static bool needsNoInput(Operation &op) {
  return op.getNumOperands() == 0 && op.getNumRegions() == 0 && isPure(&op);
}

/// Whether `op`, which runs before `guard`, can go into the loop's condition.
static bool canJoinCondition(Operation &op, IfOp guard) {
  if (isa<VarOp>(op) || needsNoInput(op))
    return true;
  return llvm::all_of(op.getUsers(), [&](Operation *user) {
    return user == guard ||
           guard->getBlock()->findAncestorOpInBlock(*user)->isBeforeInBlock(
               guard);
  });
}

/// Moves `op` into the condition, or in front of the loop if the body too may
/// use it.
static void moveToCondition(Operation &op, WhileOp loop, OpBuilder &builder) {
  auto variable = dyn_cast<VarOp>(op);
  if (!variable && !needsNoInput(op)) {
    op.moveBefore(builder.getInsertionBlock(), builder.getInsertionPoint());
    return;
  }
  op.moveBefore(loop);
  if (!variable || variable.getType().getRank() > 0)
    return;
  if (TypedAttr zero = builder.getZeroAttr(variable.getType().getElementType()))
    StoreOp::create(builder, op.getLoc(),
                    arith::ConstantOp::create(builder, op.getLoc(), zero),
                    variable, ValueRange());
}

/// Turns `while (1) { A; if (c) break; B }` into `while (A, !c) B`.
static void joinLeadingBreak(WhileOp loop) {
  Block &body = loop.getBody().front();
  auto guard = dyn_cast_if_present<IfOp>(
      findFirstLeftBy<BreakOp, ContinueOp, ReturnOp>(body));
  if (!guard || !isWhileTrue(loop))
    return;
  bool breaksIfTrue = onlyBreaks(guard.getThenRegion());
  if (!breaksIfTrue && !onlyBreaks(guard.getElseRegion()))
    return;
  auto prefix = llvm::make_range(body.begin(), guard->getIterator());
  if (!llvm::all_of(prefix,
                    [&](Operation &op) { return canJoinCondition(op, guard); }))
    return;

  ConditionOp condition = getConditionOp(loop);
  OpBuilder builder(condition);
  createEndlessMark(builder, loop.getLoc());
  for (Operation &op : llvm::make_early_inc_range(prefix))
    moveToCondition(op, loop, builder);
  Value goesOn = guard.getCondition();
  if (breaksIfTrue)
    goesOn = arith::XOrIOp::create(builder, guard.getLoc(), goesOn,
                                   condition.getValue());
  condition.getValueMutable().set(goesOn);

  ensureElse(guard);
  inlineStatementsBefore(guard->getRegion(breaksIfTrue ? 1 : 0).front(),
                         guard->getNextNode());
  guard.erase();
}

namespace {
struct RestructureExits : sysy::impl::RestructureExitsBase<RestructureExits> {
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    body.walk([](WhileOp loop) {
      joinLeadingBreak(loop);
      moveExitsToEnd<ContinueOp>(loop.getBody().front());
    });
    if (body.hasOneBlock() && isa<ReturnOp, YieldOp>(body.front().back()))
      moveExitsToEnd<ReturnOp>(body.front());
  }
};
} // namespace
