// Builds constants, comparisons and polynomials.

#include "sysy/Transforms/Utils/IntBuilder.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sysy;

Value IntBuilder::constant(int64_t value, Type type) {
  if (!type)
    type = getI32Type();
  Type scalar = getElementTypeOrSelf(type);
  unsigned width = scalar.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : scalar.getIntOrFloatBitWidth();
  TypedAttr attribute = getIntegerAttr(
      scalar, APInt(width, value, /*isSigned=*/true, /*implicitTrunc=*/true));
  if (auto vector = dyn_cast<VectorType>(type))
    attribute = DenseElementsAttr::get(vector, attribute);
  return arith::ConstantOp::create(*this, attribute);
}

std::pair<Value, Value> IntBuilder::materialize(Operand a, Operand b) {
  Type type;
  for (const Operand &operand : {a, b})
    if (const auto *value = std::get_if<Value>(&operand))
      type = value->getType();
  auto get = [&](const Operand &operand) {
    const auto *number = std::get_if<int64_t>(&operand);
    return number ? constant(*number, type) : *std::get_if<Value>(&operand);
  };
  Value lhs = get(a);
  return {lhs, get(b)};
}

Value IntBuilder::compare(Predicate predicate, Operand a, Operand b) {
  auto [lhs, rhs] = materialize(a, b);
  return createOrFold<arith::CmpIOp>(predicate, lhs, rhs);
}

Value IntBuilder::select(Value condition, Operand a, Operand b) {
  auto [onTrue, onFalse] = materialize(a, b);
  return createOrFold<arith::SelectOp>(condition, onTrue, onFalse);
}

Value IntBuilder::convert(Value value, Type type) {
  Type from = getElementTypeOrSelf(value);
  Type to = getElementTypeOrSelf(type);
  if (auto vector = dyn_cast<VectorType>(value.getType()))
    type = vector.clone(to);
  if (from == to)
    return value;
  if (from.isIndex() || to.isIndex())
    return createOrFold<arith::IndexCastOp>(type, value);
  if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
    return createOrFold<arith::ExtSIOp>(type, value);
  return createOrFold<arith::TruncIOp>(type, value);
}

Value IntBuilder::evaluate(const Polynomial &polynomial, Type type) {
  if (!type)
    type = getI32Type();
  Value sum;
  for (const Polynomial::Term &term : polynomial.getTerms()) {
    Value product;
    for (Value factor : term.factors)
      product =
          product ? mul(product, convert(factor, type)) : convert(factor, type);
    if (sum && term.coefficient == -1)
      sum = sub(sum, product);
    else
      sum = sum ? add(sum, mul(product, term.coefficient))
                : mul(product, term.coefficient);
  }
  return sum ? add(sum, polynomial.getConstantTerm())
             : constant(polynomial.getConstantTerm(), type);
}

Value IntBuilder::areNonNegative(ArrayRef<Polynomial> polynomials) {
  Value all = boolean(true);
  for (const Polynomial &polynomial : polynomials) {
    ArrayRef<Polynomial::Term> terms = polynomial.getTerms();
    Value holds;
    // A bound on one value is spelt so that range analysis learns from it.
    if (terms.size() == 1 && polynomial.isLinear() &&
        terms[0].factors[0].getType().isInteger(32)) {
      int64_t slack = llvm::divideFloorSigned(polynomial.getConstantTerm(),
                                              std::abs(terms[0].coefficient));
      if (llvm::isInt<32>(slack) && llvm::isInt<32>(-slack))
        holds = terms[0].coefficient > 0 ? atMost(-slack, terms[0].factors[0])
                                         : atMost(terms[0].factors[0], slack);
    }
    all = bitAnd(holds ? holds : atMost(0, evaluate(polynomial, getI64Type())),
                 all);
  }
  return all;
}
