// Integer expressions as sums of products of SSA values.

#ifndef SYSY_ANALYSIS_POLYNOMIAL_H
#define SYSY_ANALYSIS_POLYNOMIAL_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::sysy {

/// Arithmetic on these is exact. One that grows too large becomes invalid, as
/// does all that is computed from it.
class Polynomial {
public:
  struct Term {
    int64_t coefficient;
    SmallVector<Value, 2> factors;
  };

  Polynomial(int64_t constant = 0) : constant(constant) {}
  explicit Polynomial(Value value) : terms({Term{1, {value}}}) {}
  static Polynomial invalid();

  bool isValid() const { return valid; }
  std::optional<int64_t> getIfConstant() const;
  int64_t getConstantTerm() const { return constant; }
  /// All but the constant term.
  ArrayRef<Term> getTerms() const { return terms; }
  bool uses(function_ref<bool(Value)> isWanted) const;
  bool uses(Value value) const;
  /// Whether it is valid, and no term has two factors.
  bool isLinear() const;

  Polynomial operator+(const Polynomial &other) const;
  Polynomial operator-(const Polynomial &other) const {
    return *this + other * -1;
  }
  Polynomial operator*(const Polynomial &other) const;
  /// An invalid polynomial equals nothing.
  bool operator==(const Polynomial &other) const {
    return (*this - other).getIfConstant() == 0;
  }

  /// Returns `{q, r}` with `*this == q * factor + r`, where no term of `r` is a
  /// multiple of `factor`. A constant term is split with the least remainder.
  std::pair<Polynomial, Polynomial> divide(Value factor) const;
  std::pair<Polynomial, Polynomial> divide(int64_t factor) const;
  Polynomial substitute(Value value, const Polynomial &replacement) const;
  /// With each coefficient wrapped to 32 bits.
  Polynomial wrap() const;

private:
  void add(const Term &term);

  SmallVector<Term, 2> terms;
  int64_t constant = 0;
  bool valid = true;
};

/// Adds to a list of polynomials that must not be negative. Of those that
/// differ by a constant, the least stands for all.
void addStrongest(SmallVectorImpl<Polynomial> &conditions,
                  const Polynomial &condition);

/// Finds polynomials that equal i32 values modulo 2^32.
class Expander {
public:
  /// A value from outside `scope` that multiplies one from inside is left
  /// whole, so that `i * (n + 1)` has one stride.
  explicit Expander(Operation *scope = nullptr) : scope(scope) {}

  Polynomial expand(Value value);

private:
  Polynomial expandOp(Operation *op);

  Operation *scope;
  DenseMap<Value, Polynomial> known;
};

/// Whether `value` is defined in a region of `op`.
bool isDefinedIn(Value value, Operation *op);
std::optional<int64_t> getConstant(Value value);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_POLYNOMIAL_H
