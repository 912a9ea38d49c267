// Describes an access in terms of the array that it ends up in.

#include "sysy/Analysis/Access.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::sysy;

OperandRange sysy::getAddressOperands(Operation *access) {
  return access->getOperands().drop_front(isa<memref::StoreOp>(access) ? 1 : 0);
}

bool sysy::isExactAsSubscript(const Polynomial &form) {
  ArrayRef<Polynomial::Term> terms = form.getTerms();
  return form.isLinear() && std::abs(form.getConstantTerm()) <= maxSubscript &&
         (terms.empty() ||
          (terms.size() == 1 && std::abs(terms[0].coefficient) == 1));
}

/// Whether `view` is its source with the leading subscripts filled in.
static bool isPartlyIndexed(memref::SubViewOp view) {
  int64_t dropped = view.getSourceType().getRank() - view.getType().getRank();
  return view.hasUnitStride() &&
         view.getType().getShape() ==
             view.getSourceType().getShape().drop_front(dropped) &&
         view.getStaticSizes().drop_front(dropped) ==
             view.getType().getShape() &&
         llvm::all_of(view.getStaticOffsets().drop_front(dropped),
                      [](int64_t offset) { return offset == 0; });
}

std::optional<Access> Access::of(Operation *op, Expander &expander) {
  if (!isa<memref::LoadOp, memref::StoreOp>(op))
    return std::nullopt;
  Value memref = getAddressOperands(op).front();
  Access access;
  access.op = op;
  access.object = getObject(memref);
  access.isWrite = isa<memref::StoreOp>(op);
  for (Value index : getAddressOperands(op).drop_front())
    access.subscripts.push_back(expander.expand(index));

  while (true) {
    if (auto cast = memref.getDefiningOp<memref::CastOp>();
        cast && isa<MemRefType>(cast.getSource().getType())) {
      memref = cast.getSource();
      continue;
    }
    auto view = memref.getDefiningOp<memref::SubViewOp>();
    if (!view || !isPartlyIndexed(view))
      break;
    SmallVector<OpFoldResult> offsets = view.getMixedOffsets();
    for (OpFoldResult offset :
         llvm::reverse(ArrayRef(offsets).drop_back(access.subscripts.size()))) {
      std::optional<int64_t> constant = getConstantIntValue(offset);
      access.subscripts.insert(access.subscripts.begin(),
                               constant ? *constant
                                        : expander.expand(cast<Value>(offset)));
    }
    memref = view.getSource();
  }

  SmallVector<int64_t> strides;
  int64_t start = 0;
  if (failed(cast<MemRefType>(memref.getType())
                 .getStridesAndOffset(strides, start)) ||
      !ShapedType::isStaticShape(strides))
    return access;
  access.base = cast<TypedValue<MemRefType>>(memref);
  access.offset = 0;
  for (auto [subscript, stride] : llvm::zip(access.subscripts, strides))
    access.offset = (access.offset + subscript * stride).wrap();
  return access;
}

bool Access::isComparableWith(const Access &other) const {
  if (!base || !other.base)
    return false;
  return base == other.base ||
         (object == other.object && base.getDefiningOp<memref::GetGlobalOp>() &&
          other.base.getDefiningOp<memref::GetGlobalOp>());
}

std::optional<int64_t> Access::getDistanceFrom(const Access &other) const {
  if (!isComparableWith(other))
    return std::nullopt;
  return (offset - other.offset).wrap().getIfConstant();
}

bool Access::isInBounds(Ranges &ranges) const {
  if (!base || !isa_and_present<memref::GetGlobalOp, memref::AllocaOp>(
                   base.getDefiningOp()))
    return false;
  return llvm::all_of(
      llvm::zip(subscripts, base.getType().getShape()), [&](auto dimension) {
        auto &[subscript, extent] = dimension;
        return Interval{0, extent - 1}.contains(ranges.get(subscript));
      });
}
