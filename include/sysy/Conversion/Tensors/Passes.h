// The passes that take tensor values through linalg to loops.

#ifndef SYSY_CONVERSION_TENSORS_PASSES_H
#define SYSY_CONVERSION_TENSORS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Conversion/Tensors/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_CONVERSION_TENSORS_PASSES_H
