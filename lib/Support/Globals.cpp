// Creates compiler-made globals and declarations.

#include "sysy/Support/Globals.h"

using namespace mlir;

memref::GlobalOp sysy::createGlobal(SymbolInserter &symbols, Location loc,
                                    const Twine &name,
                                    DenseElementsAttr contents,
                                    bool isConstant) {
  OpBuilder builder(loc.getContext());
  auto type =
      MemRefType::get(contents.getType().getShape(), contents.getElementType());
  auto global = memref::GlobalOp::create(
      builder, loc, name.str(), builder.getStringAttr("private"), type,
      contents, isConstant, /*alignment=*/nullptr);
  symbols.insert(global);
  return global;
}

memref::GlobalOp sysy::createZeroGlobal(SymbolInserter &symbols, Location loc,
                                        const Twine &name, MemRefType type) {
  auto zeros = Builder(loc.getContext())
                   .getZeroAttr(RankedTensorType::get(type.getShape(),
                                                      type.getElementType()));
  return createGlobal(symbols, loc, name, cast<DenseElementsAttr>(zeros),
                      /*isConstant=*/false);
}

memref::GlobalOp sysy::createString(SymbolInserter &symbols, Location loc,
                                    const Twine &name, StringRef text) {
  SmallVector<int8_t> bytes(text.begin(), text.end());
  bytes.push_back(0);
  auto type = RankedTensorType::get(static_cast<int64_t>(bytes.size()),
                                    IntegerType::get(loc.getContext(), 8));
  return createGlobal(symbols, loc, name,
                      DenseElementsAttr::get(type, ArrayRef(bytes)),
                      /*isConstant=*/true);
}

Value sysy::getAddress(OpBuilder &builder, Location loc,
                       memref::GlobalOp global) {
  return memref::GetGlobalOp::create(builder, loc, global.getType(),
                                     global.getName());
}

Value sysy::getText(OpBuilder &builder, Location loc, memref::GlobalOp string) {
  return memref::CastOp::create(
      builder, loc, MemRefType::get(ShapedType::kDynamic, builder.getI8Type()),
      getAddress(builder, loc, string));
}

bool sysy::isSameEverywhere(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_present<arith::ConstantOp, memref::GetGlobalOp>(op) ||
         (isa_and_present<memref::CastOp, memref::CollapseShapeOp>(op) &&
          isSameEverywhere(op->getOperand(0)));
}

Value sysy::recreate(OpBuilder &builder, Value value) {
  Operation *op = value.getDefiningOp();
  Value source =
      op->getNumOperands() > 0 ? recreate(builder, op->getOperand(0)) : Value();
  Operation *copy = builder.clone(*op);
  if (source)
    copy->setOperand(0, source);
  return copy->getResult(0);
}

func::FuncOp sysy::createFunction(SymbolInserter &symbols, Location loc,
                                  const Twine &name, TypeRange inputs,
                                  TypeRange results) {
  auto function = func::FuncOp::create(
      loc, name.str(), FunctionType::get(loc.getContext(), inputs, results));
  function.setPrivate();
  symbols.insert(function);
  return function;
}
