// The parser's view of the tokens, its errors, and its recovery.

#include "Parser.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::ArrayRef;
using llvm::StringRef;
using llvm::Twine;

Parser::Parser(StringRef text, Checker &checker)
    : checker(checker), reporter(checker.reporter), lexer(text, reporter),
      previous(text.take_front(0)) {}

Parser::Nesting::Nesting(Parser &parser) : parser(parser) {
  if (++parser.depth <= maxNesting)
    return;
  parser.reporter.fatal(parser.peek().getSpan(), "constructs may nest " +
                                                     Twine(maxNesting) +
                                                     " levels deep at most");
  parser.isLost = true;
}

Token &Parser::peek(size_t distance) {
  while (ahead.size() <= distance)
    ahead.push_back(lexer.next());
  return ahead[distance];
}

bool Parser::atEndOfBlock() {
  return peek().is(TokenKind::RightBrace) || peek().is(TokenKind::End);
}

Token Parser::take() {
  Token token = peek();
  ahead.pop_front();
  previous = token.getSpan();
  return token;
}

bool Parser::takeIf(TokenKind kind) {
  if (!at(kind))
    return false;
  take();
  return true;
}

void Parser::fail(Span span, const Twine &message,
                  ArrayRef<Reporter::Note> notes) {
  if (!isLost)
    reporter.error(span, message, notes);
  isLost = true;
}

static std::string explainForeign(StringRef symbol) {
  std::string lack = "SysY has no " + quote(symbol);
  if (symbol.ends_with("=") && StringRef("+-*/%").contains(symbol.front()))
    return lack + "; write 'x = x " + symbol.front() + " y'";
  if (symbol == "?")
    return "SysY has no '?:'; use an 'if'";
  if (symbol == "&")
    return lack + ": no pointers, and no bit operators";
  return lack + (symbol == "->" ? ": no pointers" : ": no bit operators");
}

void Parser::expected(const Twine &what, ArrayRef<Reporter::Note> notes) {
  const Token &token = peek();
  if (token.is(TokenKind::Invalid))
    isLost = true;
  else if (token.is(TokenKind::Foreign))
    fail(token.getSpan(), explainForeign(token.text));
  else if (token.is(TokenKind::End))
    fail(previous.getText().take_back(0),
         "expected " + what + " before the end of the file", notes);
  else
    fail(token.getSpan(), "expected " + what + " before " + quote(token.text),
         notes);
}

void Parser::expect(TokenKind kind, std::optional<Span> opening) {
  if (takeIf(kind) || isLost)
    return;
  StringRef gap(previous.end, peek().text.begin() - previous.end);
  if (kind == TokenKind::Semicolon && !at(TokenKind::Foreign) &&
      !at(TokenKind::Invalid) &&
      (gap.find_first_of("\r\n") != StringRef::npos || atEndOfBlock())) {
    // It was surely meant to be there, so carry on as if it were.
    reporter.error(gap.take_front(0),
                   "expected ';' at the end of the statement");
  } else if (at(TokenKind::Assign) && opening) {
    fail(peek().getSpan(),
         "an assignment is a statement in SysY, and has no value");
  } else if (opening) {
    expected(quote(getSpelling(kind)),
             {{*opening, "to match this " + quote(opening->getText())}});
  } else {
    expected(quote(getSpelling(kind)));
  }
}

StringRef Parser::expectName() {
  if (at(TokenKind::Name))
    return take().text;
  if (peek().is(Operator::Multiply))
    fail(peek().getSpan(), "SysY has no pointers; use an array");
  expected("a name");
  return peek().text.take_front(0);
}

/// Skips to the end of the statement or declaration with the error.
void Parser::recover() {
  if (!std::exchange(isLost, false))
    return;
  unsigned lists = std::exchange(openLists, 0);
  for (unsigned blocks = 0; !at(TokenKind::End);) {
    if (at(TokenKind::RightBrace) && lists + blocks == 0)
      return;
    Token token = take();
    if (token.is(TokenKind::Semicolon) && blocks == 0)
      return;
    if (token.is(TokenKind::LeftBrace))
      ++(lists > 0 ? lists : blocks);
    if (token.is(TokenKind::RightBrace) &&
        --(lists > 0 ? lists : blocks) == 0 && !at(TokenKind::Semicolon) &&
        !at(TokenKind::Comma) && !at(TokenKind::Else))
      return;
    // What was being declared is no news later on.
    if (token.is(TokenKind::Name) && !checker.isDeclared(token.text))
      checker.poison(token.text);
  }
}

/// Reads a name as the keyword that another -std makes it, if it cannot be
/// meant as a name. That names the flag, and spares a cascade of errors.
void Parser::adoptExtensionKeyword() {
  if (!at(TokenKind::Name))
    return;
  std::optional<Keyword> keyword = findKeyword(peek().text);
  if (!keyword || !keyword->standard || checker.isDeclared(peek().text))
    return;
  const Token &next = peek(1);
  bool fits = keyword->kind == TokenKind::For
                  ? next.is(TokenKind::LeftParen)
                  : next.is(TokenKind::Name) || next.isSpecifier() ||
                        next.is(TokenKind::LeftBrace);
  if (!fits)
    return;
  reporter.require(*keyword->standard, peek().getSpan(), quote(peek().text));
  peek().kind = keyword->kind;
}

void Parser::parseProgram() {
  while (!at(TokenKind::End)) {
    if (atDeclaration()) {
      parseDeclaration(nullptr);
    } else if (at(TokenKind::RightBrace) || at(TokenKind::Semicolon)) {
      Token stray = take();
      if (stray.is(TokenKind::RightBrace) ? reporter.getNumErrors() == 0
                                          : !reporter.is(Standard::Extended))
        reporter.error(stray.getSpan(),
                       "stray " + quote(stray.text) + " outside a function");
    } else {
      expected("a declaration or a function");
    }
    recover();
  }
  checker.finishProgram(previous.getText().take_back(0));
}
