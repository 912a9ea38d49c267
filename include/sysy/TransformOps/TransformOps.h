// The checked loop transformations, as ops of the transform dialect.

#ifndef SYSY_TRANSFORMOPS_TRANSFORMOPS_H
#define SYSY_TRANSFORMOPS_TRANSFORMOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#define GET_OP_CLASSES
#include "sysy/TransformOps/TransformOps.h.inc"

namespace mlir::sysy {

void registerTransformOps(DialectRegistry &registry);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMOPS_TRANSFORMOPS_H
