// The patterns that replace upstream's, which would use memref descriptors.

#ifndef SYSY_LIB_CONVERSION_SCFTOLLVM_PATTERNS_H
#define SYSY_LIB_CONVERSION_SCFTOLLVM_PATTERNS_H

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::sysy {

void populateMemRefPatterns(RewritePatternSet &patterns,
                            const TypeConverter &types);
/// Also replaces the declarations marked `sysy.variadic` in `module`.
void populateFunctionPatterns(RewritePatternSet &patterns,
                              const TypeConverter &types, ModuleOp module);

} // namespace mlir::sysy

#endif // SYSY_LIB_CONVERSION_SCFTOLLVM_PATTERNS_H
