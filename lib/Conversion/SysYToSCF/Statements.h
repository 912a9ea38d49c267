// Small queries and edits that the passes on statements share.

#ifndef SYSY_CONVERSION_SYSYTOSCF_STATEMENTS_H
#define SYSY_CONVERSION_SYSYTOSCF_STATEMENTS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/Matchers.h"
#include "sysy/Dialect/SysYOps.h"

namespace mlir::sysy {

inline bool isExit(Operation *op) {
  return isa<BreakOp, ContinueOp, ReturnOp>(op);
}

inline ConditionOp getConditionOp(WhileOp loop) {
  return cast<ConditionOp>(loop.getCondition().front().getTerminator());
}

inline bool isWhileTrue(WhileOp loop) {
  return matchPattern(getConditionOp(loop).getValue(), m_One());
}

/// Gives an `if` without an else branch an empty one.
inline void ensureElse(IfOp op) {
  if (!op.getElseRegion().empty())
    return;
  auto builder = OpBuilder::atBlockEnd(&op.getElseRegion().emplaceBlock());
  YieldOp::create(builder, op.getLoc());
}

inline void eraseAfter(Operation *op) {
  while (op->getNextNode())
    op->getBlock()->back().erase();
}

/// Moves what follows `op`, with the terminator, to the end of `block`.
inline void moveRest(Operation *op, Block &block) {
  Block *source = op->getBlock();
  block.getOperations().splice(block.end(), source->getOperations(),
                               std::next(op->getIterator()), source->end());
}

/// Moves all of `block`, with its terminator, in front of `op`.
inline void moveContentsBefore(Block &block, Operation *op) {
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
}

/// Runs the statements of `block` in front of `op`. If they end in an exit,
/// `op` and all that follows it are dropped.
inline void inlineStatementsBefore(Block &block, Operation *op) {
  Operation *end = block.getTerminator();
  moveContentsBefore(block, op);
  if (isExit(end))
    eraseAfter(end);
  else
    end->erase();
}

} // namespace mlir::sysy

#endif // SYSY_CONVERSION_SYSYTOSCF_STATEMENTS_H
