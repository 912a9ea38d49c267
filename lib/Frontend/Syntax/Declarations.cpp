// Parses declarations, records, initialisers and functions.

#include "Parser.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::StringRef;

bool Parser::atDeclaration() {
  adoptExtensionKeyword();
  if (!at(TokenKind::Name))
    return !isLost && peek().isSpecifier();
  // Two names in a row can only be a declaration with an unknown type.
  return checker.findTypedef(peek().text) ||
         (!checker.isDeclared(peek().text) && peek().text != "do" &&
          peek().text != "goto" &&
          (peek(1).is(TokenKind::Name) || peek(1).isSpecifier()));
}

/// Null if no type stands here. A name is a type only while there is no other.
const Type *Parser::parseTypeSpecifier(Specifiers &specifiers) {
  const TypeTable &types = checker.types;
  for (auto [kind, type] : {std::pair(TokenKind::Int, &types.intType),
                            std::pair(TokenKind::Float, &types.floatType),
                            std::pair(TokenKind::Char, &types.charType),
                            std::pair(TokenKind::Void, &types.voidType)})
    if (takeIf(kind))
      return type;
  if (at(TokenKind::Struct) || at(TokenKind::Union))
    return parseRecord();
  if (!at(TokenKind::Name) || (specifiers.type && !peek(1).is(TokenKind::Name)))
    return nullptr;
  if (std::optional<Binding> binding = checker.findTypedef(peek().text);
      binding && !specifiers.type) {
    take();
    specifiers.isConst |= binding->isConst;
    return binding->type;
  }
  if ((specifiers.type && specifiers.type->kind != Type::Error) ||
      (!peek(1).is(TokenKind::Name) && !peek(1).isSpecifier()))
    return nullptr;
  StringRef name = take().text;
  if (!specifiers.type)
    reporter.error(name, "SysY has no type " + quote(name));
  return &types.errorType;
}

// Specifiers are gathered in any order, and resolved to a type at the end.
Specifiers Parser::parseSpecifiers() {
  Specifiers specifiers;
  Span first = peek().getSpan();
  while (true) {
    if (!specifiers.type)
      adoptExtensionKeyword();
    Span here = peek().getSpan();
    if (takeIf(TokenKind::Const)) {
      if (specifiers.type)
        reporter.require(Standard::Extended, here, "'const' after the type");
      specifiers.isConst = true;
    } else if (at(TokenKind::Static) || at(TokenKind::Typedef)) {
      if (specifiers.isStatic || specifiers.isTypedef)
        reporter.error(here, "a declaration has one storage class at most");
      (take().is(TokenKind::Static) ? specifiers.isStatic
                                    : specifiers.isTypedef) = true;
    } else if (takeIf(TokenKind::Tensor)) {
      specifiers.isTensor = true;
    } else if (const Type *type = parseTypeSpecifier(specifiers)) {
      if (!specifiers.type)
        specifiers.type = type;
      else if (specifiers.type->kind != Type::Error)
        reporter.error(here, "this declaration already has the type " +
                                 specifiers.type->str() +
                                 "; is a ';' missing?");
    } else {
      break;
    }
  }
  specifiers.span = first.to(previous);
  if (!specifiers.type) {
    expected("a type");
    specifiers.type = &checker.types.errorType;
  } else if (specifiers.isTensor && specifiers.type->kind != Type::Int &&
             specifiers.type->kind != Type::Float) {
    reporter.error(specifiers.span, "a tensor holds ints or floats");
    specifiers.type = &checker.types.errorType;
  }
  return specifiers;
}

const Type *Parser::parseRecord() {
  Nesting nesting(*this);
  Token keyword = take();
  Type::Kind kind = keyword.is(TokenKind::Union) ? Type::Union : Type::Struct;
  StringRef tag = at(TokenKind::LeftBrace) ? "" : expectName();
  if (isLost)
    return &checker.types.errorType;
  if (!at(TokenKind::LeftBrace))
    return checker.findRecord(kind, keyword.getSpan(), tag,
                              /*declaresHere=*/at(TokenKind::Semicolon));

  Span opening = take().getSpan();
  Type *record = checker.beginRecord(kind, keyword.getSpan(), tag);
  while (!atEndOfBlock()) {
    parseMembers(*record);
    recover();
  }
  expect(TokenKind::RightBrace, opening);
  checker.finishRecord(*record);
  return record;
}

void Parser::parseMembers(Type &record) {
  Specifiers specifiers = parseSpecifiers();
  do {
    Declarator declarator;
    if (!at(TokenKind::Colon))
      declarator = parseDeclarator();
    Expr *width = takeIf(TokenKind::Colon) ? parseExpression() : nullptr;
    if (!isLost)
      checker.addMember(record, specifiers, declarator, width);
  } while (takeIf(TokenKind::Comma));
  expect(TokenKind::Semicolon);
}

Declarator Parser::parseDeclarator() {
  Declarator declarator;
  declarator.name = expectName();
  while (at(TokenKind::LeftBracket)) {
    Span opening = take().getSpan();
    Expr *extent = at(TokenKind::RightBracket) ? nullptr : parseExpression();
    expect(TokenKind::RightBracket, opening);
    declarator.extents.emplace_back(extent, opening.to(previous));
  }
  return declarator;
}

void Parser::parseDesignators(InitializerSyntax &item) {
  while (at(TokenKind::Dot) || at(TokenKind::LeftBracket)) {
    Token opening = take();
    reporter.require(Standard::Extended, opening.getSpan(), "a designator");
    auto &designator = item.designators.emplace_back();
    if (opening.is(TokenKind::Dot)) {
      designator.member = expectName();
    } else {
      designator.index = parseExpression();
      expect(TokenKind::RightBracket, opening.getSpan());
    }
    designator.span = opening.getSpan().to(previous);
  }
  if (!item.designators.empty())
    expect(TokenKind::Assign);
}

InitializerSyntax Parser::parseInitializer() {
  Nesting nesting(*this);
  InitializerSyntax syntax;
  if (openLists > 0)
    parseDesignators(syntax);
  if (!at(TokenKind::LeftBrace)) {
    syntax.value = parseExpression();
    syntax.span = syntax.value->span;
    return syntax;
  }

  Span opening = take().getSpan();
  ++openLists;
  while (!at(TokenKind::RightBrace)) {
    syntax.items.push_back(parseInitializer());
    if (!takeIf(TokenKind::Comma))
      break;
    if (at(TokenKind::RightBrace) && reporter.is(Standard::SysY2022))
      reporter.error(previous, "SysY 2022 allows no ',' at the end of a list");
  }
  expect(TokenKind::RightBrace, opening);
  openLists -= isLost ? 0 : 1;
  syntax.span = opening.to(previous);
  return syntax;
}

void Parser::parseFunction(const Specifiers &specifiers) {
  StringRef name = take().text;
  Span opening = take().getSpan();
  checker.beginFunction(specifiers, name);
  if (at(TokenKind::Void) && peek(1).is(TokenKind::RightParen)) {
    if (reporter.is(Standard::SysY2022))
      reporter.error(peek().getSpan(), "SysY 2022 writes '()' for '(void)'");
    take();
  } else if (!at(TokenKind::RightParen)) {
    do {
      Specifiers parameter = parseSpecifiers();
      Declarator declarator = parseDeclarator();
      if (!isLost)
        checker.declareParameter(parameter, declarator);
    } while (takeIf(TokenKind::Comma));
  }
  expect(TokenKind::RightParen, opening);

  if (at(TokenKind::LeftBrace)) {
    Stmt *body = parseBlock();
    return checker.finishFunction(body, previous);
  }
  if (at(TokenKind::Semicolon))
    fail(name, "SysY has no prototypes; define " + quote(name) +
                   " above its first call");
  expected("'{'");
  checker.abandonFunction();
  checker.poison(name);
}

/// `statements` is null outside a function.
void Parser::parseDeclaration(std::vector<Stmt *> *statements) {
  Specifiers specifiers = parseSpecifiers();
  if (at(TokenKind::Name) && peek(1).is(TokenKind::LeftParen)) {
    if (!statements)
      return parseFunction(specifiers);
    return fail(peek().getSpan(), "a function cannot be declared inside "
                                  "another; is a '}' missing above?");
  }
  if (specifiers.type->isRecord() && takeIf(TokenKind::Semicolon))
    return;

  do {
    Declarator declarator = parseDeclarator();
    if (isLost)
      return checker.poison(declarator.name);
    if (specifiers.isTypedef) {
      checker.declareTypedef(specifiers, declarator);
      continue;
    }
    Variable *variable = checker.declareVariable(specifiers, declarator);
    std::optional<InitializerSyntax> initializer;
    if (takeIf(TokenKind::Assign))
      initializer = parseInitializer();
    if (isLost)
      variable->type = &checker.types.errorType;
    Stmt *stmt = checker.finishVariable(*variable,
                                        initializer ? &*initializer : nullptr);
    if (statements)
      statements->push_back(stmt);
  } while (takeIf(TokenKind::Comma));
  expect(TokenKind::Semicolon);
}
