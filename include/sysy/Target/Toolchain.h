// Assembling, linking and running, with the system's programs or in process.

#ifndef SYSY_TARGET_TOOLCHAIN_H
#define SYSY_TARGET_TOOLCHAIN_H

#include "sysy/Target/Machine.h"

namespace mlir::sysy {

/// Turns a file of RISC-V assembly into an object file.
llvm::Error assemble(const Machine &machine, StringRef input, StringRef output);

/// Links an object or assembly file with the runtime, statically.
llvm::Error link(const Machine &machine, StringRef input, StringRef output,
                 bool usesThreads);

// These return the program's exit status.

llvm::Expected<int> runUnderQemu(const Machine &machine, StringRef executable);
llvm::Expected<int> runInProcess(StringRef object, bool usesThreads);

} // namespace mlir::sysy

#endif // SYSY_TARGET_TOOLCHAIN_H
