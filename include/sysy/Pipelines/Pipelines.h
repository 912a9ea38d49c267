// The order of the passes, shared by all tools.

#ifndef SYSY_PIPELINES_PIPELINES_H
#define SYSY_PIPELINES_PIPELINES_H

#include "mlir/Pass/PassManager.h"

namespace mlir::sysy {

struct PipelineOptions {
  /// Passes to leave out, by their flags.
  SmallVector<std::string> disabled;
  /// Adds passes of the user's, once counted loops are `scf.for`.
  std::function<void(OpPassManager &)> onLoops;
  /// What the program may hold. The passes for these take time to load.
  bool tensors = true;
  bool affine = true;
};

// Each takes a module's pass manager. The others follow the first.

/// Leaves upstream dialects only, with scalars as SSA values.
void buildLowerToSCF(OpPassManager &pm, const PipelineOptions &options);
/// Makes counted loops `scf.for`, without optimising them.
void buildRaiseLoops(OpPassManager &pm, const PipelineOptions &options);
void buildRaiseToAffine(OpPassManager &pm, const PipelineOptions &options);
/// The MLIR half of -O2.
void buildOptimize(OpPassManager &pm, const PipelineOptions &options);
void buildLowerToLLVM(OpPassManager &pm, const PipelineOptions &options);

void registerPipelines();

} // namespace mlir::sysy

#endif // SYSY_PIPELINES_PIPELINES_H
