// A recursive-descent parser that hands each construct to the checker.

#ifndef SYSY_FRONTEND_SYNTAX_PARSER_H
#define SYSY_FRONTEND_SYNTAX_PARSER_H

#include "../Check/Checker.h"
#include "Lexer.h"

namespace mlir::sysy::ast {

/// After a syntax error the parser is "lost": it reports nothing and takes no
/// token until the statement or declaration that it is in calls recover().
class Parser {
public:
  Parser(StringRef text, Checker &checker);

  void parseProgram();

private:
  /// Counts one level of nesting while it lives.
  class Nesting {
  public:
    explicit Nesting(Parser &parser);
    ~Nesting() { --parser.depth; }

  private:
    Parser &parser;
  };

  // Parser.cpp
  Token &peek(size_t distance = 0);
  bool at(TokenKind kind) { return !isLost && peek().is(kind); }
  bool atEndOfBlock();
  Token take();
  bool takeIf(TokenKind kind);
  void expect(TokenKind kind, std::optional<Span> opening = std::nullopt);
  StringRef expectName();
  void expected(const Twine &what, ArrayRef<Reporter::Note> notes = {});
  void fail(Span span, const Twine &message,
            ArrayRef<Reporter::Note> notes = {});
  void recover();
  void adoptExtensionKeyword();

  // Declarations.cpp
  bool atDeclaration();
  void parseDeclaration(std::vector<Stmt *> *statements);
  Specifiers parseSpecifiers();
  const Type *parseTypeSpecifier(Specifiers &specifiers);
  const Type *parseRecord();
  void parseMembers(Type &record);
  Declarator parseDeclarator();
  InitializerSyntax parseInitializer();
  void parseDesignators(InitializerSyntax &item);
  void parseFunction(const Specifiers &specifiers);

  // Statements.cpp
  Stmt *parseBlock();
  Stmt *parseStatement();
  Stmt *parseSubstatement();
  Stmt *parseSimpleStatement();
  Stmt *parseSimpleStatements(TokenKind end);
  Expr *parseCondition();
  Stmt *parseIf();
  Stmt *parseWhile();
  Stmt *parseFor();

  // Expressions.cpp
  Expr *parseExpression(unsigned minPrecedence = 1);
  Expr *parseUnary();
  Expr *parsePostfix();
  Expr *parseAtom();
  Expr *parseCall(StringRef name);
  Expr *parseString();

  Checker &checker;
  Reporter &reporter;
  Lexer lexer;
  std::deque<Token> ahead;
  Span previous;
  /// Initialiser braces that are open, which recovery must skip too.
  unsigned openLists = 0;
  unsigned depth = 0;
  bool isLost = false;
};

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_SYNTAX_PARSER_H
