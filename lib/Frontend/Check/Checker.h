// Builds the syntax tree for the parser, and checks each node as it is made.
//
// A node with an error has the error type, and whatever uses it stays silent,
// so that one mistake gives one message.

#ifndef SYSY_FRONTEND_CHECK_CHECKER_H
#define SYSY_FRONTEND_CHECK_CHECKER_H

#include "../AST.h"

namespace mlir::sysy::ast {

/// Limits that keep time and stack bounded, all far above real use.
inline constexpr unsigned maxNesting = 10'000;
inline constexpr unsigned maxExpressionHeight = 200'000;
inline constexpr unsigned maxTypeDepth = 256;
/// The code model reaches 2 GiB, which the program shares with its libraries.
inline constexpr int64_t maxBytes = 2'000'000'000;

/// What the specifiers of a declaration come to.
struct Specifiers {
  Span span;
  const Type *type = nullptr;
  bool isConst = false;
  bool isStatic = false;
  bool isTypedef = false;
  bool isTensor = false;
};

struct Declarator {
  StringRef name;
  /// Null stands for `[]`.
  SmallVector<std::pair<Expr *, Span>, 2> extents;
};

/// An initialiser as it was written: a value, or a list in braces.
struct InitializerSyntax {
  /// `[index]` or `.member`.
  struct Designator {
    Span span;
    Expr *index = nullptr;
    StringRef member;
  };

  Span span;
  std::vector<Designator> designators;
  Expr *value = nullptr;
  std::vector<InitializerSyntax> items;
};

/// What an ordinary name stands for: a variable or a typedef.
struct Binding {
  Span span;
  Variable *variable = nullptr;
  const Type *type = nullptr;
  bool isConst = false;
};

/// One name space, with a stack of meanings for each name.
template <typename T>
class ScopedNames {
public:
  void enter() { scopes.emplace_back(); }
  void leave() {
    for (auto *meanings : scopes.pop_back_val())
      meanings->pop_back();
  }
  void bind(StringRef name, T meaning) {
    scopes.back().push_back(&names[name]);
    names[name].emplace_back(meaning, scopes.size());
  }
  std::optional<T> find(StringRef name, bool innermostOnly = false) const {
    auto found = names.find(name);
    if (found == names.end() || found->second.empty() ||
        (innermostOnly && found->second.back().second != scopes.size()))
      return std::nullopt;
    return found->second.back().first;
  }
  SmallVector<StringRef> getVisible() const {
    SmallVector<StringRef> visible;
    for (auto &entry : names)
      if (!entry.second.empty())
        visible.push_back(entry.first());
    return visible;
  }

private:
  using Meanings = SmallVector<std::pair<T, size_t>, 1>;
  llvm::StringMap<Meanings> names;
  SmallVector<SmallVector<Meanings *>> scopes;
};

class Checker {
public:
  Checker(Program &program, Reporter &reporter);

  // Names.cpp
  void enterScope();
  void leaveScope();
  std::optional<Binding> findTypedef(StringRef name) const;
  bool isDeclared(StringRef name) const;
  Expr *makeName(StringRef name);
  /// Keeps the uses of a name silent after an error about it.
  void poison(StringRef name) { poisoned.insert(name); }

  // Declarations.cpp
  const Type *getDeclaredType(const Specifiers &specifiers,
                              const Declarator &declarator);
  void declareTypedef(const Specifiers &specifiers,
                      const Declarator &declarator);
  Variable *declareVariable(const Specifiers &specifiers,
                            const Declarator &declarator);
  Stmt *finishVariable(Variable &variable, const InitializerSyntax *syntax);
  void beginFunction(const Specifiers &specifiers, StringRef name);
  void declareParameter(const Specifiers &specifiers,
                        const Declarator &declarator);
  void finishFunction(Stmt *body, Span closingBrace);
  /// Forgets a function whose body is missing.
  void abandonFunction();
  void finishProgram(Span end);

  // Records.cpp
  const Type *findRecord(Type::Kind kind, Span keyword, StringRef tag,
                         bool declaresHere);
  Type *beginRecord(Type::Kind kind, Span keyword, StringRef tag);
  void addMember(Type &record, const Specifiers &specifiers,
                 const Declarator &declarator, Expr *width);
  void finishRecord(Type &record);
  const Member *findMember(const Type &record, StringRef name);
  Expr *makeSelect(Expr *record, StringRef name);

  // Expressions.cpp
  Expr *makeError(Span span);
  Expr *makeLiteral(Span span, const Type &type, Constant value);
  Expr *makeString(Span span, std::string bytes);
  Expr *makeSubscript(Expr *array, Expr *index, Span closingBracket);
  Expr *makeUnary(Operator op, Span sign, Expr *operand);
  Expr *makeBinary(Operator op, Span sign, Expr *lhs, Expr *rhs);
  /// Makes `expr` fit a place of `type`. `purpose` completes a message, as in
  /// "cannot assign".
  Expr *convert(Expr *expr, const Type *type, const Twine &purpose,
                ArrayRef<Reporter::Note> notes = {});
  /// The value of an integer constant expression, which `what` must be.
  std::optional<int32_t> requireInteger(Expr *expr, const Twine &what);
  bool requireConstant(Expr *expr, const Twine &what);
  /// Rejects comparisons and logic in `expr` where SysY 2022 has none.
  void checkNoTests(const Expr *expr);

  // Calls.cpp
  Expr *makeCall(StringRef name, MutableArrayRef<Expr *> arguments,
                 Span closingParen);

  // Statements.cpp
  Stmt *makeBlock(Span span, std::vector<Stmt *> statements);
  Stmt *makeAssign(Expr *place, Span sign, Expr *value);
  Stmt *makeEvaluate(Expr *value);
  Expr *makeCondition(Expr *value);
  Stmt *makeIf(Span span, Expr *condition, Stmt *thenArm, Stmt *elseArm);
  void beginLoop();
  Stmt *finishLoop(Span span, Expr *condition, Stmt *body, Stmt *step);
  Stmt *makeLoopExit(Stmt::Kind kind, Span span);
  Stmt *makeReturn(Span span, Expr *value);

  Program &program;
  TypeTable &types;
  Reporter &reporter;

private:
  // Names.cpp
  void bind(StringRef name, Binding binding);
  void reportRedefinition(StringRef name, Span previous);
  void reportUndeclared(StringRef name, const Twine &message,
                        ArrayRef<StringRef> candidates);
  void noteRead(const Expr *expr);

  // Declarations.cpp
  const Type *makeArray(const Type *element, int64_t extent, bool isTensor,
                        Span span);
  bool requireComplete(const Type *type, Span span, const Twine &what);

  // Expressions.cpp
  Expr *makeExpr(Expr::Kind kind, const Type *type, Span span,
                 ArrayRef<Expr *> operands);
  Expr *makeError(Span span, const Twine &message,
                  ArrayRef<Reporter::Note> notes = {});
  Expr *makeConvert(Expr *expr, const Type *type);
  void takeConstantPart(Expr &part, int64_t index);
  /// Checks an operand, and widens a char to int.
  Expr *useOperand(Expr *expr, bool allowsTensor);
  const Type *getResultType(Operator op, Span span, Expr *lhs, Expr *rhs);
  bool requireKnownShape(const Expr *tensor);

  // Calls.cpp
  void declareRuntime();
  Function *findFunction(StringRef name);
  Expr *passArgument(Expr *argument, const Function &callee, size_t index);
  void checkPrintf(StringRef name, MutableArrayRef<Expr *> arguments);

  // Statements.cpp
  Stmt *makeStmt(Stmt::Kind kind, Span span, Expr *value = nullptr);
  bool checkAssignable(Expr *place);

  ScopedNames<Binding> names;
  ScopedNames<Type *> tags;
  llvm::StringMap<Function *> functions;
  llvm::StringSet<> poisoned;
  /// The variables of each open scope.
  SmallVector<SmallVector<Variable *>> scopeVariables;
  /// The records whose members are being read.
  SmallVector<const Type *> openRecords;
  Function *function = nullptr;
  unsigned errorsBeforeFunction = 0;
  /// For each open loop, whether a `break` leaves it.
  SmallVector<bool> loops;
  int64_t staticBytes = 0;
  int64_t frameBytes = 0;
  const Initializer allZero = {};
};

// Initializers.cpp
/// Gives `variable` its fully braced initialiser, and its extent if that was
/// left open; returns that extent.
int64_t checkInitializer(Checker &checker, Variable &variable,
                         const InitializerSyntax &syntax);

// Constants.cpp
/// Computes what a Unary, Binary or Convert node gives at run time, if its
/// operands are constant and that is defined.
std::optional<Constant> evaluate(const Expr &expr);
/// What a store to the bit-field `member` keeps of `value`.
Constant truncateToField(Constant value, const Member &member);

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_CHECK_CHECKER_H
