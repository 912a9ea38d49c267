// The one evaluator of constant expressions, which follows the run-time rules.

#include "Checker.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static bool isTrue(Constant value, const Type &type) {
  return type.kind == Type::Float ? value.asFloat() != 0 : value.asInt() != 0;
}

static Constant convert(Constant value, const Type &from, const Type &to) {
  if (to.kind == Type::Float)
    return Constant::ofFloat(static_cast<float>(value.asInt()));
  if (from.kind == Type::Float) {
    // Saturates as RISC-V does, where a C++ cast would be undefined.
    llvm::APSInt integer(32, /*isUnsigned=*/false);
    bool isExact = false;
    llvm::APFloat(value.asFloat())
        .convertToInteger(integer, llvm::APFloat::rmTowardZero, &isExact);
    value = Constant::ofInt(integer.getSExtValue());
  }
  return to.kind == Type::Char ? Constant::ofInt(value.getBits() & 0xFF)
                               : value;
}

static Constant wrap(int64_t value) { return Constant::ofInt(value); }
static Constant wrap(float value) { return Constant::ofFloat(value); }

/// `T` is float, or an integer so wide that no operation overflows it.
template <typename T>
static std::optional<Constant> apply(Operator op, T lhs, T rhs) {
  if constexpr (std::is_integral_v<T>) {
    bool divides = op == Operator::Divide || op == Operator::Remainder;
    if (divides && (rhs == 0 || lhs / rhs > INT32_MAX))
      return std::nullopt;
    if (op == Operator::Remainder)
      return wrap(lhs % rhs);
  }
  switch (op) {
  case Operator::Add:
    return wrap(lhs + rhs);
  case Operator::Subtract:
    return wrap(lhs - rhs);
  case Operator::Multiply:
    return wrap(lhs * rhs);
  case Operator::Divide:
    return wrap(lhs / rhs);
  case Operator::Plus:
    return wrap(lhs);
  case Operator::Negate:
    return wrap(-lhs);
  case Operator::Less:
    return Constant::ofInt(lhs < rhs);
  case Operator::Greater:
    return Constant::ofInt(lhs > rhs);
  case Operator::LessEqual:
    return Constant::ofInt(lhs <= rhs);
  case Operator::GreaterEqual:
    return Constant::ofInt(lhs >= rhs);
  case Operator::Equal:
    return Constant::ofInt(lhs == rhs);
  case Operator::NotEqual:
    return Constant::ofInt(lhs != rhs);
  case Operator::Not:
    return Constant::ofInt(lhs == 0);
  default:
    return std::nullopt;
  }
}

std::optional<Constant> ast::evaluate(const Expr &expr) {
  const Expr &lhs = *expr.operands.front();
  const Expr &rhs = *expr.operands.back();
  if (!lhs.value || !expr.type->isScalar())
    return std::nullopt;
  if (expr.kind == Expr::Convert)
    return convert(*lhs.value, *lhs.type, *expr.type);

  bool isLogic = expr.op == Operator::And || expr.op == Operator::Or;
  if (isLogic && isTrue(*lhs.value, *lhs.type) == (expr.op == Operator::Or))
    return Constant::ofInt(expr.op == Operator::Or);
  if (!rhs.value)
    return std::nullopt;
  if (isLogic)
    return Constant::ofInt(isTrue(*rhs.value, *rhs.type));
  if (lhs.type->kind == Type::Float)
    return apply(expr.op, lhs.value->asFloat(), rhs.value->asFloat());
  return apply<int64_t>(expr.op, lhs.value->asInt(), rhs.value->asInt());
}

Constant ast::truncateToField(Constant value, const Member &member) {
  if (member.type->kind == Type::Int)
    return Constant::ofInt(
        llvm::SignExtend32(value.getBits(), member.bitWidth));
  return Constant::ofInt(value.getBits() &
                         llvm::maskTrailingOnes<uint32_t>(member.bitWidth));
}
