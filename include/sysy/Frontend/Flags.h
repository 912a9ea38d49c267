// The front end's command-line flags, shared by sysyc and sysy-translate.

#ifndef SYSY_FRONTEND_FLAGS_H
#define SYSY_FRONTEND_FLAGS_H

#include "sysy/Frontend/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace mlir::sysy {

/// The flags are registered while an instance lives.
class FrontendFlags {
public:
  explicit FrontendFlags(llvm::cl::OptionCategory &category);
  llvm::Expected<FrontendOptions> getOptions() const;

private:
  llvm::cl::opt<std::string> standard;
  llvm::cl::list<std::string> warnings;
  llvm::cl::opt<bool> noWarnings;
  llvm::cl::opt<bool> check;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_FLAGS_H
