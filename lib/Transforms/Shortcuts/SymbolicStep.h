// Runs one step of a loop or a recursion on unknowns.

#ifndef SYSY_LIB_TRANSFORMS_SHORTCUTS_SYMBOLICSTEP_H
#define SYSY_LIB_TRANSFORMS_SHORTCUTS_SYMBOLICSTEP_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Analysis/Effects.h"
#include "sysy/Analysis/Ranges.h"

namespace mlir::sysy {

inline constexpr int64_t maxModulus = int64_t{1} << 30;
/// Larger steps are not looked at.
inline constexpr int64_t maxStepOps = 80;

/// An scf.for, or an scf.while that passes its values straight to its body.
struct StepLoop {
  /// The small, innermost loops in `op` that only compute.
  static std::vector<StepLoop> collect(Operation *op,
                                       const ProgramAnalysis &program);

  Operation *op;
  ValueRange initial;
  ValueRange carried;
  SmallVector<Value> next;
  /// Each is null in an scf.for. The condition is in terms of `tested`.
  Value condition;
  SmallVector<Value> tested;

  ValueRange results;
};

/// Each int is a polynomial in unknowns, right modulo 2^32. A truth value is 0
/// or 1. What cannot be derived is invalid.
class SymbolicStep {
public:
  /// `scope` holds the ops that are run; other values stand for themselves.
  explicit SymbolicStep(Operation *scope) : scope(scope) {}

  void set(Value value, const Polynomial &form) { values[value] = form; }
  /// Makes `value` twice an unknown plus `bit`; `value` also names the unknown.
  void setHalved(Value value, int64_t bit, int64_t leastHalf = 0);
  void setRange(Value unknown, Interval range) { ranges[unknown] = range; }
  Polynomial get(Value value);
  Interval getRange(const Polynomial &form);

  // A residue is an unknown from 0 up to the modulus, which is at most 2^30.

  void setModulus(const Polynomial &form);
  /// `congruent` is what the new residue stands for, in earlier unknowns.
  Polynomial addResidue(Value unknown, const Polynomial &congruent);
  bool isResidue(const Polynomial &form) { return isBelow(form, 1); }
  bool areCongruent(const Polynomial &a, const Polynomial &b) const;

  /// Gives the result of a call.
  std::function<Polynomial(func::CallOp)> onCall;

private:
  Polynomial run(OpResult result);
  Polynomial divide(Operation *op);
  Polynomial compare(arith::CmpIOp op);
  Polynomial choose(Value result, Value condition, Value onTrue, Value onFalse);
  /// Whether 0 <= form < multiple * modulus.
  bool isBelow(const Polynomial &form, int64_t multiple);

  Operation *scope;
  DenseMap<Value, Polynomial> values;
  DenseMap<Value, Interval> ranges;
  Polynomial modulus = Polynomial::invalid();
  SmallVector<std::pair<Value, Polynomial>> residues;
};

/// Whether `next` is `value / 2`.
bool isHalf(Value next, Value value);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_SHORTCUTS_SYMBOLICSTEP_H
