// Translates SysY to MLIR, and MLIR to LLVM IR or RISC-V assembly.

#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "sysy/Frontend/Flags.h"
#include "sysy/Frontend/Frontend.h"
#include "sysy/Registration.h"
#include "sysy/Support/LargeStack.h"
#include "sysy/Target/CodeGen.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::sysy;
namespace cl = llvm::cl;

static LogicalResult exportModule(ModuleOp module,
                                  const MachineOptions &options,
                                  bool asAssembly, raw_ostream &os) {
  llvm::Expected<Machine> machine = Machine::create(options);
  if (!machine)
    return emitError(UnknownLoc::get(module.getContext()),
                     toString(machine.takeError()));
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> exported =
      exportToLLVM(module, *machine, context);
  if (!exported)
    return failure();
  optimize(*exported, *machine);
  if (asAssembly)
    os << emitAssembly(*exported, *machine);
  else
    os << *exported;
  return success();
}

int main(int argc, char **argv) {
  FrontendFlags frontend(cl::getGeneralCategory());
  cl::opt<std::string> march("march", cl::desc("The RISC-V extensions"));
  cl::opt<std::string> mtune("mtune", cl::desc("The processor to tune for"));
  cl::opt<unsigned> level("O", cl::Prefix,
                          cl::desc("Run LLVM's optimiser, at any level but 0"));

  TranslateToMLIRRegistration import(
      "import-sysy", "Translate SysY to the sysy dialect",
      [&](llvm::SourceMgr &sources,
          MLIRContext *context) -> OwningOpRef<Operation *> {
        llvm::Expected<FrontendOptions> options = frontend.getOptions();
        if (!options) {
          emitError(UnknownLoc::get(context), toString(options.takeError()));
          return nullptr;
        }
        SourceFile file(*sources.getMemoryBuffer(sources.getMainFileID()));
        return importSysY(file, *options, *context);
      });
  auto registerExport = [&](StringRef flag, StringRef description,
                            bool asAssembly) {
    TranslateFromMLIRRegistration(
        flag, description,
        [&, asAssembly](ModuleOp module, raw_ostream &os) {
          return exportModule(module,
                              {Architecture::RV64, march, mtune, level > 0},
                              asAssembly, os);
        },
        registerSysYDialects);
  };
  registerExport("mlir-to-llvmir", "Translate the LLVM dialect to LLVM IR",
                 false);
  registerExport("mlir-to-riscv",
                 "Translate the LLVM dialect to RISC-V assembly", true);
  return runOnLargeStack(
      [&] { return failed(mlirTranslateMain(argc, argv, "SysY translator")); });
}
