// What differs between the iterations of a loop that run side by side.

#ifndef SYSY_LIB_TRANSFORMS_LOOPS_LANES_H
#define SYSY_LIB_TRANSFORMS_LOOPS_LANES_H

#include "sysy/Analysis/Nest.h"

namespace mlir::sysy {

/// A thread's chunk of rows is a multiple of this, to keep most blocks whole.
constexpr int64_t rowsPerChunk = 12;

class Lanes {
public:
  /// A load is the same in all lanes only if `isFixed` says so as well.
  Lanes(scf::ForOp loop, function_ref<bool(Operation *)> isFixed);

  bool varies(Value value) const { return varying.contains(value); }
  /// Whether `op` need only run once for all lanes.
  bool isShared(Operation *op) const { return shared.contains(op); }
  bool hasSharedBounds(scf::ForOp inner) const;

private:
  DenseSet<Value> varying;
  DenseSet<Operation *> shared;
};

/// The elements that an access moves by in each iteration of `loop`, if that
/// is a constant. Otherwise it is invalid or it holds other values.
inline Polynomial getStride(const Access &access, scf::ForOp loop) {
  return access.offset.divide(loop.getInductionVar()).first;
}

/// The loop that holds `op`, with at most conditions in between; or null.
scf::ForOp getParentLoop(Operation *op);

/// Of the innermost `loop` and the one around it, which should become vectors;
/// or null.
scf::ForOp chooseVectorLoop(scf::ForOp loop, const ProgramAnalysis &program);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOPS_LANES_H
