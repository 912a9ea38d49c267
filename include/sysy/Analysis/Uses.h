// How a variable is used, through views and calls.

#ifndef SYSY_ANALYSIS_USES_H
#define SYSY_ANALYSIS_USES_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Effects.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy {

struct Uses {
  /// Adds the uses of a variable's address.
  void add(Value address, const ProgramAnalysis &program);

  /// The loads, stores and calls that take the address or a view of it.
  SmallVector<Operation *> users;
  bool isRead = false;
  bool isWritten = false;
};

using GlobalAddresses = llvm::MapVector<memref::GlobalOp, SmallVector<Value>>;

/// For each private global, the results of `memref.get_global`.
GlobalAddresses collectGlobalAddresses(ModuleOp module);

/// The value that an element of `global` starts with; null if that is unknown.
TypedAttr getInitialElement(memref::GlobalOp global, int64_t offset);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_USES_H
