// Emits statements.

#include "Emitter.h"

using namespace mlir;
using namespace mlir::sysy;
using ast::Stmt;

void Emitter::emitRegion(Region &region, const Stmt &stmt) {
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&region);
  if (emitStatements(stmt))
    YieldOp::create(builder, region.getLoc());
}

/// A block gets no scope of its own here. What follows an exit is dropped.
bool Emitter::emitStatements(const Stmt &stmt) {
  if (stmt.kind != Stmt::Block)
    return emitStatement(stmt);
  return llvm::all_of(stmt.children,
                      [&](const Stmt *child) { return emitStatement(*child); });
}

void Emitter::emitLoop(const Stmt &stmt) {
  auto loop = WhileOp::create(builder);
  {
    OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(&loop.getCondition());
    ConditionOp::create(builder, loop.getLoc(), emitTest(*stmt.value));
  }
  emitRegion(loop.getBody(), *stmt.children.front());
  if (stmt.children.size() > 1)
    emitRegion(loop.getStep(), *stmt.children.back());
}

void Emitter::emitReturn(const Stmt &stmt) {
  Value value = stmt.value ? emitSource(*stmt.value) : Value();
  locate(stmt.span);
  if (resultRecord)
    CopyOp::create(builder, std::exchange(value, Value()), resultRecord);
  if (checks && currentFunction->mayFallOffEnd)
    setFlag(getResultFlag(), true);
  ReturnOp::create(builder, value);
}

bool Emitter::emitStatement(const Stmt &stmt) {
  locate(stmt.span);
  switch (stmt.kind) {
  case Stmt::Block:
    if (!stmt.children.empty())
      emitRegion(ScopeOp::create(builder).getBody(), stmt);
    return true;
  case Stmt::Declare:
    emitLocal(*stmt.variable);
    return true;
  case Stmt::Assign: {
    const ast::Type &type = *stmt.place->type;
    Value value = emitSource(*stmt.value);
    // The right side comes first, and a call in a subscript could change it.
    if (type.isRecord() && stmt.place->hasCall) {
      Place copy = createVariable("value", type);
      store(std::exchange(value, copy.ref), copy, type);
    }
    Place place = emitPlace(*stmt.place);
    locate(stmt.span);
    store(value, place, type);
    return true;
  }
  case Stmt::Evaluate:
    if (stmt.value->kind == ast::Expr::Call)
      emitCall(*stmt.value, /*isUsed=*/false);
    else if (stmt.value->type->isScalar())
      emitValue(*stmt.value);
    else
      emitPlace(*stmt.value);
    return true;
  case Stmt::If: {
    Value condition = emitTest(*stmt.value);
    locate(stmt.span);
    auto op = IfOp::create(builder, condition);
    for (auto [region, arm] : llvm::zip(op->getRegions(), stmt.children))
      emitRegion(region, *arm);
    return true;
  }
  case Stmt::While:
    emitLoop(stmt);
    return true;
  case Stmt::Break:
    BreakOp::create(builder);
    return false;
  case Stmt::Continue:
    ContinueOp::create(builder);
    return false;
  case Stmt::Return:
    emitReturn(stmt);
    return false;
  }
  llvm_unreachable("unknown kind of statement");
}
