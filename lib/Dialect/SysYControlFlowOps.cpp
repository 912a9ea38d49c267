// Verification of scopes, conditions, loops and exits.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "sysy/Dialect/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

static LogicalResult verifyStatements(MutableArrayRef<Region> regions) {
  for (Region &region : regions) {
    if (region.empty())
      continue;
    Operation *end = region.front().getTerminator();
    bool isPlainYield = isa<YieldOp>(end) && end->getNumOperands() == 0;
    if (!isPlainYield && !isa<BreakOp, ContinueOp, ReturnOp>(end))
      return end->emitOpError("cannot end a region of statements");
  }
  return success();
}

static LogicalResult verifyRightOperand(Region &region) {
  auto yield = dyn_cast<YieldOp>(region.front().getTerminator());
  if (yield && yield.getValue())
    return success();
  return region.getParentOp()->emitOpError("must yield its right operand");
}

/// The innermost region round `op` that is not that of an `if` or a scope.
static Region *skipIfsAndScopes(Operation *op) {
  while (isa_and_present<IfOp, ScopeOp>(op->getParentOp()))
    op = op->getParentOp();
  return op->getParentRegion();
}

/// The loop that `op` is a statement of, if any.
static WhileOp getEnclosingLoop(Operation *op) {
  Region *region = skipIfsAndScopes(op);
  auto loop = dyn_cast_if_present<WhileOp>(region->getParentOp());
  return loop && region == &loop.getBody() ? loop : nullptr;
}

static LogicalResult verifyLoopExit(Operation *op) {
  if (getEnclosingLoop(op))
    return success();
  return op->emitOpError("must be a statement in the body of a sysy.while");
}

LogicalResult ScopeOp::verifyRegions() { return verifyStatements(getBody()); }

LogicalResult IfOp::verifyRegions() {
  return verifyStatements((*this)->getRegions());
}

LogicalResult WhileOp::verifyRegions() {
  if (!isa<ConditionOp>(getCondition().front().getTerminator()))
    return emitOpError("condition must end in sysy.condition");
  return verifyStatements((*this)->getRegions().drop_front());
}

LogicalResult AndOp::verifyRegions() { return verifyRightOperand(getRhs()); }

LogicalResult OrOp::verifyRegions() { return verifyRightOperand(getRhs()); }

LogicalResult BreakOp::verify() { return verifyLoopExit(*this); }

LogicalResult ContinueOp::verify() { return verifyLoopExit(*this); }

LogicalResult ReturnOp::verify() {
  Operation *statement = *this;
  while (WhileOp loop = getEnclosingLoop(statement))
    statement = loop;
  Region *body = skipIfsAndScopes(statement);
  auto function = dyn_cast_if_present<func::FuncOp>(body->getParentOp());
  if (!function || !body->hasOneBlock())
    return emitOpError("must be a statement of a func.func with one block");
  if (!llvm::equal((*this)->getOperandTypes(), function.getResultTypes()))
    return emitOpError("does not match the result of @") << function.getName();
  return success();
}
