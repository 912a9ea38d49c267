// Building blocks of the loop transformations.

#ifndef SYSY_TRANSFORMS_UTILS_LOOPS_H
#define SYSY_TRANSFORMS_UTILS_LOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "sysy/Analysis/Effects.h"
#include "sysy/Transforms/Utils/IntBuilder.h"

namespace mlir::sysy {

/// Marks a loop that is not worth more code. A fallback runs only if a run-time
/// check fails, and a remainder runs the few iterations that are left over.
enum class Role : uint8_t { Main, Remainder, Fallback };
Role getRole(Operation *loop);
/// Marks all loops in and including `op`.
void setRole(Operation *op, Role role);

/// How many copies of its body LLVM should make, where we know better.
std::optional<int64_t> getUnrollHint(Operation *loop);
void setUnrollHint(Operation *loop, int64_t copies);

/// The 32-bit loops with a constant step, inner ones first, without fallbacks.
SmallVector<scf::ForOp> collectLoops(Operation *op);
bool isInnermost(Operation *loop);
/// The loop that is all that `loop` holds, besides arithmetic; or null.
scf::ForOp getOnlyInnerLoop(scf::ForOp loop);
/// The next op with regions after `op`, if it is a loop; or null.
scf::ForOp getNextLoop(Operation *op);
int64_t getStep(scf::ForOp loop);
std::optional<int64_t> getConstantTrips(scf::ForOp loop);
/// The number of iterations, to be read as unsigned.
Value countTrips(IntBuilder &builder, scf::ForOp loop);
/// How many chunks of `length` iterations cover `trips`.
Value countChunks(IntBuilder &builder, Value trips, Value length);
/// Makes `loop`, which has `trips` iterations, run only chunk `number` of them.
void restrictToChunk(IntBuilder &builder, scf::ForOp loop, Value trips,
                     Value number, Value length);
/// The ops that will become instructions.
int64_t countOps(Operation *op);

/// Copies `block`, without its terminator, and returns what that passes on.
SmallVector<Value> cloneBody(OpBuilder &builder, Block &block,
                             IRMapping &mapping);
SmallVector<Value> cloneBody(OpBuilder &builder, Block &block,
                             ValueRange arguments);

/// Moves the blocks of a function, whose entry has no arguments left, into an
/// op that their returns leave.
scf::ExecuteRegionOp wrapBody(OpBuilder &builder, Location loc, Region &body,
                              TypeRange results);

using ValueMaker = function_ref<SmallVector<Value>(IntBuilder &)>;
/// Builds an `scf.if` at the builder's place. Each arm returns its results.
scf::IfOp buildIf(IntBuilder &builder, Value condition, ValueMaker onTrue,
                  ValueMaker onFalse);
/// Runs `op` only if `condition` holds; otherwise `otherwise` makes its
/// results.
scf::IfOp guard(Operation *op, Value condition, ValueMaker otherwise);
/// Runs `loop` only if it has an iteration, so that code in front of it is as
/// safe as its first iteration.
void guardAgainstNoTrips(scf::ForOp loop);
/// Runs `loop` only if no assumption is negative, and a fallback copy
/// otherwise.
void addFallback(Operation *loop, ArrayRef<Polynomial> assumptions);
/// Replaces `op` with what `shortcut` makes wherever `condition` holds.
void addShortcut(Operation *op, Value condition, ValueMaker shortcut);

/// Whether `op` may run where it would not have. It may still read memory.
bool canSpeculate(Operation *op);
/// The values from outside that `op` or its regions use.
SetVector<Value> getInputs(Operation *op);

} // namespace mlir::sysy

#endif // SYSY_TRANSFORMS_UTILS_LOOPS_H
