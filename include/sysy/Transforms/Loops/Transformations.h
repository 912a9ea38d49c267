// Loop transformations that check their own legality.

#ifndef SYSY_TRANSFORMS_LOOPS_TRANSFORMATIONS_H
#define SYSY_TRANSFORMS_LOOPS_TRANSFORMATIONS_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Analysis/Effects.h"

namespace mlir::sysy {

// Each returns why it refuses, and then changes nothing; or an empty string.
// What cannot be proved is checked at run time, with a copy as the fallback.
// The loops that are passed stay valid unless it says otherwise.

/// `outer` must hold one loop and nothing else. The two ops keep their places,
/// and exchange their bounds and counters.
StringRef interchange(scf::ForOp outer, const ProgramAnalysis &program);

/// Runs all of `outer` for `size` iterations of its inner loop at a time.
StringRef tile(scf::ForOp outer, int64_t size, const ProgramAnalysis &program);

/// Moves `boundary` and what follows it in the body of `loop` to a second loop.
/// It is passed back in `second`, unless the transformation refuses.
StringRef distribute(scf::ForOp loop, Operation *boundary,
                     const ProgramAnalysis &program, scf::ForOp &second);

/// Erases `first` and `second`, and passes back their replacement. `accept`
/// has the last word on it.
StringRef fuse(scf::ForOp first, scf::ForOp second,
               const ProgramAnalysis &program, scf::ForOp &fused,
               function_ref<bool(scf::ForOp)> accept = nullptr);

/// Puts a loop that runs `factor` iterations at a time in front of `loop`,
/// which is left with the remainder, and passes it back in `jammed`.
StringRef unrollAndJam(scf::ForOp loop, int64_t factor,
                       const ProgramAnalysis &program, scf::ForOp &jammed);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_LOOPS_TRANSFORMATIONS_H
