// Emits references to variables and their parts, with loads and stores.

#include "Emitter.h"

using namespace mlir;
using namespace mlir::sysy;
using ast::Expr;

Value Emitter::getRef(const Place &place) {
  if (place.indices.empty())
    return place.ref;
  return SubarrayOp::create(builder, place.ref, place.indices);
}

Value Emitter::decay(const Place &place, RefType type) {
  Value ref = getRef(place);
  return ref.getType() == type ? ref : DecayOp::create(builder, type, ref);
}

Place Emitter::selectMember(const Place &record, const ast::Member &member) {
  Place place(MemberOp::create(builder, getRef(record), member.name));
  if (member.bitWidth > 0)
    place.bitField = &member;
  return place;
}

Place Emitter::emitString(const Expr &string) {
  SmallVector<Attribute> bytes;
  for (char c : string.text)
    bytes.push_back(builder.getI8IntegerAttr(static_cast<int8_t>(c)));
  auto positions = llvm::to_vector(llvm::seq(string.type->extent - 1));
  OpBuilder detached(builder.getContext());
  auto global = GlobalOp::create(
      detached, builder.getLoc(), "string.literal", getRefType(*string.type),
      SparseAttr::get(builder.getI8Type(), positions, bytes),
      /*constant=*/false);
  symbols.insert(global);
  return getAddress(global);
}

Place Emitter::emitPlace(const Expr &expr) {
  locate(expr.span);
  if (expr.kind == Expr::Name) {
    if (GlobalOp global = globals.lookup(expr.variable))
      return getAddress(global);
    return locals.lookup(expr.variable);
  }
  if (expr.kind == Expr::String)
    return emitString(expr);
  if (expr.kind == Expr::Select)
    return selectMember(emitPlace(*expr.operands.front()), *expr.member);
  if (expr.kind == Expr::Subscript) {
    Place place = emitPlace(*expr.operands.front());
    place.indices.push_back(emitValue(*expr.operands.back()));
    locate(expr.span);
    if (checks)
      checkSubscript(place, expr, place.indices.back());
    return place;
  }
  if (expr.type->isRecord())
    return Place(emitCall(expr));
  // A tensor value that is indexed or passed needs a home.
  Value value = emitValue(expr);
  Place place = createVariable("value", *expr.type);
  store(value, place, *expr.type);
  return place;
}

Value Emitter::emitSource(const Expr &expr) {
  return expr.type->isRecord() ? getRef(emitPlace(expr)) : emitValue(expr);
}

Value Emitter::load(const Place &place, const ast::Type &type) {
  if (type.isTensor)
    return ReadOp::create(builder, getRef(place));
  Value unit = LoadOp::create(builder, place.ref, place.indices);
  const ast::Member *field = place.bitField;
  if (!field)
    return unit;
  int64_t spare = type.size * 8 - field->bitWidth;
  Value top = arith::ShLIOp::create(
      builder, unit, constant(spare - field->bitOffset, unit.getType()));
  Value distance = constant(spare, unit.getType());
  if (type.kind == ast::Type::Char)
    return arith::ShRUIOp::create(builder, top, distance);
  return arith::ShRSIOp::create(builder, top, distance);
}

void Emitter::store(Value value, const Place &place, const ast::Type &type) {
  if (type.isRecord()) {
    CopyOp::create(builder, value, getRef(place));
    return;
  }
  if (type.isTensor) {
    WriteOp::create(builder, value, getRef(place));
    return;
  }
  if (const ast::Member *field = place.bitField) {
    Type unitType = value.getType();
    APInt mask = APInt::getBitsSet(type.size * 8, field->bitOffset,
                                   field->bitOffset + field->bitWidth);
    Value others = LoadOp::create(builder, place.ref, place.indices);
    others = arith::AndIOp::create(builder, others,
                                   constant((~mask).getSExtValue(), unitType));
    value = arith::ShLIOp::create(builder, value,
                                  constant(field->bitOffset, unitType));
    value = arith::AndIOp::create(builder, value,
                                  constant(mask.getSExtValue(), unitType));
    value = arith::OrIOp::create(builder, others, value);
  }
  StoreOp::create(builder, value, place.ref, place.indices);
  if (place.isSet)
    setFlag(place.isSet, true);
}
