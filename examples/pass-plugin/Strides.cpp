// A pass plugin that points out the accesses that use the cache badly.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "sysy/Analysis/Access.h"

using namespace mlir;
using namespace mlir::sysy;

/// Ints and floats in a cache line.
static constexpr int64_t lineElements = 16;

/// How many elements `op` moves on in each iteration of `loop`, if it is a load
/// or a store and that is constant.
static std::optional<int64_t> getStride(Operation *op, scf::ForOp loop) {
  Expander expander(loop);
  std::optional<Access> access = Access::of(op, expander);
  if (!access)
    return std::nullopt;
  auto [factor, rest] = access->offset.divide(loop.getInductionVar());
  if (rest.uses([&](Value value) { return isDefinedIn(value, loop); }))
    return std::nullopt;
  return (factor * expander.expand(loop.getStep())).getIfConstant();
}

namespace {
struct ReportStrides : PassWrapper<ReportStrides, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReportStrides)

  StringRef getArgument() const override { return "report-strides"; }
  StringRef getDescription() const override {
    return "Point out accesses that touch a new cache line in each iteration";
  }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      auto loop = op->getParentOfType<scf::ForOp>();
      if (!loop)
        return;
      std::optional<int64_t> stride = getStride(op, loop);
      if (stride && std::abs(*stride) >= lineElements)
        emitRemark(op->getLoc()) << "a stride of " << *stride << " elements";
    });
    markAllAnalysesPreserved();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Strides", "1",
          [] { PassRegistration<ReportStrides>(); }};
}
