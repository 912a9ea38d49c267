// Applies the loop transformations for scripts, or passes on why they refuse.

#include "sysy/TransformOps/TransformOps.h"

#include "sysy/Transforms/Loops/Transformations.h"
#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

using namespace mlir::transform;

#define GET_OP_CLASSES
#include "sysy/TransformOps/TransformOps.cpp.inc"

/// Returns why it refuses, or sets `loop` to the op's result.
using Transformation = function_ref<StringRef(
    Operation *target, scf::ForOp &loop, const ProgramAnalysis &)>;

static DiagnosedSilenceableFailure applyToEach(Operation *op,
                                               TransformResults &results,
                                               TransformState &state,
                                               Transformation transform) {
  SmallVector<Operation *> transformed;
  for (Operation *target :
       llvm::to_vector(state.getPayloadOps(op->getOperand(0)))) {
    auto loop = dyn_cast_if_present<scf::ForOp>(
        isa<DistributeLoopOp>(op) ? target->getParentOp() : target);
    Location loc = target->getLoc();
    StringRef obstacle = "it is not a counted loop";
    if (loop && llvm::is_contained(collectLoops(loop), loop))
      obstacle = transform(
          target, loop, ProgramAnalysis(target->getParentOfType<ModuleOp>()));
    if (!obstacle.empty())
      return emitSilenceableFailure(loc)
             << "'" << op->getName() << "' refuses: " << obstacle;
    transformed.push_back(loop);
  }
  results.set(op->getOpResult(0), transformed);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure LoopAtOp::apply(TransformRewriter &,
                                            TransformResults &results,
                                            TransformState &state) {
  SmallVector<Operation *> found;
  for (Operation *root : state.getPayloadOps(getTarget()))
    for (scf::ForOp loop : collectLoops(root))
      if (auto position = loop.getLoc()->findInstanceOf<FileLineColLoc>();
          position && position.getLine() == getLine())
        found.push_back(loop);
  if (found.empty())
    return emitSilenceableError()
           << "no counted loop starts on line " << getLine();
  results.set(getOperation()->getOpResult(0), found);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure InterchangeLoopsOp::apply(TransformRewriter &,
                                                      TransformResults &results,
                                                      TransformState &state) {
  return applyToEach(
      *this, results, state,
      [](Operation *, scf::ForOp &loop, const ProgramAnalysis &program) {
        return interchange(loop, program);
      });
}

DiagnosedSilenceableFailure TileLoopOp::apply(TransformRewriter &,
                                              TransformResults &results,
                                              TransformState &state) {
  return applyToEach(
      *this, results, state,
      [&](Operation *, scf::ForOp &loop, const ProgramAnalysis &program) {
        return tile(loop, getSize(), program);
      });
}

DiagnosedSilenceableFailure JamLoopOp::apply(TransformRewriter &,
                                             TransformResults &results,
                                             TransformState &state) {
  return applyToEach(
      *this, results, state,
      [&](Operation *, scf::ForOp &loop, const ProgramAnalysis &program) {
        return unrollAndJam(loop, getFactor(), program, loop);
      });
}

DiagnosedSilenceableFailure FuseLoopsOp::apply(TransformRewriter &,
                                               TransformResults &results,
                                               TransformState &state) {
  return applyToEach(
      *this, results, state,
      [](Operation *, scf::ForOp &loop, const ProgramAnalysis &program) {
        scf::ForOp next = getNextLoop(loop);
        return next ? fuse(loop, next, program, loop)
                    : "no counted loop follows it";
      });
}

DiagnosedSilenceableFailure DistributeLoopOp::apply(TransformRewriter &,
                                                    TransformResults &results,
                                                    TransformState &state) {
  return applyToEach(
      *this, results, state,
      [](Operation *target, scf::ForOp &loop, const ProgramAnalysis &program) {
        return distribute(loop, target, program, loop);
      });
}

namespace {
struct Extension : TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)

  Extension() {
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "sysy/TransformOps/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

void sysy::registerTransformOps(DialectRegistry &registry) {
  registry.addExtensions<Extension>();
}
