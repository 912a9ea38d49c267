// The parts of a record that are accessed on their own.

#ifndef SYSY_SUPPORT_BYTERANGES_H
#define SYSY_SUPPORT_BYTERANGES_H

#include "mlir/IR/Types.h"

namespace mlir::sysy {

struct ByteRange {
  int64_t offset;
  int64_t size;
  Type type;
};

/// Whether any two ranges are the same, type included, or do not overlap.
inline bool areSeparable(SmallVector<ByteRange> ranges) {
  llvm::sort(ranges, [](const ByteRange &a, const ByteRange &b) {
    return a.offset < b.offset;
  });
  return llvm::all_of(
      llvm::zip(ranges, llvm::drop_begin(ranges, !ranges.empty())),
      [](auto pair) {
        auto [a, b] = pair;
        return a.offset == b.offset ? a.type == b.type
                                    : a.offset + a.size <= b.offset;
      });
}

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_BYTERANGES_H
