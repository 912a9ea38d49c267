// The passes that take the sysy dialect to scf, cf, memref and func.

#ifndef SYSY_CONVERSION_SYSYTOSCF_PASSES_H
#define SYSY_CONVERSION_SYSYTOSCF_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::sysy {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"

} // namespace mlir::sysy

#endif // SYSY_CONVERSION_SYSYTOSCF_PASSES_H
