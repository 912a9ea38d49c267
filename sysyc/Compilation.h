// One run of the compiler.

#ifndef SYSY_SYSYC_COMPILATION_H
#define SYSY_SYSYC_COMPILATION_H

#include "HtmlReport.h"
#include "Options.h"
#include "mlir/Support/Timing.h"
#include "sysy/Pipelines/Pipelines.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::sysy {

/// Prints `error`, if it is one.
LogicalResult report(llvm::Error error);

class Compilation {
public:
  Compilation(const DriverOptions &options, Machine machine,
              std::unique_ptr<llvm::MemoryBuffer> input,
              const DialectRegistry &registry, TimingScope &timing);

  /// Returns the exit status.
  int run();

private:
  void enableRemarks();
  LogicalResult list();
  ModuleOp import();
  LogicalResult lower(ModuleOp module);
  LogicalResult runPasses(ModuleOp module,
                          function_ref<void(OpPassManager &)> build);
  void addUserPasses(OpPassManager &pm, ArrayRef<std::string> pipelines);
  PipelineOptions getPipelineOptions();
  int generateCode(llvm::Module &module);
  llvm::Expected<int> finishWithToolchain(StringRef code);
  bool isMLIR() const;

  const DriverOptions &options;
  Machine machine;
  std::unique_ptr<llvm::MemoryBuffer> input;
  SourceFile source;
  MLIRContext context;
  llvm::LLVMContext llvmContext;
  DiagnosticPrinter printer;
  TimingScope &timing;
  std::optional<HtmlReport> html;
  bool hasBadPipeline = false;
  unsigned numStages = 0;
};

} // namespace mlir::sysy

#endif // SYSY_SYSYC_COMPILATION_H
