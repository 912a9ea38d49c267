// The passes that reorder and rewrite loop nests.

#ifndef SYSY_TRANSFORMS_LOOPS_PASSES_H
#define SYSY_TRANSFORMS_LOOPS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Transforms/Loops/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_LOOPS_PASSES_H
