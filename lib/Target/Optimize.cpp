// Runs LLVM's optimiser on the whole program.

#include "Libraries.h"
#include "RISCVRewrites.h"
#include "sysy/Target/CodeGen.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

void mlir::sysy::optimize(Module &module, const Machine &machine) {
  if (!machine.getOptions().optimize)
    return;
  if (machine.isRISCV() && machine.getTuning().vectorBits > 0)
    for_each(module, makeStridedLoads);
  TargetMachine &target = machine.getTargetMachine();
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager calls;
  llvm::ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(),
                                            /*DebugLogging=*/false);
  instrumentations.registerCallbacks(callbacks, &modules);

  PipelineTuningOptions tuning;
  tuning.LoopVectorization = true;
  tuning.SLPVectorization = true;
  PassBuilder builder(&target, tuning, std::nullopt, &callbacks);
  TargetLibraryInfoImpl libraries = getLibraries(module.getTargetTriple());
  functions.registerPass([&] { return TargetLibraryAnalysis(libraries); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(calls);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, calls, modules);
  builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3)
      .run(module, modules);

  if (machine.isRISCV())
    for (Function &function : module)
      if (!function.isDeclaration()) {
        lowerCopies(function, target.getTargetTransformInfo(function));
        keepShortDivisions(function);
      }
}
