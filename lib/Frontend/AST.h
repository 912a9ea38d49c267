// The checked syntax tree: names are resolved, and conversions are explicit.

#ifndef SYSY_FRONTEND_AST_H
#define SYSY_FRONTEND_AST_H

#include "Types.h"

#include <bit>

namespace mlir::sysy::ast {

struct Expr;
struct Stmt;

/// The bits of an int, a char or a float.
class Constant {
public:
  Constant() = default;
  static Constant ofInt(int64_t value) { return Constant(value); }
  static Constant ofFloat(float value) {
    return Constant(std::bit_cast<uint32_t>(value));
  }

  int32_t asInt() const { return static_cast<int32_t>(bits); }
  float asFloat() const { return std::bit_cast<float>(bits); }
  uint32_t getBits() const { return bits; }

private:
  explicit Constant(uint32_t bits) : bits(bits) {}
  uint32_t bits = 0;
};

/// An initialiser in its fully braced form. Parts that are left out are zero,
/// unless `value` gives them.
struct Initializer {
  /// A scalar, or a whole record or tensor.
  Expr *value = nullptr;
  /// By subscript, or by the member's number.
  std::map<int64_t, Initializer *> parts;
  /// Whether braces start this object afresh.
  bool isBraced = false;
};

struct Variable {
  enum Storage : uint8_t { Global, Static, Local, Parameter };

  StringRef name;
  Span span;
  const Type *type = nullptr;
  Storage storage = Local;
  bool isConst = false;
  Initializer *initializer = nullptr;

  unsigned numUses = 0;
  bool isAssigned = false;
  /// Whether a part of it is an argument, so that a callee may write it.
  bool isPassed = false;
  bool isUsedInOwnInitializer = false;
  /// The number of loops round the declaration.
  unsigned loopDepth = 0;
  /// The first read that no assignment comes before in the text.
  std::optional<Span> earlyRead;
  bool isEarlyReadInLoop = false;
};

struct Function {
  enum Kind : uint8_t { User, Runtime, Timer, Printf };

  StringRef name;
  /// The runtime's name for it.
  StringRef symbol;
  Span span;
  Kind kind = User;
  const Type *result = nullptr;
  /// The first `return` of a tensor function settles its result.
  bool returnsTensor = false;
  SmallVector<Variable *> parameters;
  Stmt *body = nullptr;
  bool isCalled = false;
  bool isRecursive = false;
  bool mayFallOffEnd = false;
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Matmul,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Or,
  Plus,
  Negate,
  Not,
};

StringRef getSpelling(Operator op);

/// Whether `op` gives 0 or 1.
inline bool isTest(Operator op) {
  return (op >= Operator::Less && op <= Operator::Or) || op == Operator::Not;
}

struct Expr {
  enum Kind : uint8_t {
    Error,
    Literal,
    String,
    Name,
    Subscript,
    Select,
    Call,
    Unary,
    Binary,
    Convert
  };

  bool isError() const { return type->kind == Type::Error; }
  /// The expression that this is a part of; itself if it is no part.
  Expr *getRoot();

  Kind kind = Error;
  Operator op = Operator::Plus;
  const Type *type = nullptr;
  Span span;
  /// For a subscript, the array and the index; for a call, the arguments.
  SmallVector<Expr *, 2> operands;
  unsigned height = 0;
  bool hasCall = false;
  /// Set for each constant expression.
  std::optional<Constant> value;
  /// Set for a const aggregate, or a part of one, whose place is constant.
  const Initializer *contents = nullptr;

  Variable *variable = nullptr;
  const Member *member = nullptr;
  Function *callee = nullptr;
  /// The bytes of a string, without the final zero.
  StringRef text;
};

struct Stmt {
  enum Kind : uint8_t {
    Block,
    Declare,
    Assign,
    Evaluate,
    If,
    While,
    Break,
    Continue,
    Return
  };

  Kind kind = Block;
  Span span;
  /// The condition, or what is assigned, evaluated or returned.
  Expr *value = nullptr;
  Expr *place = nullptr;
  Variable *variable = nullptr;
  /// The statements of a block, the arms of an `if`, or the body of a loop and
  /// its step if it has one.
  std::vector<Stmt *> children;
  /// Whether the next statement can be reached from this one.
  bool completes = true;
};

/// Owns all nodes.
struct Program {
  TypeTable types;
  std::deque<Variable> variables;
  std::deque<Function> functions;
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
  std::deque<Initializer> initializers;
  std::deque<std::string> strings;
};

void printSyntaxTree(const Program &program, raw_ostream &os);
void printInitializers(const Program &program, const Reporter &reporter,
                       raw_ostream &os);

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_AST_H
