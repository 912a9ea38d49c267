// Emits operators, conversions and calls. Operands run from left to right.

#include "Emitter.h"

using namespace mlir;
using namespace mlir::sysy;
using ast::Expr;
using ast::Operator;

TypedAttr Emitter::getAttribute(ast::Constant value, const ast::Type &type) {
  if (type.kind == ast::Type::Float)
    return builder.getF32FloatAttr(value.asFloat());
  if (type.kind == ast::Type::Char)
    return builder.getI8IntegerAttr(static_cast<int8_t>(value.asInt()));
  return builder.getI32IntegerAttr(value.asInt());
}

Value Emitter::constant(int64_t value, Type type) {
  if (type.isF32())
    return arith::ConstantOp::create(
        builder, builder.getF32FloatAttr(static_cast<float>(value)));
  return arith::ConstantIntOp::create(builder, type, value);
}

Value Emitter::emitShortCircuit(const Expr &expr) {
  Value lhs = emitTest(*expr.operands.front());
  locate(expr.span);
  Operation *op = expr.op == Operator::And
                      ? AndOp::create(builder, lhs).getOperation()
                      : OrOp::create(builder, lhs).getOperation();
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&op->getRegion(0));
  YieldOp::create(builder, op->getLoc(), emitTest(*expr.operands.back()));
  return op->getResult(0);
}

static Value compare(ImplicitLocOpBuilder &builder, Operator op, Value lhs,
                     Value rhs) {
  using Int = arith::CmpIPredicate;
  using Float = arith::CmpFPredicate;
  // In the order of Operator, from Less on.
  static constexpr std::array<std::pair<Int, Float>, 6> predicates = {
      {{Int::slt, Float::OLT},
       {Int::sgt, Float::OGT},
       {Int::sle, Float::OLE},
       {Int::sge, Float::OGE},
       {Int::eq, Float::OEQ},
       {Int::ne, Float::UNE}}};
  auto [onInts, onFloats] =
      predicates[llvm::to_underlying(op) - llvm::to_underlying(Operator::Less)];
  if (lhs.getType().isF32())
    return arith::CmpFOp::create(builder, onFloats, lhs, rhs);
  return arith::CmpIOp::create(builder, onInts, lhs, rhs);
}

Value Emitter::emitComparison(const Expr &expr) {
  Value lhs = emitValue(*expr.operands.front());
  bool isNot = expr.op == Operator::Not;
  Value rhs =
      isNot ? constant(0, lhs.getType()) : emitValue(*expr.operands.back());
  locate(expr.span);
  return compare(builder, isNot ? Operator::Equal : expr.op, lhs, rhs);
}

Value Emitter::emitTest(const Expr &expr) {
  if (expr.value) {
    locate(expr.span);
    bool holds = expr.type->isInteger() ? expr.value->asInt() != 0
                                        : expr.value->asFloat() != 0;
    return arith::ConstantOp::create(builder, builder.getBoolAttr(holds));
  }
  if (expr.op == Operator::And || expr.op == Operator::Or)
    return emitShortCircuit(expr);
  if (isTest(expr.op))
    return emitComparison(expr);
  Value value = emitValue(expr);
  return compare(builder, Operator::NotEqual, value,
                 constant(0, value.getType()));
}

template <typename IntOp, typename FloatOp>
static Value create(ImplicitLocOpBuilder &builder, Value lhs, Value rhs) {
  if (getElementTypeOrSelf(lhs).isF32())
    return FloatOp::create(builder, lhs, rhs);
  return IntOp::create(builder, lhs, rhs);
}

Value Emitter::emitArithmetic(const Expr &expr) {
  Value lhs = emitValue(*expr.operands.front());
  Value rhs =
      expr.kind == Expr::Binary ? emitValue(*expr.operands.back()) : lhs;
  locate(expr.span);
  bool isInteger = expr.type->getLeaf()->isInteger();
  if (checks && isInteger &&
      (expr.op == Operator::Divide || expr.op == Operator::Remainder)) {
    if (expr.type->isTensor)
      checkElementDivisions(lhs, rhs, *expr.type);
    else
      checkDivision(lhs, rhs);
  }

  switch (expr.op) {
  case Operator::Add:
    return create<arith::AddIOp, arith::AddFOp>(builder, lhs, rhs);
  case Operator::Subtract:
    return create<arith::SubIOp, arith::SubFOp>(builder, lhs, rhs);
  case Operator::Multiply:
    return create<arith::MulIOp, arith::MulFOp>(builder, lhs, rhs);
  case Operator::Divide:
    return create<arith::DivSIOp, arith::DivFOp>(builder, lhs, rhs);
  case Operator::Remainder:
    return arith::RemSIOp::create(builder, lhs, rhs);
  case Operator::Matmul:
    return MatmulOp::create(builder, lhs, rhs);
  case Operator::Negate: {
    if (!isInteger)
      return arith::NegFOp::create(builder, lhs);
    Value zero = constant(0, builder.getI32Type());
    if (expr.type->isTensor)
      zero = SplatOp::create(builder, lhs.getType(), zero);
    return arith::SubIOp::create(builder, zero, lhs);
  }
  default:
    return lhs;
  }
}

Value Emitter::emitConversion(const Expr &expr) {
  const ast::Type &from = *expr.operands.front()->type;
  Value value = emitValue(*expr.operands.front());
  Type type = getValueType(*expr.type);
  if (expr.type->isTensor && !from.isTensor)
    return SplatOp::create(builder, type, value);
  if (from.kind == ast::Type::Char)
    return arith::ExtUIOp::create(builder, type, value);
  if (expr.type->getLeaf()->kind == ast::Type::Float)
    return arith::SIToFPOp::create(builder, type, value);
  bool narrows = expr.type->kind == ast::Type::Char;
  if (!from.getLeaf()->isInteger())
    value = arith::FPToSIOp::create(
        builder, narrows ? builder.getI32Type() : type, value);
  return narrows ? arith::TruncIOp::create(builder, type, value) : value;
}

void Emitter::emitPutf(const Expr &call) {
  auto text = RefType::get(ShapedType::kDynamic, builder.getI8Type());
  SmallVector<Value> arguments;
  for (const Expr *argument : llvm::drop_begin(call.operands))
    arguments.push_back(argument->type->isArray()
                            ? decay(emitPlace(*argument), text)
                            : emitValue(*argument));
  locate(call.span);
  PutfOp::create(builder, call.operands.front()->text, arguments);
}

Value Emitter::emitCall(const Expr &call, bool isUsed) {
  const ast::Function &callee = *call.callee;
  if (callee.kind == ast::Function::Printf) {
    emitPutf(call);
    return nullptr;
  }
  locate(call.span);
  SmallVector<Value> arguments;
  if (call.type->isRecord())
    arguments.push_back(createVariable("result", *call.type).ref);
  if (callee.kind == ast::Function::Timer)
    arguments.push_back(constant(reporter.getLocation(call.span).getLine(),
                                 builder.getI32Type()));

  Place array;
  for (auto [argument, parameter] :
       llvm::zip(call.operands, callee.parameters)) {
    const ast::Type &type = *parameter->type;
    if (type.isScalar()) {
      arguments.push_back(emitValue(*argument));
    } else if (type.isRecord()) {
      Place copy = createVariable(parameter->name, type);
      store(emitSource(*argument), copy, type);
      arguments.push_back(copy.ref);
    } else {
      array = emitPlace(*argument);
      trackBounds(array, *argument->type);
      arguments.push_back(decay(array, getRefType(type)));
      if (checks && callee.body)
        arguments.append({array.offset, array.size});
    }
  }

  locate(call.span);
  // The runtime is given the count of elements, or returns it.
  bool checksCount = array.size && !callee.body;
  if (checksCount && arguments.size() == 2)
    checkInside(array, arguments.front(), call);
  auto op = func::CallOp::create(builder, functions.lookup(&callee), arguments);
  if (checksCount && arguments.size() == 1)
    checkInside(array, op.getResult(0), call);
  if (checks && isUsed && callee.mayFallOffEnd)
    require(LoadOp::create(builder, getResultFlag(), ValueRange()),
            ast::quote(callee.name) +
                " ended without a return, but its value is used");
  if (call.type->isRecord())
    return arguments.front();
  return op.getNumResults() > 0 ? op.getResult(0) : Value();
}

Value Emitter::emitValue(const Expr &expr) {
  if (expr.value) {
    locate(expr.span);
    return arith::ConstantOp::create(builder,
                                     getAttribute(*expr.value, *expr.type));
  }
  switch (expr.kind) {
  case Expr::Call:
    return emitCall(expr);
  case Expr::Convert:
    return emitConversion(expr);
  case Expr::Unary:
  case Expr::Binary:
    if (!isTest(expr.op))
      return emitArithmetic(expr);
    return arith::ExtUIOp::create(builder, builder.getI32Type(),
                                  emitTest(expr));
  default:
    break;
  }
  Place place = emitPlace(expr);
  locate(expr.span);
  if (place.isSet)
    require(LoadOp::create(builder, place.isSet, ValueRange()),
            ast::quote(expr.variable->name) + " is read before it has a value");
  return load(place, *expr.type);
}
