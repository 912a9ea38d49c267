// Short spellings for integer arithmetic.

#ifndef SYSY_TRANSFORMS_UTILS_INTBUILDER_H
#define SYSY_TRANSFORMS_UTILS_INTBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "sysy/Analysis/Polynomial.h"

#include <variant>

namespace mlir::sysy {

/// Folds as it builds. A number takes the type of the value beside it.
class IntBuilder : public ImplicitLocOpBuilder {
public:
  using Predicate = arith::CmpIPredicate;
  using Operand = std::variant<Value, int64_t>;

  /// Inserts before `op`, with its location.
  explicit IntBuilder(Operation *op) : ImplicitLocOpBuilder(op->getLoc(), op) {}
  IntBuilder(Location loc, const OpBuilder &builder)
      : ImplicitLocOpBuilder(loc, builder) {}

  /// Wraps to `type`, which is i32 if null, and may be a vector.
  Value constant(int64_t value, Type type = {});
  Value boolean(bool value) { return constant(value, getI1Type()); }

  Value add(Operand a, Operand b) { return binary<arith::AddIOp>(a, b); }
  Value sub(Operand a, Operand b) { return binary<arith::SubIOp>(a, b); }
  Value mul(Operand a, Operand b) { return binary<arith::MulIOp>(a, b); }
  Value div(Operand a, Operand b) { return binary<arith::DivSIOp>(a, b); }
  Value divUnsigned(Operand a, Operand b) {
    return binary<arith::DivUIOp>(a, b);
  }
  Value remUnsigned(Operand a, Operand b) {
    return binary<arith::RemUIOp>(a, b);
  }
  Value min(Operand a, Operand b) { return binary<arith::MinSIOp>(a, b); }
  Value max(Operand a, Operand b) { return binary<arith::MaxSIOp>(a, b); }
  Value minUnsigned(Operand a, Operand b) {
    return binary<arith::MinUIOp>(a, b);
  }
  Value bitAnd(Operand a, Operand b) { return binary<arith::AndIOp>(a, b); }
  Value bitOr(Operand a, Operand b) { return binary<arith::OrIOp>(a, b); }
  Value bitXor(Operand a, Operand b) { return binary<arith::XOrIOp>(a, b); }
  Value bitNot(Value a) { return bitXor(a, -1); }
  Value shiftLeft(Operand a, Operand b) { return binary<arith::ShLIOp>(a, b); }
  Value shiftRight(Operand a, Operand b) {
    return binary<arith::ShRSIOp>(a, b);
  }
  Value shiftRightUnsigned(Operand a, Operand b) {
    return binary<arith::ShRUIOp>(a, b);
  }

  Value compare(Predicate predicate, Operand a, Operand b);
  Value less(Operand a, Operand b) { return compare(Predicate::slt, a, b); }
  Value atMost(Operand a, Operand b) { return compare(Predicate::sle, a, b); }
  Value equal(Operand a, Operand b) { return compare(Predicate::eq, a, b); }
  Value select(Value condition, Operand a, Operand b);

  /// Extends the sign, or truncates.
  Value convert(Value value, Type type);
  Value toI32(Value value) { return convert(value, getI32Type()); }
  Value toI64(Value value) { return convert(value, getI64Type()); }
  Value toIndex(Value value) { return convert(value, getIndexType()); }
  Value zeroExtend(Value value, Type type) {
    return createOrFold<arith::ExtUIOp>(type, value);
  }

  /// Computes a valid polynomial in `type`, which is i32 if null.
  Value evaluate(const Polynomial &polynomial, Type type = {});
  /// Whether none of the polynomials, which must fit in 64 bits, is negative.
  Value areNonNegative(ArrayRef<Polynomial> polynomials);

private:
  std::pair<Value, Value> materialize(Operand a, Operand b);

  template <typename OpT>
  Value binary(Operand a, Operand b) {
    auto [lhs, rhs] = materialize(a, b);
    return createOrFold<OpT>(lhs, rhs);
  }
};

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_UTILS_INTBUILDER_H
