// Splits source text into tokens.

#ifndef SYSY_FRONTEND_SYNTAX_LEXER_H
#define SYSY_FRONTEND_SYNTAX_LEXER_H

#include "../AST.h"

namespace mlir::sysy::ast {

enum class TokenKind : uint8_t {
  End,
  /// Already reported.
  Invalid,
  /// An operator of C that SysY lacks.
  Foreign,
  Name,
  Integer,
  Real,
  Character,
  String,

  Break,
  Continue,
  Else,
  If,
  Return,
  While,
  For,
  // The specifiers of declarations, from first to last.
  Const,
  Float,
  Int,
  Void,
  Char,
  Static,
  Struct,
  Typedef,
  Union,
  Tensor,

  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Comma,
  Semicolon,
  Colon,
  Dot,
  Assign,
  Not,
  /// A binary operator, which may also be a sign.
  Operator,
};

struct Token {
  bool is(TokenKind other) const { return kind == other; }
  bool is(Operator other) const {
    return is(TokenKind::Operator) && op == other;
  }
  bool isSpecifier() const {
    return kind >= TokenKind::Const && kind <= TokenKind::Tensor;
  }
  Span getSpan() const { return text; }

  TokenKind kind = TokenKind::End;
  StringRef text;
  Operator op = Operator::Plus;
  Constant value = {};
};

struct Keyword {
  TokenKind kind;
  /// The only language that reserves it, if not all do.
  std::optional<Standard> standard = std::nullopt;
};

std::optional<Keyword> findKeyword(StringRef name);
StringRef getSpelling(TokenKind punctuation);

/// The bytes that a string or character token stands for.
std::string unescape(StringRef token, Reporter &reporter);

class Lexer {
public:
  Lexer(StringRef text, Reporter &reporter);

  Token next();
  /// Whether a refused `#define` named this, so that its uses are no news.
  bool isMacro(StringRef name) const { return macros.contains(name); }

private:
  void skipBlanks();
  void skipDirective();
  StringRef take(size_t length);
  Token lexName();
  Token lexNumber();
  Token lexQuoted();
  Token lexUnknown();
  Token refuse(StringRef text, const Twine &message);

  StringRef rest;
  Reporter &reporter;
  llvm::StringSet<> macros;
};

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_SYNTAX_LEXER_H
