// The C library as generated code may use it.

#ifndef SYSY_LIB_TARGET_LIBRARIES_H
#define SYSY_LIB_TARGET_LIBRARIES_H

#include "llvm/Analysis/TargetLibraryInfo.h"

namespace mlir::sysy {

/// The contest's board and PKU's runtime have memset and memcpy, and no more.
inline llvm::TargetLibraryInfoImpl getLibraries(const llvm::Triple &triple) {
  llvm::TargetLibraryInfoImpl libraries(triple);
  libraries.disableAllFunctions();
  libraries.setAvailable(llvm::LibFunc_memset);
  libraries.setAvailable(llvm::LibFunc_memcpy);
  return libraries;
}

} // namespace mlir::sysy

#endif // SYSY_LIB_TARGET_LIBRARIES_H
