// Syntax and verification of the dialect's attributes.

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "sysy/Dialect/SysYTypes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;

#define GET_ATTRDEF_CLASSES
#include "sysy/Dialect/SysYAttributes.cpp.inc"

void SysYDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "sysy/Dialect/SysYAttributes.cpp.inc"
      >();
}

static DenseElementsAttr getList(Type elementType, ArrayRef<Attribute> values) {
  auto size = static_cast<int64_t>(values.size());
  return DenseElementsAttr::get(RankedTensorType::get(size, elementType),
                                values);
}

SparseAttr SparseAttr::get(Type elementType, ArrayRef<int64_t> positions,
                           ArrayRef<Attribute> values) {
  return get(elementType.getContext(), positions, getList(elementType, values));
}

Attribute SparseAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  Type type;
  if (parser.parseLess() || parser.parseType(type))
    return {};
  if (!type.isSignlessInteger() && !type.isF32()) {
    parser.emitError(loc, "expected an integer type or f32");
    return {};
  }

  SmallVector<int64_t> positions;
  SmallVector<Attribute> values;
  int32_t start = 0;
  size_t runBegin = 0;
  auto parseValue = [&]() -> ParseResult {
    SMLoc valueLoc = parser.getCurrentLocation();
    TypedAttr value;
    if (parser.parseAttribute(value, type))
      return failure();
    if (!isa<IntegerAttr, FloatAttr>(value) || value.getType() != type)
      return parser.emitError(valueLoc, "expected a number of type ") << type;
    positions.push_back(start + static_cast<int64_t>(values.size() - runBegin));
    values.push_back(value);
    return success();
  };
  while (succeeded(parser.parseOptionalComma())) {
    runBegin = values.size();
    if (parser.parseInteger(start) || parser.parseColon() ||
        parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                       parseValue))
      return {};
  }
  if (parser.parseGreater())
    return {};
  return parser.getChecked<SparseAttr>(loc, parser.getContext(), positions,
                                       getList(type, values));
}

void SparseAttr::print(AsmPrinter &printer) const {
  printer << '<' << getValues().getElementType();
  ArrayRef<int64_t> positions = getPositions();
  for (auto [i, value] : llvm::enumerate(getValues().getValues<Attribute>())) {
    if (i > 0 && positions[i] == positions[i - 1] + 1)
      printer << ", ";
    else
      printer << (i > 0 ? "], " : ", ") << positions[i] << ": [";
    printer.printAttributeWithoutType(value);
  }
  printer << (positions.empty() ? ">" : "]>");
}

LogicalResult SparseAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<int64_t> positions,
                                 DenseElementsAttr values) {
  if (static_cast<int64_t>(positions.size()) != values.size())
    return emitError() << "expected one position for each value";
  if (llvm::adjacent_find(positions, std::greater_equal<>()) != positions.end())
    return emitError() << "positions must ascend";
  return success();
}
