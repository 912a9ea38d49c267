// What the command line asks sysyc to do.

#ifndef SYSY_SYSYC_OPTIONS_H
#define SYSY_SYSYC_OPTIONS_H

#include "sysy/Frontend/Options.h"
#include "sysy/Target/Machine.h"

namespace mlir::sysy {

/// In the order in which they are reached.
enum class Product : uint8_t {
  Nothing,
  SyntaxTree,
  Initializers,
  SysY,
  SCF,
  LLVMDialect,
  LLVMIR,
  Html,
  Assembly,
  Object,
  Executable,
  Run,
};

struct DriverOptions {
  bool hasUserPasses() const {
    return !passesOnSysY.empty() || !passesOnLoops.empty() ||
           !passesBeforeLLVM.empty() || !transformScript.empty();
  }

  std::string input;
  std::string output;
  Product product = Product::Executable;
  FrontendOptions frontend;
  MachineOptions machine;
  bool lineTables = false;
  bool parallel = false;
  bool ignoreCostModels = false;
  bool timeReport = false;
  bool verifyEach = false;

  /// Regular expressions for the passes whose remarks are shown.
  std::string appliedRemarks;
  std::string missedRemarks;

  std::vector<std::string> passPlugins;
  std::vector<std::string> dialectPlugins;
  std::vector<std::string> passesOnSysY;
  std::vector<std::string> passesOnLoops;
  std::vector<std::string> passesBeforeLLVM;
  std::vector<std::string> disabledPasses;
  std::string transformScript;
};

/// Exits after --help, --version or an unknown flag.
llvm::Expected<DriverOptions> parseCommandLine(int argc, char **argv);

} // namespace mlir::sysy

#endif // SYSY_SYSYC_OPTIONS_H
