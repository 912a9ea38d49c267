// What is known of the functions that a program calls but does not define.

#ifndef SYSY_SUPPORT_RUNTIME_H
#define SYSY_SUPPORT_RUNTIME_H

#include "mlir/Support/LLVM.h"

namespace mlir::sysy {

/// None keeps a pointer or touches the program's memory in any other way.
enum class RuntimeEffect : uint8_t {
  InputOutput,
  ReadsArray,
  WritesArray,
  /// No work may move across it.
  Timer,
  Unknown,
};

RuntimeEffect getRuntimeEffect(StringRef symbol);

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_RUNTIME_H
