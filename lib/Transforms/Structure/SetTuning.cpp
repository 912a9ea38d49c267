// Sets the cost models' description of the target from pass options.

#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Structure/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SETTUNING
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct SetTuning : sysy::impl::SetTuningBase<SetTuning> {
  using Base::Base;

  void runOnOperation() override {
    Tuning tuning;
    tuning.vectorBits = vectorBits;
    tuning.hasBitManip = hasBitManip;
    tuning.outOfOrder = outOfOrder;
    tuning.ignoreCostModels = ignoreCostModels;
    tuning.parallel = parallel;
    tuning.attachTo(getOperation());
  }
};
} // namespace
