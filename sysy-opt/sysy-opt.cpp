// Runs passes on any stage of a SysY program.

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "sysy/Registration.h"
#include "sysy/Support/LargeStack.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  sysy::registerSysYDialects(registry);
  sysy::registerSysYPasses();
  return sysy::runOnLargeStack([&] {
    return asMainReturnCode(
        MlirOptMain(argc, argv, "SysY optimiser\n", registry));
  });
}
