// The passes that leave work undone.

#ifndef SYSY_TRANSFORMS_SHORTCUTS_PASSES_H
#define SYSY_TRANSFORMS_SHORTCUTS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Transforms/Shortcuts/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_SHORTCUTS_PASSES_H
