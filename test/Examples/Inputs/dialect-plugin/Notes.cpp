// The smallest dialect plugin: it accepts any op named "notes.*", and the
// attribute "notes.binary" on ops that always have two operands.

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

namespace {
struct NotesDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NotesDialect)

  explicit NotesDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<NotesDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "notes"; }

  LogicalResult verifyOperationAttribute(Operation *op,
                                         NamedAttribute) override {
    if (op->hasTrait<OpTrait::NOperands<2>::Impl>())
      return success();
    return op->emitOpError("is not binary");
  }
};
} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Notes", "1",
          [](DialectRegistry *registry) { registry->insert<NotesDialect>(); }};
}
