// The order of the passes.

#include "sysy/Pipelines/Pipelines.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Conversion/Tensors/Passes.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Structure/Passes.h"

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// Adds the passes that are not disabled, each at its own level.
class Pipeline {
public:
  Pipeline(OpPassManager &pm, const PipelineOptions &options)
      : pm(pm), options(options) {}

  void add(std::unique_ptr<Pass> pass) {
    if (llvm::is_contained(options.disabled, pass->getArgument()))
      return;
    if (pass->getOpName() == ModuleOp::getOperationName())
      pm.addPass(std::move(pass));
    else
      pm.addNestedPass<func::FuncOp>(std::move(pass));
  }

  void addUserPasses() {
    if (!options.onLoops)
      return;
    add(createHoistInvariants());
    options.onLoops(pm);
  }

private:
  OpPassManager &pm;
  const PipelineOptions &options;
};
} // namespace

void sysy::buildLowerToSCF(OpPassManager &pm, const PipelineOptions &options) {
  Pipeline pipeline(pm, options);
  if (options.tensors) {
    pipeline.add(createIsolateTensors());
    pipeline.add(createTensorsToLinalg());
    pipeline.add(createLinalgToLoops());
  }
  pipeline.add(createLowerRecords());
  pipeline.add(createLowerInitializers());
  pipeline.add(createLowerPutf());
  pipeline.add(createFlattenScopes());
  pipeline.add(createRestructureExits());
  pipeline.add(createLowerControlFlow());
  pipeline.add(createLowerMemory());
  pipeline.add(createSplitRecords());
  pipeline.add(createPromoteScalars());
}

static void tidy(Pipeline &pipeline) {
  pipeline.add(createSimplify());
  pipeline.add(createRemoveDeadCode());
}

/// Takes bounds and counters out of memory, and makes counted loops scf.for.
static void raiseLoops(Pipeline &pipeline, bool compound) {
  pipeline.add(createPromoteMemory());
  pipeline.add(createSplitRecords());
  pipeline.add(createPromoteScalars());
  tidy(pipeline);
  pipeline.add(createHoistInvariants());
  pipeline.add(createWhileToFor({compound}));
  tidy(pipeline);
}

void sysy::buildRaiseLoops(OpPassManager &pm, const PipelineOptions &options) {
  Pipeline pipeline(pm, options);
  raiseLoops(pipeline, /*compound=*/true);
  pipeline.add(createHoistInvariants());
  pipeline.addUserPasses();
}

static void findShortcuts(Pipeline &pipeline) {
  pipeline.add(createBitSerial());
  pipeline.add(createModularProducts());
  pipeline.add(createClosedForms());
  tidy(pipeline);
}

static void doLessWork(Pipeline &pipeline) {
  pipeline.add(createEvaluateConstants());
  pipeline.add(createForwardMemory());
  pipeline.add(createDropIterations());
  findShortcuts(pipeline);
  pipeline.add(createHoistInvariants());
  findShortcuts(pipeline);
  pipeline.add(createMemoize());
  pipeline.add(createInline({.recursive = true}));
  pipeline.add(createPeelBaseCases());
}

/// Each step finds its bounds and addresses outside the loops that keep them.
static void optimizeLoops(Pipeline &pipeline) {
  auto settle = [&] {
    pipeline.add(createPromoteScalars());
    tidy(pipeline);
    pipeline.add(createHoistInvariants());
  };
  pipeline.add(createUnroll());
  pipeline.add(createSimplify());
  pipeline.add(createOptimizeGlobals());
  settle();
  pipeline.add(createSplitRanges());
  pipeline.add(createArrayLayout());
  settle();
  pipeline.add(createInterchange());
  pipeline.add(createFuse());
  pipeline.add(createParallelize());
  pipeline.add(createSkew());
  pipeline.add(createForwardMemory());
  pipeline.add(createHoistInvariants());
  pipeline.add(createPromoteMemory({.elements = true}));
  pipeline.add(createDivideByInvariants());
  settle();
  pipeline.add(createUnrollAndJam());
  pipeline.add(createForwardMemory());
  pipeline.add(createReuseLoads());
  tidy(pipeline);
  pipeline.add(createVectorize());
}

void sysy::buildOptimize(OpPassManager &pm, const PipelineOptions &options) {
  Pipeline pipeline(pm, options);
  // Functions shrink on their own, before the inliner weighs them.
  pipeline.add(createRemoveDeadCode());
  pipeline.add(createOptimizeGlobals());
  raiseLoops(pipeline, /*compound=*/false);
  pipeline.addUserPasses();
  pipeline.add(createForwardMemory());
  findShortcuts(pipeline);
  pipeline.add(createInline());
  pipeline.add(createSpecialize());
  pipeline.add(createOptimizeGlobals());
  raiseLoops(pipeline, /*compound=*/false);

  doLessWork(pipeline);
  optimizeLoops(pipeline);
  pipeline.add(createWidenSubscripts());
  pipeline.add(createRemoveDeadCode());
  pipeline.add(createAnnotateFacts());
  pipeline.add(createMergeRangeChecks());
}

void sysy::buildRaiseToAffine(OpPassManager &pm,
                              const PipelineOptions &options) {
  buildRaiseLoops(pm, options);
  Pipeline pipeline(pm, options);
  pipeline.add(createForToAffine());
  pipeline.add(createRemoveDeadCode());
}

void sysy::buildLowerToLLVM(OpPassManager &pm, const PipelineOptions &options) {
  Pipeline pipeline(pm, options);
  if (options.affine)
    pipeline.add(createLowerAffinePass());
  pipeline.add(createLowerSparseGlobals());
  pipeline.add(createMakeArraysStatic());
  pipeline.add(createPrefixSymbols());
  pipeline.add(createOutlineParallel());
  pipeline.add(createLowerAsserts());
  pipeline.add(createHoistAllocas());
  pipeline.add(createLowerToBranches());
  pipeline.add(createConvertToLLVM());
}

namespace {
struct Flags : PassPipelineOptions<Flags> {
  ListOption<std::string> disable{*this, "disable",
                                  llvm::cl::desc("Passes to leave out")};
};
} // namespace

/// The pipeline starts from any stage, so it lowers to scf first.
static void registerPipeline(StringRef name, StringRef description,
                             decltype(&buildOptimize) build) {
  PassPipelineRegistration<Flags>(
      name, description, [build](OpPassManager &pm, const Flags &flags) {
        PipelineOptions options;
        options.disabled.assign(flags.disable.begin(), flags.disable.end());
        buildLowerToSCF(pm, options);
        if (build)
          build(pm, options);
      });
}

void sysy::registerPipelines() {
  registerPipeline("lower-to-scf", "Lower to scf, memref, arith and func",
                   nullptr);
  registerPipeline("raise-loops", "Make counted loops scf.for",
                   buildRaiseLoops);
  registerPipeline("raise-to-affine",
                   "Make loops and accesses affine where that is sound",
                   buildRaiseToAffine);
  registerPipeline("sysy-optimize", "Run the MLIR half of -O2", buildOptimize);
  registerPipeline("lower-to-llvm", "Lower to the LLVM dialect",
                   buildLowerToLLVM);
}
