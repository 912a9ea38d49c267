// Splits source text into tokens, and names the cause of stray characters.

#include "Lexer.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::ast;

std::optional<Keyword> ast::findKeyword(StringRef name) {
  return StringSwitch<std::optional<Keyword>>(name)
      .Case("break", Keyword{TokenKind::Break})
      .Case("const", Keyword{TokenKind::Const})
      .Case("continue", Keyword{TokenKind::Continue})
      .Case("else", Keyword{TokenKind::Else})
      .Case("float", Keyword{TokenKind::Float})
      .Case("if", Keyword{TokenKind::If})
      .Case("int", Keyword{TokenKind::Int})
      .Case("return", Keyword{TokenKind::Return})
      .Case("void", Keyword{TokenKind::Void})
      .Case("while", Keyword{TokenKind::While})
      .Case("char", Keyword{TokenKind::Char, Standard::Extended})
      .Case("for", Keyword{TokenKind::For, Standard::Extended})
      .Case("static", Keyword{TokenKind::Static, Standard::Extended})
      .Case("struct", Keyword{TokenKind::Struct, Standard::Extended})
      .Case("typedef", Keyword{TokenKind::Typedef, Standard::Extended})
      .Case("union", Keyword{TokenKind::Union, Standard::Extended})
      .Case("tensor", Keyword{TokenKind::Tensor, Standard::SysY2026})
      .Default(std::nullopt);
}

/// In the order of TokenKind, from LeftParen on.
static constexpr StringLiteral punctuators = "()[]{},;:.=!";

StringRef ast::getSpelling(TokenKind punctuation) {
  return punctuators.substr(llvm::to_underlying(punctuation) -
                                llvm::to_underlying(TokenKind::LeftParen),
                            1);
}

/// The longest operator or punctuator at the start of `text`. There is no
/// `++` or `--`, which are two signs.
static std::optional<Token> matchSymbol(StringRef text) {
  for (size_t length : {3, 2, 1}) {
    StringRef symbol = text.take_front(length);
    if (symbol.size() > 1 && !StringRef("=<>&|").contains(symbol[1]))
      continue;
    if (size_t i = punctuators.find(symbol);
        symbol.size() == 1 && i != StringRef::npos)
      return Token{
          static_cast<TokenKind>(llvm::to_underlying(TokenKind::LeftParen) + i),
          symbol};
    for (uint8_t i = 0; i <= llvm::to_underlying(Operator::Or); ++i)
      if (symbol == getSpelling(Operator{i}))
        return Token{TokenKind::Operator, symbol, Operator{i}};
    if (llvm::is_contained<StringRef>({"<<=", ">>=", "<<", ">>", "+=", "-=",
                                       "*=", "/=", "%=", "&=", "|=", "^=", "->",
                                       "&", "|", "^", "~", "?"},
                                      symbol))
      return Token{TokenKind::Foreign, symbol};
  }
  return std::nullopt;
}

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

Lexer::Lexer(StringRef text, Reporter &reporter)
    : rest(text), reporter(reporter) {
  bool hasWideStart = text.size() >= 4 && (text[0] == 0 || text[1] == 0);
  if (hasWideStart || llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    reporter.fatal(text.take_front(0),
                   "this file is UTF-16 or UTF-32; save it as UTF-8");
  // DOS editors mark the end of a file with Control-Z.
  rest.consume_back("\x1A");
}

StringRef Lexer::take(size_t length) {
  StringRef taken = rest.take_front(length);
  rest = rest.drop_front(taken.size());
  return taken;
}

Token Lexer::refuse(StringRef text, const Twine &message) {
  reporter.error(text, message);
  return {TokenKind::Invalid, text};
}

void Lexer::skipDirective() {
  StringRef line = take(rest.find_first_of("\r\n"));
  StringRef words = line.drop_front().ltrim();
  StringRef directive = words.take_while(isNameCharacter);
  StringRef argument = words.drop_front(directive.size()).ltrim();
  if (directive == "include" && (argument.consume_front("\"sylib.h\"") ||
                                 argument.consume_front("<sylib.h>"))) {
    // A comment may follow.
    rest = StringRef(argument.begin(), rest.end() - argument.begin());
    return;
  }
  StringRef advice;
  if (directive == "define") {
    macros.insert(argument.take_while(isNameCharacter));
    advice = "; use a constant or a function";
  } else if (directive == "include") {
    advice = "; the runtime's functions need no header";
  }
  reporter.error(line, "SysY has no preprocessor, so no '#" + directive + "'" +
                           advice);
}

void Lexer::skipBlanks() {
  while (true) {
    rest = rest.ltrim();
    if (rest.starts_with("//")) {
      take(rest.find_first_of("\r\n"));
    } else if (rest.starts_with("/*")) {
      size_t end = rest.find("*/", 2);
      if (end == StringRef::npos)
        return reporter.fatal(rest.take_front(2), "this comment never ends");
      take(end + 2);
    } else if (rest.starts_with("#")) {
      skipDirective();
    } else {
      return;
    }
  }
}

Token Lexer::lexName() {
  StringRef name = take(rest.find_if_not(isNameCharacter));
  std::optional<Keyword> keyword = findKeyword(name);
  bool isReserved =
      keyword && (!keyword->standard || reporter.is(*keyword->standard));
  return {isReserved ? keyword->kind : TokenKind::Name, name};
}

/// Takes all that C's preprocessor would call a number, but for the sign in
/// `0xe+1`.
static size_t measureNumber(StringRef text, char exponent) {
  size_t length = 0;
  while (length < text.size() &&
         (isNameCharacter(text[length]) || text[length] == '.' ||
          (llvm::is_contained({'+', '-'}, text[length]) &&
           llvm::toLower(text[length - 1]) == exponent)))
    ++length;
  return length;
}

Token Lexer::lexNumber() {
  bool isHex = rest.starts_with_insensitive("0x");
  char exponent = isHex ? 'p' : 'e';
  StringRef text = take(measureNumber(rest, exponent));
  Token token{TokenKind::Integer, text};

  if (text.contains('.') || text.contains_insensitive(exponent)) {
    StringRef number = text;
    if (!reporter.is(Standard::SysY2022))
      number.consume_back_insensitive("f");
    llvm::APFloat value(llvm::APFloat::IEEEsingle());
    if (!(llvm::isDigit(number.back()) || number.back() == '.') ||
        llvm::errorToBool(
            value.convertFromString(number, llvm::APFloat::rmNearestTiesToEven)
                .takeError()))
      return refuse(text, quote(text) + " is not a valid float");
    token.kind = TokenKind::Real;
    token.value = Constant::ofFloat(value.convertToFloat());
    return token;
  }

  unsigned radix = isHex ? 16 : 10;
  if (!isHex && text.starts_with("0"))
    radix = 8;
  StringRef digits = text.drop_front(isHex ? 2 : 0);
  if (digits.empty() || llvm::any_of(digits, [&](char c) {
        return llvm::hexDigitValue(c) >= radix;
      }))
    return refuse(text, quote(text) + " is not a valid " +
                            (radix == 8 ? "octal " : "") + "integer");
  uint32_t value = 0;
  if (digits.getAsInteger(radix, value))
    return refuse(text, quote(text) + " does not fit in 32 bits");
  token.value = Constant::ofInt(value);
  return token;
}

std::string ast::unescape(StringRef token, Reporter &reporter) {
  static constexpr StringLiteral letters = "abfnrtv\\'\"?";
  static constexpr StringLiteral meanings = "\a\b\f\n\r\t\v\\'\"?";
  std::string bytes;
  StringRef text = token.drop_front().drop_back();
  while (!text.empty()) {
    const char *begin = text.begin();
    bool isEscape = text.consume_front("\\");
    size_t letter = letters.find(text.front());
    if (!isEscape || letter != StringRef::npos) {
      bytes += isEscape ? meanings[letter] : text.front();
      text = text.drop_front();
      continue;
    }
    unsigned radix = text.consume_front("x") ? 16 : 8;
    StringRef digits =
        text.take_front(radix == 8 ? 3 : text.size()).take_while([&](char c) {
          return llvm::hexDigitValue(c) < radix;
        });
    uint8_t value = 0;
    if (digits.getAsInteger(radix, value))
      reporter.error(StringRef(begin, 2), "this escape sequence is not valid");
    bytes += static_cast<char>(value);
    text = text.drop_front(digits.size());
  }
  return bytes;
}

Token Lexer::lexQuoted() {
  char delimiter = rest.front();
  bool isString = delimiter == '"';
  auto endsLine = [&](size_t i) {
    return i >= rest.size() || rest[i] == '\n' || rest[i] == '\r';
  };
  size_t end = 1;
  while (!endsLine(end) && rest[end] != delimiter)
    end += rest[end] == '\\' && !endsLine(end + 1) ? 2 : 1;
  if (endsLine(end))
    return refuse(take(end), isString ? "this string never ends"
                                      : "this character literal never ends");
  Token token{isString ? TokenKind::String : TokenKind::Character,
              take(end + 1)};
  if (isString)
    return token;
  std::string bytes = unescape(token.text, reporter);
  if (bytes.size() != 1)
    return refuse(token.text, "a character literal holds exactly one byte");
  token.value = Constant::ofInt(static_cast<uint8_t>(bytes.front()));
  return token;
}

/// The ASCII character that an input method or a word processor replaced.
static char getLookalike(llvm::UTF32 code) {
  constexpr llvm::UTF32 fullWidthOffset = 0xFEE0;
  if (code > fullWidthOffset + ' ' && code <= fullWidthOffset + '~')
    return static_cast<char>(code - fullWidthOffset);
  static constexpr std::array<std::pair<char32_t, char>, 14> others = {
      {{U'\u00A0', ' '},
       {U'\u3000', ' '},
       {U'\u200B', ' '},
       {U'\uFEFF', ' '},
       {U'“', '"'},
       {U'”', '"'},
       {U'‘', '\''},
       {U'’', '\''},
       {U'【', '['},
       {U'】', ']'},
       {U'。', '.'},
       {U'–', '-'},
       {U'−', '-'},
       {U'×', '*'}}};
  for (auto [other, ascii] : others)
    if (code == other)
      return ascii;
  return 0;
}

Token Lexer::lexUnknown() {
  const llvm::UTF8 *end = rest.bytes_begin();
  llvm::UTF32 code = 0;
  bool isUTF8 =
      llvm::convertUTF8Sequence(&end, rest.bytes_end(), &code,
                                llvm::strictConversion) == llvm::conversionOK;
  // GBK has the full-width forms at A3xx, with the high bit set.
  bool isGBK = !isUTF8 && rest.size() > 1 && rest[0] == '\xA3';
  char ascii = isGBK ? static_cast<char>(rest[1] & 0x7F) : getLookalike(code);
  if (!llvm::isPrint(ascii)) {
    if (llvm::isASCII(rest.front())) {
      StringRef stray = take(1);
      return refuse(stray, "stray " + (llvm::isPrint(stray.front())
                                           ? quote(stray)
                                           : "control character"));
    }
    return refuse(take(rest.find_if([](char c) { return llvm::isASCII(c); })),
                  "only comments and strings may hold non-ASCII text");
  }

  StringRef text = take(isGBK ? 2 : end - rest.bytes_begin());
  std::string what = isGBK
                         ? "this full-width GBK character"
                         : llvm::formatv("'{0}' (U+{1:X-4})", text, code).str();
  reporter.error(text,
                 what + (code > 0xFF00 ? " is full-width" : " is not ASCII") +
                     "; type '" + Twine(ascii) + "' instead");
  if (ascii == ' ')
    return next();
  Token token = matchSymbol(StringRef(&ascii, 1))
                    .value_or(Token{TokenKind::Invalid, text});
  token.text = text;
  return token;
}

Token Lexer::next() {
  skipBlanks();
  if (rest.empty() || reporter.hasGivenUp())
    return {TokenKind::End, rest.take_front(0)};
  char first = rest.front();
  if (llvm::isDigit(first) ||
      (first == '.' && rest.size() > 1 && llvm::isDigit(rest[1])))
    return lexNumber();
  if (isNameCharacter(first))
    return lexName();
  if (first == '"' || first == '\'')
    return lexQuoted();
  std::optional<Token> symbol = matchSymbol(rest);
  if (!symbol)
    return lexUnknown();
  take(symbol->text.size());
  return *symbol;
}
