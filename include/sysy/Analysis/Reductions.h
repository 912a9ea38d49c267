// Loop-carried integers whose updates can be done in any order.

#ifndef SYSY_ANALYSIS_REDUCTIONS_H
#define SYSY_ANALYSIS_REDUCTIONS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::sysy {

enum class Reduction : uint8_t { Sum, Min, Max };

/// The kind of reduction that the carried value `number` of `loop` is. Nothing
/// in the loop but its own updates may look at it. Those may be conditional, or
/// in inner loops.
std::optional<Reduction> getReduction(scf::ForOp loop, unsigned number);

int32_t getIdentity(Reduction kind);
Value combine(OpBuilder &builder, Location loc, Reduction kind, Value lhs,
              Value rhs);

} // namespace mlir::sysy

#endif // SYSY_ANALYSIS_REDUCTIONS_H
