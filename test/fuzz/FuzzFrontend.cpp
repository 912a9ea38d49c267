// libFuzzer's entry to the lexer, the parser and the checker.

#include "mlir/IR/Verifier.h"
#include "sysy/Frontend/Frontend.h"

using namespace mlir;
using namespace mlir::sysy;

/// A context is slow to make but never frees anything, so inputs share one for
/// a while.
static MLIRContext &getContext() {
  static std::optional<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 1000 == 0)
    context.emplace(MLIRContext::Threading::DISABLED);
  return *context;
}

static void fuzz(const SourceFile &file, Standard standard) {
  FrontendOptions options;
  options.standard = standard;
  (void)options.warnings.apply("all");
  options.runTimeChecks = file.getText().size() % 2 != 0;

  MLIRContext &context = getContext();
  DiagnosticPrinter printer(file, context, llvm::nulls());
  if (failed(checkSysY(file, options, context, Listing::SyntaxTree,
                       llvm::nulls())))
    return;

  // Whatever the checker accepts must become valid IR.
  OwningOpRef<ModuleOp> module = importSysY(file, options, context);
  DiagnosticPrinter verifierPrinter(file, context, llvm::errs());
  if (!module || failed(verify(*module)))
    abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text(reinterpret_cast<const char *>(data), size);
  SourceFile file(llvm::MemoryBufferRef(text, "input.sy"));
  for (Standard standard : {Standard::Default, Standard::SysY2022,
                            Standard::Extended, Standard::SysY2026})
    fuzz(file, standard);
  return 0;
}
