// A language server for .mlir files that knows the sysy dialect.

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "sysy/Registration.h"
#include "sysy/Support/LargeStack.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  sysy::registerSysYDialects(registry);
  return sysy::runOnLargeStack(
      [&] { return failed(MlirLspServerMain(argc, argv, registry)); });
}
