// The ops of the sysy dialect.

#ifndef SYSY_DIALECT_SYSYOPS_H
#define SYSY_DIALECT_SYSYOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "sysy/Dialect/SysYTypes.h"

#define GET_OP_CLASSES
#include "sysy/Dialect/SysYOps.h.inc"

#endif // SYSY_DIALECT_SYSYOPS_H
