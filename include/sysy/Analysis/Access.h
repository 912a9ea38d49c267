// Loads and stores, with their subscripts as polynomials.

#ifndef SYSY_ANALYSIS_ACCESS_H
#define SYSY_ANALYSIS_ACCESS_H

#include "sysy/Analysis/Effects.h"
#include "sysy/Analysis/Polynomial.h"
#include "sysy/Analysis/Ranges.h"

namespace mlir::sysy {

/// One access to memory. An op that is neither a load nor a store has one for
/// each object that it reads or writes, without subscripts.
struct Access {
  /// Null unless `op` is a `memref.load` or a `memref.store`.
  static std::optional<Access> of(Operation *op, Expander &expander);

  /// Whether the subscripts of the two count from the same place, in the same
  /// units.
  bool isComparableWith(const Access &other) const;
  /// The distance in elements, if it is constant.
  std::optional<int64_t> getDistanceFrom(const Access &other) const;
  /// Whether each subscript stays in its dimension, so that the access may run
  /// where it did not before.
  bool isInBounds(Ranges &ranges) const;

  Operation *op = nullptr;
  Object object;
  bool isWrite = false;
  /// The array that the subscripts index, with partial subscripts and casts
  /// looked through. Null if they are unknown.
  TypedValue<MemRefType> base;
  /// Each is right modulo 2^32, as is `offset`, which counts elements.
  SmallVector<Polynomial, 2> subscripts;
  Polynomial offset = Polynomial::invalid();
};

/// Whether `form` cannot have wrapped, given that it is a subscript in use.
bool isExactAsSubscript(const Polynomial &form);

/// The operands of a load or a store that say where it goes.
OperandRange getAddressOperands(Operation *access);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_ACCESS_H
