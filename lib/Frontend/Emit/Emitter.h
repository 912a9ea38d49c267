// Translates a checked program to the sysy dialect.

#ifndef SYSY_FRONTEND_EMIT_EMITTER_H
#define SYSY_FRONTEND_EMIT_EMITTER_H

#include "../AST.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "sysy/Dialect/SysYOps.h"
#include "sysy/Support/Symbols.h"

namespace mlir::sysy {

/// A variable or a part of one.
struct Place {
  Place() = default;
  explicit Place(Value ref) : ref(ref) {}

  Value ref;
  /// Subscripts that no op has applied yet.
  SmallVector<Value, 2> indices;
  const ast::Member *bitField = nullptr;

  // Only with -fcheck.
  /// Where this starts in its whole array, and that array's size, in leaves.
  Value offset;
  Value size;
  /// A flag that says whether a scalar has been assigned.
  Value isSet;
};

class Emitter {
public:
  Emitter(const ast::Program &program, const ast::Reporter &reporter,
          ModuleOp module, bool checks);

  void emitProgram();

private:
  void locate(ast::Span span) { builder.setLoc(reporter.getLocation(span)); }

  // Declarations.cpp
  Type getValueType(const ast::Type &type);
  RefType getRefType(const ast::Type &type);
  RecordType getRecordType(const ast::Type &record);
  FunctionType getFunctionType(const ast::Function &function);
  void addSymbol(Operation *symbol);
  void declareRuntime(const ast::Function &function);
  void emitGlobal(const ast::Variable &variable, const Twine &name);
  void emitFunction(const ast::Function &function);
  void bindParameters(const ast::Function &function, ValueRange arguments);
  void emitLocal(const ast::Variable &variable);
  Place createVariable(StringRef name, const ast::Type &type);
  Place getAddress(GlobalOp global);

  // Initializers.cpp
  struct SplitInitializer;
  SplitInitializer split(const ast::Initializer &initializer,
                         const ast::Type &type);
  SparseAttr getConstants(const ast::Initializer &initializer,
                          const ast::Type &type);
  void emitInitializer(const ast::Initializer &initializer,
                       const ast::Type &type, const Place &place,
                       bool readsItself);
  void storeRunTimeParts(const ast::Initializer &initializer,
                         const ast::Type &type, const Place &place,
                         bool overridesValue);
  void emitZeroFill(const ast::Type &type, const Place &place);

  // Statements.cpp
  void emitRegion(Region &region, const ast::Stmt &stmt);
  /// Returns whether the block is still open.
  bool emitStatements(const ast::Stmt &stmt);
  bool emitStatement(const ast::Stmt &stmt);
  void emitLoop(const ast::Stmt &stmt);
  void emitReturn(const ast::Stmt &stmt);

  // Expressions.cpp
  TypedAttr getAttribute(ast::Constant value, const ast::Type &type);
  Value constant(int64_t value, Type type);
  Value emitValue(const ast::Expr &expr);
  Value emitTest(const ast::Expr &expr);
  Value emitShortCircuit(const ast::Expr &expr);
  Value emitComparison(const ast::Expr &expr);
  Value emitArithmetic(const ast::Expr &expr);
  Value emitConversion(const ast::Expr &expr);
  /// Returns a reference if the result is a record.
  Value emitCall(const ast::Expr &call, bool isUsed = true);
  void emitPutf(const ast::Expr &call);

  // Places.cpp
  Place emitPlace(const ast::Expr &expr);
  Place emitString(const ast::Expr &string);
  Place selectMember(const Place &record, const ast::Member &member);
  /// Applies the pending subscripts.
  Value getRef(const Place &place);
  Value decay(const Place &place, RefType type);
  Value load(const Place &place, const ast::Type &type);
  /// `value` is a reference if `type` is a record.
  void store(Value value, const Place &place, const ast::Type &type);
  /// What store() takes for `expr`.
  Value emitSource(const ast::Expr &expr);

  // Checks.cpp
  void require(Value condition, const Twine &fault);
  void trackBounds(Place &array, const ast::Type &type);
  void checkSubscript(Place &part, const ast::Expr &subscript, Value index);
  void checkInside(const Place &place, Value count, const ast::Expr &expr);
  void checkDivision(Value lhs, Value rhs);
  void checkElementDivisions(Value lhs, Value rhs, const ast::Type &type);
  void setFlag(Value flag, bool value);
  Value getResultFlag();

  const ast::Program &program;
  const ast::Reporter &reporter;
  ModuleOp module;
  bool checks;
  ImplicitLocOpBuilder builder;
  SymbolInserter symbols;
  DenseMap<const ast::Type *, RecordType> records;
  DenseMap<const ast::Function *, func::FuncOp> functions;
  DenseMap<const ast::Variable *, GlobalOp> globals;
  DenseMap<const ast::Variable *, Place> locals;
  const ast::Function *currentFunction = nullptr;
  /// Where the current function puts the record that it returns.
  Value resultRecord;
  GlobalOp resultFlag;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_EMIT_EMITTER_H
