// The passes that take scf, memref, arith and func to the LLVM dialect.

#ifndef SYSY_CONVERSION_SCFTOLLVM_PASSES_H
#define SYSY_CONVERSION_SCFTOLLVM_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_CONVERSION_SCFTOLLVM_PASSES_H
