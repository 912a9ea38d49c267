// What the cost models know of the target.

#ifndef SYSY_SUPPORT_TUNING_H
#define SYSY_SUPPORT_TUNING_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sysy {

/// Kept in the module's `sysy.tuning` dictionary, under the fields' names, so
/// that every stage's text carries it. The defaults describe RV64GC.
struct Tuning {
  /// Registers that a loop's values can live in.
  unsigned intRegisters = 27;
  unsigned floatRegisters = 32;
  /// The least width of a vector register; zero without vectors.
  unsigned vectorBits = 0;
  unsigned l1CacheBytes = 32 * 1024;
  unsigned l2CacheBytes = 1024 * 1024;
  bool is64Bit = true;
  /// Whether min, max and bit counts are single instructions.
  bool hasBitManip = false;
  /// Whether the core overlaps instructions so well that latency, branches
  /// and caches decide the time, and not the number of instructions.
  bool outOfOrder = false;
  /// Apply every legal transformation, so that tests reach them all.
  bool ignoreCostModels = false;
  /// Whether loops may run on several threads.
  bool parallel = false;

  /// The tuning of the module that is or holds `op`.
  static Tuning of(Operation *op);
  void attachTo(ModuleOp module) const;
};

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_TUNING_H
