// Emits the run-time checks of -fcheck.

#include "Emitter.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using arith::CmpIPredicate;

void Emitter::require(Value condition, const Twine &fault) {
  auto loc = cast<FileLineColLoc>(builder.getLoc());
  cf::AssertOp::create(builder, condition,
                       llvm::formatv("{0}:{1}:{2}: run-time error: {3}\n",
                                     loc.getFilename().getValue(),
                                     loc.getLine(), loc.getColumn(), fault)
                           .str());
}

void Emitter::setFlag(Value flag, bool value) {
  StoreOp::create(
      builder, arith::ConstantOp::create(builder, builder.getBoolAttr(value)),
      flag, ValueRange());
}

/// Whether the last function that can fall off its end did return a value.
Value Emitter::getResultFlag() {
  if (!resultFlag) {
    OpBuilder detached(builder.getContext());
    resultFlag =
        GlobalOp::create(detached, builder.getLoc(), "result.set",
                         RefType::get({}, builder.getI1Type()), nullptr);
    symbols.insert(resultFlag);
  }
  return getAddress(resultFlag).ref;
}

/// A variable or a member that is an array is its own whole array.
void Emitter::trackBounds(Place &array, const ast::Type &type) {
  if (!checks || array.size)
    return;
  array.offset = constant(0, builder.getI64Type());
  array.size = constant(type.countLeaves(), builder.getI64Type());
}

void Emitter::checkInside(const Place &place, Value count,
                          const ast::Expr &expr) {
  Type wide = builder.getI64Type();
  if (count.getType() != wide)
    count = arith::ExtSIOp::create(builder, wide, count);
  Value end = arith::AddIOp::create(builder, place.offset, count);
  Value startsInside = arith::CmpIOp::create(builder, CmpIPredicate::sge,
                                             place.offset, constant(0, wide));
  Value endsInside =
      arith::CmpIOp::create(builder, CmpIPredicate::sle, end, place.size);
  require(arith::AndIOp::create(builder, startsInside, endsInside),
          ast::quote(expr.span.getText()) + " leaves its array");
}

void Emitter::checkSubscript(Place &part, const ast::Expr &subscript,
                             Value index) {
  Type wide = builder.getI64Type();
  trackBounds(part, *subscript.operands.front()->type);
  Value stride = constant(subscript.type->countLeaves(), wide);
  Value distance = arith::MulIOp::create(
      builder, arith::ExtSIOp::create(builder, wide, index), stride);
  part.offset = arith::AddIOp::create(builder, part.offset, distance);
  // A plain row may lie outside, if the next subscript leads back inside.
  if (!subscript.type->isArray() || subscript.type->isTensor)
    checkInside(part, stride, subscript);
}

void Emitter::checkDivision(Value lhs, Value rhs) {
  auto differs = [&](Value value, int64_t from) -> Value {
    return arith::CmpIOp::create(builder, CmpIPredicate::ne, value,
                                 constant(from, value.getType()));
  };
  require(differs(rhs, 0), "division by zero");
  Value isNotLeast = differs(lhs, INT32_MIN);
  require(arith::OrIOp::create(builder, isNotLeast, differs(rhs, -1)),
          "the quotient of -2147483648 and -1 does not fit in an int");
}

void Emitter::checkElementDivisions(Value lhs, Value rhs,
                                    const ast::Type &type) {
  Type i32 = builder.getI32Type();
  auto flatten = [&](Value tensor) {
    Place place = createVariable("value", type);
    store(tensor, place, type);
    return decay(place, RefType::get(ShapedType::kDynamic, i32));
  };
  Value dividends = flatten(lhs);
  Value divisors = flatten(rhs);
  Value zero = constant(0, i32);
  Value count = constant(type.countLeaves(), i32);
  auto loop = scf::ForOp::create(builder, zero, count, constant(1, i32));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  Value dividend = LoadOp::create(builder, dividends, loop.getInductionVar());
  checkDivision(dividend,
                LoadOp::create(builder, divisors, loop.getInductionVar()));
}
