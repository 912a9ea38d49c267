// Syntax and verification of variables, initialisers and accesses.

#include "mlir/IR/Builders.h"
#include "sysy/Dialect/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

static LogicalResult verifyPositions(Operation *op, RefType type,
                                     ArrayRef<int64_t> positions) {
  int64_t size = type.getRecord() ? type.getBytes() : type.getNumElements();
  for (int64_t position : positions)
    if (position < 0 || position >= size)
      return op->emitOpError("position ") << position << " is outside " << type;
  return success();
}

static LogicalResult verifyElementType(Operation *op, RefType type,
                                       Type valueType) {
  if (type.getRecord() ? valueType.isInteger(8)
                       : valueType == type.getElementType())
    return success();
  return op->emitOpError("cannot initialise ")
         << type << " with values of type " << valueType;
}

static LogicalResult verifyConstants(Operation *op, RefType type,
                                     SparseAttr constants) {
  if (failed(
          verifyElementType(op, type, constants.getValues().getElementType())))
    return failure();
  return verifyPositions(op, type, constants.getPositions());
}

template <typename AccessOp>
static LogicalResult verifyAccess(AccessOp op) {
  size_t rank = op.getRef().getType().getRank();
  if (op.getIndices().size() == rank)
    return success();
  return op.emitOpError("expected ")
         << rank << " subscripts, but got " << op.getIndices().size();
}

void VarOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getRef(), getName());
}

LogicalResult GlobalOp::verify() {
  if (SparseAttr initializer = getInitializerAttr())
    return verifyConstants(*this, getType(), initializer);
  return success();
}

void AddressOfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getRef(), getGlobal());
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto global =
      symbols.lookupNearestSymbolFrom<GlobalOp>(*this, getGlobalAttr());
  if (!global)
    return emitOpError() << getGlobalAttr() << " is not a sysy.global";
  if (global.getType() != getType())
    return emitOpError() << getGlobalAttr() << " has type " << global.getType();
  return success();
}

ParseResult InitOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand ref;
  SmallVector<OpAsmParser::UnresolvedOperand> values;
  SmallVector<int64_t> positions;
  auto parseElement = [&] {
    return failure(parser.parseInteger(positions.emplace_back()) ||
                   parser.parseColon() ||
                   parser.parseOperand(values.emplace_back()));
  };

  auto &properties = state.getOrAddProperties<Properties>();
  if (parser.parseOperand(ref) || parser.parseEqual() ||
      parser.parseCustomAttributeWithFallback(properties.constants))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("with")) &&
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                     parseElement))
    return failure();
  properties.positions = parser.getBuilder().getDenseI64ArrayAttr(positions);

  RefType type;
  return failure(
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type) ||
      parser.resolveOperand(ref, type, state.operands) ||
      parser.resolveOperands(values, type.getElementType(), state.operands));
}

void InitOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getRef() << " = ";
  printer.printStrippedAttrOrType(getConstants());
  if (!getValues().empty()) {
    printer << " with [";
    llvm::interleaveComma(
        llvm::zip(getPositions(), getValues()), printer, [&](auto element) {
          printer << std::get<0>(element) << ": " << std::get<1>(element);
        });
    printer << ']';
  }
  printer.printOptionalAttrDict((*this)->getAttrs(), getAttributeNames());
  printer << " : " << Type(getRef().getType());
}

LogicalResult InitOp::verify() {
  RefType type = getRef().getType();
  if (getPositions().size() != getValues().size())
    return emitOpError("expected one position for each value");
  if (type.getRecord() && !getValues().empty())
    return emitOpError("of records takes constants only");
  for (Type valueType : getValues().getTypes())
    if (failed(verifyElementType(*this, type, valueType)))
      return failure();
  if (failed(verifyPositions(*this, type, getPositions())))
    return failure();
  return verifyConstants(*this, type, getConstants());
}

LogicalResult LoadOp::verify() { return verifyAccess(*this); }

LogicalResult StoreOp::verify() { return verifyAccess(*this); }

LogicalResult SubarrayOp::inferReturnTypes(MLIRContext *,
                                           std::optional<Location> loc,
                                           Adaptor adaptor,
                                           SmallVectorImpl<Type> &types) {
  auto type = dyn_cast<RefType>(adaptor.getRef().getType());
  size_t count = adaptor.getIndices().size();
  if (!type || count == 0 ||
      count + (type.getRecord() ? 0 : 1) > type.getRank())
    return emitOptionalError(loc, "expected some, but not all, subscripts of ",
                             adaptor.getRef().getType());
  types.push_back(type.dropFront(count));
  return success();
}

LogicalResult DecayOp::verify() {
  RefType from = getRef().getType();
  RefType to = getType();
  bool decays = from.getRank() > 0 && !to.hasStaticShape() &&
                from.getElementType() == to.getElementType() &&
                (to.getRank() == 1 || from.dropFront(1) == to.dropFront(1));
  if (!decays)
    return emitOpError() << from << " does not decay to " << to;
  return success();
}
