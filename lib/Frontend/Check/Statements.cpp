// Checks statements, and works out which ones can complete.

#include "Checker.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

Stmt *Checker::makeStmt(Stmt::Kind kind, Span span, Expr *value) {
  Stmt *stmt = &program.statements.emplace_back();
  stmt->kind = kind;
  stmt->span = span;
  stmt->value = value;
  stmt->completes = kind < Stmt::Break;
  return stmt;
}

static bool completes(const Stmt *stmt) { return stmt->completes; }

Stmt *Checker::makeBlock(Span span, std::vector<Stmt *> statements) {
  Stmt *block = makeStmt(Stmt::Block, span);
  block->completes = llvm::all_of(statements, completes);
  block->children = std::move(statements);
  return block;
}

bool Checker::checkAssignable(Expr *place) {
  std::string refusal = "cannot assign to " + quote(place->span.getText());
  const Variable *variable = place->getRoot()->variable;
  if (!variable) {
    reporter.error(place->span, refusal + ", which is not a variable");
    return false;
  }
  std::optional<Span> constant;
  if (variable->isConst || place->type->hasConstMember)
    constant = variable->span;
  for (const Expr *part = place; !part->variable; part = part->operands.front())
    if (part->member && part->member->isConst)
      constant = part->member->span;

  if (constant)
    reporter.error(place->span, refusal + ", which is const",
                   {{*constant, "declared here"}});
  else if (place->type->isArray() && !place->type->isTensor)
    reporter.error(place->span, refusal + ", which is an array of type " +
                                    place->type->str());
  else
    return requireKnownShape(place);
  return false;
}

Stmt *Checker::makeAssign(Expr *place, Span sign, Expr *value) {
  if (!place->isError() && checkAssignable(place))
    value = convert(value, place->type, "cannot assign");
  if (place->variable)
    place->variable->isAssigned = true;
  Stmt *stmt = makeStmt(Stmt::Assign, sign, value);
  stmt->place = place;
  return stmt;
}

Stmt *Checker::makeEvaluate(Expr *value) {
  checkNoTests(value);
  const Expr *inner = value->kind == Expr::Unary ? value->operands[0] : nullptr;
  if (inner && inner->kind == Expr::Unary && inner->op == value->op &&
      value->op != Operator::Not)
    reporter.warn(Warning::Increment, value->span,
                  "SysY has no " + quote(value->span.getText().take_front(2)) +
                      ": these are two signs, and change nothing");
  if (value->kind == Expr::String)
    reporter.require(Standard::Extended, value->span, "a string as a value");
  return makeStmt(Stmt::Evaluate, value->span, value);
}

Expr *Checker::makeCondition(Expr *value) {
  return useOperand(value, /*allowsTensor=*/false);
}

static bool isAlwaysTrue(const Expr *condition) {
  return condition->value && condition->type->isInteger() &&
         condition->value->asInt() != 0;
}

Stmt *Checker::makeIf(Span span, Expr *condition, Stmt *thenArm,
                      Stmt *elseArm) {
  Stmt *stmt = makeStmt(Stmt::If, span, condition);
  stmt->children = {thenArm};
  if (elseArm)
    stmt->children.push_back(elseArm);
  stmt->completes = thenArm->completes || (!isAlwaysTrue(condition) &&
                                           (!elseArm || elseArm->completes));
  return stmt;
}

void Checker::beginLoop() { loops.push_back(false); }

Stmt *Checker::finishLoop(Span span, Expr *condition, Stmt *body, Stmt *step) {
  Stmt *stmt = makeStmt(Stmt::While, span, condition);
  stmt->children = {body};
  if (step)
    stmt->children.push_back(step);
  stmt->completes = loops.pop_back_val() || !isAlwaysTrue(condition);
  return stmt;
}

Stmt *Checker::makeLoopExit(Stmt::Kind kind, Span span) {
  if (loops.empty())
    reporter.error(span, quote(span.getText()) + " is not inside a loop");
  else if (kind == Stmt::Break)
    loops.back() = true;
  return makeStmt(kind, span);
}

Stmt *Checker::makeReturn(Span span, Expr *value) {
  const Type *&result = function->result;
  Reporter::Note note = {function->span, "the function is defined here"};
  std::string name = quote(function->name);
  bool settlesShape = function->returnsTensor && result->isScalar();
  if (result->kind == Type::Error || (value && value->isError()))
    return makeStmt(Stmt::Return, span, value);

  if (result->kind == Type::Void) {
    if (value)
      reporter.error(value->span, name + " is void, and returns no value",
                     note);
  } else if (!value) {
    reporter.error(span, name + " must return a value", note);
  } else if (function->returnsTensor && !value->type->isTensor) {
    reporter.error(value->span,
                   name + " must return a tensor, but this has type " +
                       value->type->str(),
                   note);
  } else if (!settlesShape || requireKnownShape(value)) {
    if (settlesShape)
      result = types.getTensor(value->type->getShape(), result);
    value = convert(value, result, "cannot return", note);
  }
  return makeStmt(Stmt::Return, span, value);
}
