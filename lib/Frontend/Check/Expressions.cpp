// Checks operators, subscripts and conversions, on scalars and on tensors.

#include "Checker.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::ArrayRef;
using llvm::Twine;

Expr *Checker::makeExpr(Expr::Kind kind, const Type *type, Span span,
                        ArrayRef<Expr *> operands) {
  Expr *expr = &program.expressions.emplace_back();
  expr->kind = kind;
  expr->type = type;
  expr->span = span;
  expr->operands.assign(operands);
  expr->hasCall = kind == Expr::Call;
  for (const Expr *operand : operands) {
    expr->height = std::max(expr->height, operand->height + 1);
    expr->hasCall |= operand->hasCall;
  }
  if (expr->height > maxExpressionHeight)
    reporter.fatal(span, "an expression may chain " +
                             Twine(maxExpressionHeight) + " operators at most");
  return expr;
}

Expr *Checker::makeError(Span span) {
  return makeExpr(Expr::Error, &types.errorType, span, {});
}

Expr *Checker::makeError(Span span, const Twine &message,
                         ArrayRef<Reporter::Note> notes) {
  reporter.error(span, message, notes);
  return makeError(span);
}

Expr *Checker::makeLiteral(Span span, const Type &type, Constant value) {
  Expr *expr = makeExpr(Expr::Literal, &type, span, {});
  expr->value = value;
  return expr;
}

Expr *Checker::makeString(Span span, std::string bytes) {
  auto extent = static_cast<int64_t>(bytes.size() + 1);
  Expr *expr = makeExpr(
      Expr::String, types.getArray(&types.charType, extent, false), span, {});
  expr->text = program.strings.emplace_back(std::move(bytes));
  return expr;
}

void Checker::takeConstantPart(Expr &part, int64_t index) {
  const Initializer *whole = part.operands.front()->contents;
  if (!whole)
    return;
  auto found = whole->parts.find(index);
  const Initializer *given =
      found == whole->parts.end() ? &allZero : found->second;
  if (part.type->isScalar())
    part.value = given->value ? given->value->value : Constant();
  else if (!given->value)
    part.contents = given;
}

static llvm::SmallVector<Reporter::Note, 1> noteDeclaration(Expr *expr) {
  if (const Variable *variable = expr->getRoot()->variable)
    return {{variable->span, quote(variable->name) + " is declared here as " +
                                 variable->type->str()}};
  return {};
}

Expr *Checker::makeSubscript(Expr *array, Expr *index, Span closingBracket) {
  Span span = array->span.to(closingBracket);
  index = useOperand(index, /*allowsTensor=*/false);
  if (array->isError() || index->isError())
    return makeError(span);
  if (!array->type->isArray())
    return makeError(span,
                     quote(array->span.getText()) + " has type " +
                         array->type->str() + ", and takes no subscript",
                     noteDeclaration(array));
  if (!index->type->isInteger())
    return makeError(index->span, "a subscript must be an int, not a float");
  if (array->kind == Expr::String)
    reporter.require(Standard::Extended, array->span, "a string as a value");
  checkNoTests(index);

  Expr *expr =
      makeExpr(Expr::Subscript, array->type->element, span, {array, index});
  if (!index->value)
    return expr;
  int64_t position = index->value->asInt();
  if (position >= 0 && position < array->type->extent)
    takeConstantPart(*expr, position);
  else if (array->type->isComplete && function)
    reporter.warn(Warning::ArrayBounds, index->span,
                  "subscript " + Twine(position) + " is outside " +
                      array->type->str(),
                  noteDeclaration(array));
  return expr;
}

Expr *Checker::makeConvert(Expr *expr, const Type *type) {
  if (expr->type == type)
    return expr;
  // A tensor is made in steps: first its element type, and then its shape.
  if (type->isArray() && !expr->type->isArray())
    expr = makeConvert(expr, type->getLeaf());
  Expr *result = makeExpr(Expr::Convert, type, expr->span, expr);
  result->value = evaluate(*result);
  return result;
}

bool Checker::requireKnownShape(const Expr *tensor) {
  if (!tensor->type->isComplete)
    reporter.error(tensor->span,
                   "the first extent of " + quote(tensor->span.getText()) +
                       " is unknown, so it can only be indexed or passed on");
  return tensor->type->isComplete;
}

Expr *Checker::useOperand(Expr *expr, bool allowsTensor) {
  noteRead(expr);
  const Type *type = expr->type;
  if (type->kind == Type::Char)
    return makeConvert(expr, &types.intType);
  if (type->isScalar() || expr->isError())
    return expr;
  if (type->isTensor && allowsTensor)
    return requireKnownShape(expr) ? expr : makeError(expr->span);
  if (type->kind == Type::Void)
    return makeError(expr->span,
                     quote(expr->callee->name) + " returns no value",
                     {{expr->callee->span, "defined here"}});
  return makeError(expr->span,
                   "expected a number, but " + quote(expr->span.getText()) +
                       " has type " + type->str(),
                   noteDeclaration(expr));
}

void Checker::checkNoTests(const Expr *expr) {
  if (!reporter.is(Standard::SysY2022))
    return;
  if (expr->kind != Expr::Unary && expr->kind != Expr::Binary &&
      expr->kind != Expr::Convert)
    return;
  if (isTest(expr->op))
    return reporter.error(expr->span, "SysY 2022 allows " +
                                          quote(getSpelling(expr->op)) +
                                          " only in a condition");
  for (const Expr *operand : expr->operands)
    checkNoTests(operand);
}

Expr *Checker::convert(Expr *expr, const Type *type, const Twine &purpose,
                       ArrayRef<Reporter::Note> notes) {
  checkNoTests(expr);
  const Type *from = expr->type;
  if (from->isScalar() || from->isTensor || from->kind == Type::Void)
    expr = useOperand(expr, /*allowsTensor=*/true);
  if (expr->isError() || type->kind == Type::Error)
    return makeError(expr->span);
  if (from == type && type->isRecord())
    return expr;
  if ((from->isScalar() && (type->isScalar() || type->isTensor)) ||
      (from->isTensor && type->isTensor &&
       from->getShape() == type->getShape()))
    return makeConvert(expr, type);
  return makeError(expr->span,
                   purpose + ": expected " + type->str() +
                       ", but this has type " + from->str(),
                   notes);
}

Expr *Checker::makeUnary(Operator op, Span sign, Expr *operand) {
  Span span = sign.to(operand->span);
  operand = useOperand(operand, /*allowsTensor=*/op != Operator::Not);
  if (operand->isError())
    return makeError(span);
  Expr *expr = makeExpr(
      Expr::Unary, isTest(op) ? &types.intType : operand->type, span, operand);
  expr->op = op;
  expr->value = evaluate(*expr);
  return expr;
}

/// The type that an arithmetic operator or a comparison works in; null after
/// an error.
const Type *Checker::getResultType(Operator op, Span span, Expr *lhs,
                                   Expr *rhs) {
  bool isFloat = lhs->type->getLeaf()->kind == Type::Float ||
                 rhs->type->getLeaf()->kind == Type::Float;
  const Type *leaf = isFloat ? &types.floatType : &types.intType;
  auto left = lhs->type->getShape();
  auto right = rhs->type->getShape();
  const char *problem = "needs tensors of the same shape";
  if (op == Operator::Remainder && isFloat) {
    problem = "takes ints only";
  } else if (op != Operator::Matmul) {
    if (left.empty() || right.empty() || left == right)
      return types.getTensor(left.empty() ? right : left, leaf);
  } else if (left.size() != 2 || right.size() != 2) {
    problem = "takes tensors of rank 2";
  } else if (left[1] != right[0]) {
    problem = "needs as many columns on the left as rows on the right";
  } else {
    const Type *product =
        makeArray(types.getTensor(right[1], leaf), left[0], true, span);
    return product->isArray() ? product : nullptr;
  }
  reporter.error(span, quote(getSpelling(op)) + " " + problem + ", but got " +
                           lhs->type->str() + " and " + rhs->type->str());
  return nullptr;
}

Expr *Checker::makeBinary(Operator op, Span sign, Expr *lhs, Expr *rhs) {
  Span span = lhs->span.to(rhs->span).withCaret(sign);
  lhs = useOperand(lhs, /*allowsTensor=*/!isTest(op));
  rhs = useOperand(rhs, /*allowsTensor=*/!isTest(op));
  if (lhs->isError() || rhs->isError())
    return makeError(span);

  const Type *type = &types.intType;
  if (op != Operator::And && op != Operator::Or) {
    type = getResultType(op, span, lhs, rhs);
    if (!type)
      return makeError(span);
    if ((op == Operator::Divide || op == Operator::Remainder) && function &&
        type->getLeaf()->isInteger() && rhs->value && rhs->value->asInt() == 0)
      reporter.warn(Warning::DivisionByZero, span,
                    "division by zero is undefined");
    for (Expr **operand : {&lhs, &rhs})
      *operand = makeConvert(
          *operand,
          op == Operator::Matmul
              ? types.getTensor((*operand)->type->getShape(), type->getLeaf())
              : type);
  }
  Expr *expr = makeExpr(Expr::Binary, isTest(op) ? &types.intType : type, span,
                        {lhs, rhs});
  expr->op = op;
  expr->value = evaluate(*expr);
  return expr;
}

/// The innermost part of `expr` that keeps it from being constant, and why.
static std::pair<const Expr *, std::string> findObstacle(const Expr *expr) {
  while (expr->kind != Expr::Call) {
    const auto *variable =
        llvm::find_if(expr->operands, [](const Expr *operand) {
          return !operand->value && !operand->contents;
        });
    if (variable == expr->operands.end())
      break;
    expr = *variable;
  }
  std::string text = quote(expr->span.getText());
  switch (expr->kind) {
  case Expr::Call:
    return {expr, text + " is a call"};
  case Expr::Subscript:
    return {expr, text + " is outside " + expr->operands.front()->type->str()};
  case Expr::Binary:
    return {expr, text + " divides by zero or overflows"};
  default:
    return {expr, text + " is not one"};
  }
}

bool Checker::requireConstant(Expr *expr, const Twine &what) {
  if (expr->value || expr->isError())
    return expr->value.has_value();
  auto [obstacle, reason] = findObstacle(expr);
  llvm::SmallVector<Reporter::Note, 1> notes;
  if (obstacle->variable)
    notes.push_back({obstacle->variable->span, "declared here"});
  reporter.error(obstacle->span, what + " must be a constant, but " + reason,
                 notes);
  return false;
}

std::optional<int32_t> Checker::requireInteger(Expr *expr, const Twine &what) {
  expr = useOperand(expr, /*allowsTensor=*/false);
  checkNoTests(expr);
  if (expr->type->kind == Type::Float)
    reporter.error(expr->span, what + " must be an int, not a float");
  else if (requireConstant(expr, what) && expr->value)
    return expr->value->asInt();
  return std::nullopt;
}
