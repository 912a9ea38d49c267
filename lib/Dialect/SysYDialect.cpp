// Registration of the dialect, and the code that ODS generates for its ops.

#include "mlir/IR/Builders.h"
#include "sysy/Dialect/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

#include "sysy/Dialect/SysYDialect.cpp.inc"

namespace {
/// Prints each record once, under its source name.
struct RecordAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::getAlias;
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &os) const override {
    auto record = dyn_cast<RecordType>(type);
    if (!record)
      return AliasResult::NoAlias;
    os << record.getName().getValue();
    return AliasResult::FinalAlias;
  }
};
} // namespace

void SysYDialect::initialize() {
  addInterfaces<RecordAliases>();
  registerAttributes();
  registerTypes();
  addOperations<
#define GET_OP_LIST
#include "sysy/Dialect/SysYOps.cpp.inc"
      >();
}

/// Parses a region of statements, whose final `sysy.yield` is implied.
static ParseResult parseStatements(OpAsmParser &parser, Region &region) {
  Location loc = parser.getEncodedSourceLoc(parser.getCurrentLocation());
  if (parser.parseRegion(region))
    return failure();
  Block &block = region.empty() ? region.emplaceBlock() : region.back();
  if (!block.mightHaveTerminator()) {
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&block);
    YieldOp::create(builder, loc);
  }
  return success();
}

static void printStatements(OpAsmPrinter &printer, Operation *,
                            Region &region) {
  printer.printRegion(region, /*printEntryBlockArgs=*/false,
                      !isa<YieldOp>(region.front().back()));
}

#define GET_OP_CLASSES
#include "sysy/Dialect/SysYOps.cpp.inc"
