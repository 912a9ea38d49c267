// The passes that work on the whole program and its memory.

#ifndef SYSY_TRANSFORMS_PROGRAM_PASSES_H
#define SYSY_TRANSFORMS_PROGRAM_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Transforms/Program/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_PROGRAM_PASSES_H
