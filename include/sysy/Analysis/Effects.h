// What each op and function of a whole program reads and writes.

#ifndef SYSY_ANALYSIS_EFFECTS_H
#define SYSY_ANALYSIS_EFFECTS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::sysy {

/// What a reference points into: a global, by its name; a local array or an
/// array parameter, by its value; or null for anything.
using Object = llvm::PointerUnion<Attribute, Value>;

/// Looks through casts and views.
Value getRoot(Value memref);
Object getObject(Value memref);

struct Effects {
  using Objects = llvm::SmallSetVector<Object, 4>;

  /// Whether it could be removed if its results were unused.
  bool onlyReads() const { return writes.empty() && !isOrdered(); }
  /// Whether it must keep its place among its kind, and run as often.
  bool isOrdered() const { return isObservable || isEndless; }

  Objects reads;
  Objects writes;
  /// Input, output, a timer or a check.
  bool isObservable = false;
  /// Holds a `while (1)`.
  bool isEndless = false;
};

/// Stays right while functions keep their signatures and gain no effects.
class ProgramAnalysis {
public:
  explicit ProgramAnalysis(Operation *module);

  /// Includes what `op` holds and calls, but not its own local arrays.
  Effects getEffects(Operation *op) const;

  bool mayAlias(Object a, Object b) const;
  bool mayAlias(Object a, const Effects::Objects &b) const;
  bool mayAlias(const Effects::Objects &a, const Effects::Objects &b) const;
  /// Whether either writes what the other reads or writes, or both are ordered.
  bool conflict(const Effects &a, const Effects &b) const;

  /// Whether nothing else in `effects` is the same memory, with either written.
  bool isExclusive(Object object, const Effects &effects) const;

  func::FuncOp getCallee(func::CallOp call) const;
  /// The functions with a body, callees first.
  ArrayRef<func::FuncOp> getFunctions() const { return order; }
  bool isRecursive(func::FuncOp function) const {
    return recursive.contains(function);
  }
  /// Whether it is only ever called, and only from this module.
  bool areAllCallsKnown(func::FuncOp function) const;

private:
  /// An array argument of a call. It outlives the caller's ops.
  struct Origin {
    enum Kind : uint8_t { Anything, Global, Local, Parameter } kind;
    const void *identity;
  };
  using OriginPair = std::pair<const void *, const void *>;

  static Origin classify(Object object);
  void sortFunctions(ArrayRef<func::FuncOp> functions);
  void addEffects(Operation *op, Operation *scope, Effects &effects) const;
  void addCallEffects(func::CallOp call, Operation *scope,
                      Effects &effects) const;
  bool mayAlias(Origin a, Origin b, DenseSet<OriginPair> &visited) const;

  DenseMap<StringAttr, func::FuncOp> byName;
  SmallVector<func::FuncOp> order;
  DenseSet<Operation *> recursive;
  DenseSet<StringAttr> addressTaken;
  DenseMap<Operation *, Effects> summaries;
  DenseMap<Operation *, SmallVector<SmallVector<Origin>>> callSites;
  mutable DenseMap<OriginPair, bool> aliasCache;
};

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_EFFECTS_H
