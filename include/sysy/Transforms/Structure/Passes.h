// The passes that give a program the form that the optimiser works on.

#ifndef SYSY_TRANSFORMS_STRUCTURE_PASSES_H
#define SYSY_TRANSFORMS_STRUCTURE_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Transforms/Structure/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_STRUCTURE_PASSES_H
