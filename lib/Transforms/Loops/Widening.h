// Rewrites a loop so that each op works on vectors.

#ifndef SYSY_LIB_TRANSFORMS_LOOPS_WIDENING_H
#define SYSY_LIB_TRANSFORMS_LOOPS_WIDENING_H

#include "Lanes.h"

namespace mlir::sysy {

/// Whether the subscripts of `access` come from the counter of `loop` and from
/// shared values by plain arithmetic.
bool hasFirstLane(Operation *access, scf::ForOp loop, const Lanes &lanes);

/// Replaces the nest's loop. Each access must be shared or have a constant
/// stride, which for a store is one.
void widen(const Nest &nest, const Lanes &lanes, int64_t width);

/// Where both arms of an `if` end by storing to one element, stores once behind
/// it. That needs no mask, which some cores are slow with.
void mergeStores(scf::ForOp loop);

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_LOOPS_WIDENING_H
