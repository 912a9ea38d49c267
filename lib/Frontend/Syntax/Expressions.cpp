// Parses expressions. A chain of operators is a loop, and not a recursion.

#include "Parser.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::StringRef;

/// Zero if `token` is no binary operator.
static unsigned getPrecedence(const Token &token) {
  // In the order of Operator.
  static constexpr std::array<uint8_t, 14> precedences = {5, 5, 6, 6, 6, 6, 4,
                                                          4, 4, 4, 3, 3, 2, 1};
  return token.is(TokenKind::Operator)
             ? precedences[llvm::to_underlying(token.op)]
             : 0;
}

static bool isSign(const Token &token) {
  return token.is(Operator::Add) || token.is(Operator::Subtract);
}

static bool startsOperand(const Token &token) {
  return (token.kind >= TokenKind::Name && token.kind <= TokenKind::String) ||
         token.is(TokenKind::LeftParen) || token.is(TokenKind::Not) ||
         isSign(token);
}

Expr *Parser::parseExpression(unsigned minPrecedence) {
  Expr *lhs = parseUnary();
  while (!isLost && getPrecedence(peek()) >= minPrecedence) {
    Token sign = take();
    if (isSign(sign) && peek().is(sign.op) && !startsOperand(peek(1)) &&
        peek().text.begin() == sign.text.end()) {
      Span both = sign.getSpan().to(peek().getSpan());
      fail(both, "SysY has no " + quote(both.getText()) + "; write 'x = x " +
                     sign.text + " 1'");
    }
    if (sign.is(Operator::Matmul))
      reporter.require(Standard::SysY2026, sign.getSpan(), "'@'");
    lhs = checker.makeBinary(sign.op, sign.getSpan(), lhs,
                             parseExpression(getPrecedence(sign) + 1));
  }
  return lhs;
}

Expr *Parser::parseUnary() {
  llvm::SmallVector<Token, 2> signs;
  while (!isLost && (isSign(peek()) || at(TokenKind::Not)))
    signs.push_back(take());
  Expr *expr = parsePostfix();
  for (const Token &sign : llvm::reverse(signs)) {
    Operator op = Operator::Not;
    if (isSign(sign))
      op = sign.is(Operator::Add) ? Operator::Plus : Operator::Negate;
    expr = checker.makeUnary(op, sign.getSpan(), expr);
  }
  return expr;
}

Expr *Parser::parsePostfix() {
  Nesting nesting(*this);
  Expr *expr = parseAtom();
  while (at(TokenKind::LeftBracket) || at(TokenKind::Dot)) {
    Token opening = take();
    if (opening.is(TokenKind::Dot)) {
      reporter.require(Standard::Extended, opening.getSpan(),
                       "a member access");
      StringRef name = expectName();
      expr = isLost || !reporter.is(Standard::Extended)
                 ? checker.makeError(expr->span)
                 : checker.makeSelect(expr, name);
      continue;
    }
    Expr *index = parseExpression();
    expect(TokenKind::RightBracket, opening.getSpan());
    expr = isLost ? checker.makeError(expr->span)
                  : checker.makeSubscript(expr, index, previous);
  }
  return expr;
}

Expr *Parser::parseCall(StringRef name) {
  Span opening = take().getSpan();
  llvm::SmallVector<Expr *> arguments;
  if (!at(TokenKind::RightParen))
    do
      arguments.push_back(parseExpression());
    while (takeIf(TokenKind::Comma));
  expect(TokenKind::RightParen, opening);
  if (isLost || lexer.isMacro(name))
    return checker.makeError(name);
  return checker.makeCall(name, arguments, previous);
}

Expr *Parser::parseString() {
  Span first = peek().getSpan();
  std::string bytes;
  while (at(TokenKind::String))
    bytes += unescape(take().text, reporter);
  return checker.makeString(first.to(previous), std::move(bytes));
}

Expr *Parser::parseAtom() {
  Token token = peek();
  Span span = token.getSpan();
  if (at(TokenKind::String))
    return parseString();
  if (takeIf(TokenKind::Real))
    return checker.makeLiteral(span, checker.types.floatType, token.value);
  if (at(TokenKind::Character))
    reporter.require(Standard::Extended, span, "a character literal");
  if (takeIf(TokenKind::Integer) || takeIf(TokenKind::Character))
    return checker.makeLiteral(span, checker.types.intType, token.value);
  if (takeIf(TokenKind::Name)) {
    if (at(TokenKind::LeftParen))
      return parseCall(token.text);
    return lexer.isMacro(token.text) ? checker.makeError(span)
                                     : checker.makeName(token.text);
  }
  if (takeIf(TokenKind::LeftParen)) {
    if (peek().isSpecifier() || checker.findTypedef(peek().text))
      fail(span.to(peek().getSpan()),
           "SysY has no casts; an assignment converts by itself");
    Expr *inner = parseExpression();
    expect(TokenKind::RightParen, span);
    inner->span = {span.begin, std::max(previous.end, inner->span.end),
                   inner->span.caret};
    return inner;
  }
  if (token.is(Operator::Multiply))
    fail(span, "expected an expression; SysY has no pointers");
  expected("an expression");
  return checker.makeError(span);
}
