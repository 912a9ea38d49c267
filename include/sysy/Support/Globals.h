// Globals and declarations that passes add to a module.

#ifndef SYSY_SUPPORT_GLOBALS_H
#define SYSY_SUPPORT_GLOBALS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Support/Symbols.h"

namespace mlir::sysy {

/// A private global that starts with `contents`.
memref::GlobalOp createGlobal(SymbolInserter &symbols, Location loc,
                              const Twine &name, DenseElementsAttr contents,
                              bool isConstant);
memref::GlobalOp createZeroGlobal(SymbolInserter &symbols, Location loc,
                                  const Twine &name, MemRefType type);
/// A constant that holds `text` and a zero byte.
memref::GlobalOp createString(SymbolInserter &symbols, Location loc,
                              const Twine &name, StringRef text);

Value getAddress(OpBuilder &builder, Location loc, memref::GlobalOp global);
/// The address of a string, as a `memref<?xi8>`.
Value getText(OpBuilder &builder, Location loc, memref::GlobalOp string);

/// Whether `value` is a constant, or a whole global under some type.
bool isSameEverywhere(Value value);
/// Makes such a value again.
Value recreate(OpBuilder &builder, Value value);

/// A private function without a body.
func::FuncOp createFunction(SymbolInserter &symbols, Location loc,
                            const Twine &name, TypeRange inputs,
                            TypeRange results);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_GLOBALS_H
