// Parses statements.

#include "Parser.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

/// The caller opens the scope, as a function's body shares its parameters'.
Stmt *Parser::parseBlock() {
  Span opening = take().getSpan();
  std::vector<Stmt *> statements;
  while (!atEndOfBlock()) {
    if (atDeclaration())
      parseDeclaration(&statements);
    else
      statements.push_back(parseStatement());
    recover();
  }
  expect(TokenKind::RightBrace, opening);
  return checker.makeBlock(opening.to(previous), std::move(statements));
}

Stmt *Parser::parseSimpleStatement() {
  Expr *expr = parseExpression();
  if (!at(TokenKind::Assign))
    return checker.makeEvaluate(expr);
  Span sign = take().getSpan();
  Expr *value = parseExpression();
  if (at(TokenKind::Assign))
    fail(peek().getSpan(),
         "an assignment is a statement in SysY, and has no value");
  return checker.makeAssign(expr, sign, value);
}

/// A clause of a `for`.
Stmt *Parser::parseSimpleStatements(TokenKind end) {
  Span span = peek().getSpan();
  std::vector<Stmt *> statements;
  if (!at(end))
    do
      statements.push_back(parseSimpleStatement());
    while (takeIf(TokenKind::Comma));
  expect(end);
  return checker.makeBlock(span, std::move(statements));
}

Stmt *Parser::parseSubstatement() {
  if (atDeclaration())
    fail(peek().getSpan(), "a declaration cannot stand here without braces");
  return parseStatement();
}

Expr *Parser::parseCondition() {
  expect(TokenKind::LeftParen);
  Span opening = previous;
  Expr *condition = checker.makeCondition(parseExpression());
  expect(TokenKind::RightParen, opening);
  return condition;
}

Stmt *Parser::parseIf() {
  Span keyword = take().getSpan();
  Expr *condition = parseCondition();
  Stmt *thenArm = parseSubstatement();
  recover();
  Stmt *elseArm = takeIf(TokenKind::Else) ? parseSubstatement() : nullptr;
  return checker.makeIf(keyword, condition, thenArm, elseArm);
}

Stmt *Parser::parseWhile() {
  Span keyword = take().getSpan();
  checker.beginLoop();
  Expr *condition = parseCondition();
  return checker.finishLoop(keyword, condition, parseSubstatement(), nullptr);
}

Stmt *Parser::parseFor() {
  Span keyword = take().getSpan();
  expect(TokenKind::LeftParen);
  checker.enterScope();
  std::vector<Stmt *> statements;
  if (atDeclaration())
    parseDeclaration(&statements);
  else
    statements.push_back(parseSimpleStatements(TokenKind::Semicolon));

  checker.beginLoop();
  Expr *condition = at(TokenKind::Semicolon)
                        ? checker.makeLiteral(keyword, checker.types.intType,
                                              Constant::ofInt(1))
                        : checker.makeCondition(parseExpression());
  expect(TokenKind::Semicolon);
  Stmt *step = parseSimpleStatements(TokenKind::RightParen);
  // The header holds semicolons, at which recovery would stop too early.
  while (isLost && !atEndOfBlock() && !peek().is(TokenKind::LeftBrace))
    isLost = !take().is(TokenKind::RightParen);
  statements.push_back(
      checker.finishLoop(keyword, condition, parseSubstatement(), step));
  checker.leaveScope();
  return checker.makeBlock(keyword, std::move(statements));
}

Stmt *Parser::parseStatement() {
  Nesting nesting(*this);
  Span first = peek().getSpan();
  if (at(TokenKind::If))
    return parseIf();
  if (at(TokenKind::While))
    return parseWhile();
  if (at(TokenKind::For))
    return parseFor();
  if (at(TokenKind::LeftBrace)) {
    checker.enterScope();
    Stmt *block = parseBlock();
    checker.leaveScope();
    return block;
  }

  llvm::StringRef word = first.getText();
  if (at(TokenKind::Else))
    fail(first, "this 'else' follows no 'if'; are braces missing?");
  else if (llvm::is_contained({"do", "goto", "switch"}, word) &&
           !checker.isDeclared(word))
    fail(first, "SysY has no " + quote(word) + " statement");

  Stmt *stmt = nullptr;
  if (isLost || at(TokenKind::Semicolon))
    stmt = checker.makeBlock(first, {});
  else if (takeIf(TokenKind::Break))
    stmt = checker.makeLoopExit(Stmt::Break, first);
  else if (takeIf(TokenKind::Continue))
    stmt = checker.makeLoopExit(Stmt::Continue, first);
  else if (takeIf(TokenKind::Return))
    stmt = checker.makeReturn(
        first, at(TokenKind::Semicolon) ? nullptr : parseExpression());
  else
    stmt = parseSimpleStatement();
  expect(TokenKind::Semicolon);
  return stmt;
}
