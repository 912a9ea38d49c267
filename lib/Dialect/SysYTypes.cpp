// Syntax and verification of the dialect's types.

#include "sysy/Dialect/SysYTypes.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;

#define GET_TYPEDEF_CLASSES
#include "sysy/Dialect/SysYTypes.cpp.inc"

void SysYDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "sysy/Dialect/SysYTypes.cpp.inc"
      >();
}

Type RefType::parse(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> shape;
  Type elementType;
  if (parser.parseLess() || parser.parseDimensionList(shape) ||
      parser.parseType(elementType) || parser.parseGreater())
    return {};
  return parser.getChecked<RefType>(loc, parser.getContext(), shape,
                                    elementType);
}

void RefType::print(AsmPrinter &printer) const {
  printer << '<';
  if (getRank() > 0) {
    printer.printDimensionList(getShape());
    printer << 'x';
  }
  printer << getElementType() << '>';
}

static bool isElementType(Type type) {
  return isa<RecordType>(type) || type.isSignlessInteger() || type.isF32();
}

LogicalResult RefType::verify(function_ref<InFlightDiagnostic()> emitError,
                              ArrayRef<int64_t> shape, Type elementType) {
  if (!isElementType(elementType))
    return emitError() << "cannot refer to elements of type " << elementType;
  if (!shape.empty() && ShapedType::isDynamic(shape.front()))
    shape = shape.drop_front();
  if (!ShapedType::isStaticShape(shape))
    return emitError() << "only the first extent may be unknown";

  // Inner extents come first, since a zero in front still leaves their strides.
  uint64_t size = 1;
  for (uint64_t extent : llvm::reverse(shape)) {
    size = llvm::SaturatingMultiply(size, extent);
    if (size > maxElements)
      return emitError() << "has more than " << maxElements << " elements";
  }
  return success();
}

int64_t RefType::getElementBytes() const {
  if (RecordType record = getRecord())
    return record.getSize();
  return llvm::divideCeil(getElementType().getIntOrFloatBitWidth(), 8);
}

LogicalResult RecordType::verify(function_ref<InFlightDiagnostic()> emitError,
                                 StringAttr, int64_t size, int64_t alignment,
                                 ArrayRef<MemberAttr> members) {
  if (!llvm::isPowerOf2_64(alignment) || size < 0 || size % alignment != 0)
    return emitError() << "size must be a multiple of a power-of-two alignment";
  for (MemberAttr member : members) {
    auto type = dyn_cast<RefType>(member.getType());
    if (!type || !type.hasStaticShape() || member.getOffset() < 0 ||
        member.getOffset() > size - type.getBytes())
      return emitError() << "member " << member.getName()
                         << " must be a reference to a part of the record";
  }
  return success();
}

MemberAttr RecordType::getMember(StringAttr name) const {
  const auto *found = llvm::find_if(getMembers(), [&](MemberAttr member) {
    return member.getName() == name;
  });
  return found == getMembers().end() ? nullptr : *found;
}

MemRefType RefType::getObjectType() const {
  if (getRecord())
    return MemRefType::get(getBytes(), IntegerType::get(getContext(), 8));
  return MemRefType::get(getShape(), getElementType());
}

MemRefType RefType::getViewType() const {
  if (getRecord())
    return MemRefType::get(ShapedType::kDynamic,
                           IntegerType::get(getContext(), 8));
  if (getRank() == 0)
    return getObjectType();
  SmallVector<int64_t> strides(getRank(), 1);
  for (size_t i = getRank() - 1; i > 0; --i)
    strides[i - 1] = strides[i] * getShape()[i];
  return MemRefType::get(
      getShape(), getElementType(),
      StridedLayoutAttr::get(getContext(), ShapedType::kDynamic, strides));
}
