// The values that an integer can have at a place in the program.

#ifndef SYSY_ANALYSIS_RANGES_H
#define SYSY_ANALYSIS_RANGES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "sysy/Analysis/Polynomial.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::sysy {

/// No object has more elements, so no subscript that is used lies further out.
inline constexpr int64_t maxSubscript = (int64_t{1} << 30) - 1;

/// Signed and inclusive, but an i1 is 0 or 1. The ends of int64_t stand for
/// "no bound".
struct Interval {
  int64_t min = INT64_MIN;
  int64_t max = INT64_MAX;

  static Interval of(Type type);
  bool contains(Interval other) const {
    return min <= other.min && other.max <= max;
  }
  bool fitsInt() const {
    return Interval{INT32_MIN, INT32_MAX}.contains(*this);
  }
  bool isBounded() const { return min != INT64_MIN && max != INT64_MAX; }
  bool isSingle() const { return min == max; }
  Interval unite(Interval other) const {
    return {std::min(min, other.min), std::max(max, other.max)};
  }

  // These do not wrap.
  Interval operator+(Interval other) const;
  Interval operator-(Interval other) const;
  Interval operator*(Interval other) const;
};

/// Works backwards from a value, on demand and with bounded effort. Unlike a
/// data-flow analysis it knows the conditions that lead to a place, and it is
/// cheap enough to make anew after each rewrite.
class Ranges {
public:
  /// For the ops of `block`.
  explicit Ranges(Block *block);
  explicit Ranges(Operation *op) : Ranges(op->getBlock()) { place = op; }

  Interval get(Value value);
  /// The range without any wrapping.
  Interval get(const Polynomial &polynomial);
  bool isNonNegative(Value value) { return get(value).min >= 0; }
  /// Whether an addition, subtraction or multiplication cannot overflow.
  bool neverWraps(Operation *op);
  /// The outcome of a comparison, if it is always the same.
  std::optional<bool> decide(arith::CmpIPredicate predicate, Value lhs,
                             Value rhs);

private:
  struct Fact {
    arith::CmpIPredicate predicate;
    Value lhs;
    Value rhs;
  };

  /// For another place, within a query.
  Ranges(Block *block, Ranges &parent);
  void collectFacts(Block *block);
  void addCondition(Value condition, bool holds, unsigned depth = 0);
  void addFact(arith::CmpIPredicate predicate, Value lhs, Value rhs);

  Interval find(Value value);
  Interval findOfOp(Operation *op, Value result);
  Interval findUnwrapped(Operation *op);
  Interval findYielded(Operation *terminator, unsigned operand);
  Interval findCarried(BlockArgument argument, Value initial, Operation *yield,
                       unsigned operand);
  Interval findOfArgument(BlockArgument argument);
  bool wasSubscript(Value value) const;
  Interval applyFacts(Value value, Interval range);

  Operation *place = nullptr;
  SmallVector<Fact> facts;
  llvm::SmallDenseMap<Value, Interval, 8> known;
  /// Hypotheses about loop-carried values, while they are checked.
  SmallVector<std::pair<Value, Interval>, 2> assumed;
  int ownFuel = 0;
  int &fuel = ownFuel;
};

/// The predicate with its operands exchanged.
arith::CmpIPredicate mirror(arith::CmpIPredicate predicate);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_RANGES_H
