// The sysy dialect with its types and attributes, but not its ops.

#ifndef SYSY_DIALECT_SYSYTYPES_H
#define SYSY_DIALECT_SYSYTYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "sysy/Dialect/SysYDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "sysy/Dialect/SysYAttributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "sysy/Dialect/SysYTypes.h.inc"

#endif // SYSY_DIALECT_SYSYTYPES_H
