// From the LLVM dialect to machine code.

#ifndef SYSY_TARGET_CODEGEN_H
#define SYSY_TARGET_CODEGEN_H

#include "sysy/Target/Machine.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir::sysy {

/// Translates to LLVM IR for `machine`. Null after an error.
std::unique_ptr<llvm::Module> exportToLLVM(ModuleOp module,
                                           const Machine &machine,
                                           llvm::LLVMContext &context);

/// Runs LLVM's optimiser, if `machine` optimises.
void optimize(llvm::Module &module, const Machine &machine);

/// Assembly that GNU binutils 2.40 accept.
std::string emitAssembly(llvm::Module &module, const Machine &machine);

/// An object file for the host. RISC-V objects are made by `assemble`.
std::string emitObject(llvm::Module &module, const Machine &machine);

} // namespace mlir::sysy

#endif // SYSY_TARGET_CODEGEN_H
