// The passes that put loops and facts in the form that other tools need.

#ifndef SYSY_TRANSFORMS_HANDOVER_PASSES_H
#define SYSY_TRANSFORMS_HANDOVER_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Transforms/Handover/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_HANDOVER_PASSES_H
