// Applies upstream's bufferisation and loop generation to tensor statements.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Bufferize.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "sysy/Conversion/Tensors/Passes.h"
#include "sysy/Support/Globals.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LINALGTOLOOPS
#include "sysy/Conversion/Tensors/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxStackElements = 1024;

static void countInI32(scf::ForOp loop) {
  IntBuilder builder(loop);
  for (OpOperand &bound : loop->getOpOperands())
    bound.set(builder.toI32(bound.get()));
  Value counter = loop.getInductionVar();
  counter.setType(builder.getI32Type());
  builder.setInsertionPointToStart(loop.getBody());
  Value index = builder.toIndex(counter);
  counter.replaceAllUsesExcept(index, index.getDefiningOp());
}

static LogicalResult bufferize(ModuleOp module) {
  module.walk([](tensor::EmptyOp op) {
    if (op->use_empty())
      return op.erase();
    IRRewriter(op).replaceOpWithNewOp<bufferization::AllocTensorOp>(
        op, op.getType(), op.getDynamicSizes());
  });
  SymbolInserter symbols(module);
  bufferization::BufferizationOptions options;
  options.opFilter.allowDialect<bufferization::BufferizationDialect,
                                linalg::LinalgDialect>();
  options.allowUnknownOps = true;
  options.allocationFn = [&](OpBuilder &builder, Location loc, MemRefType type,
                             ValueRange sizes, unsigned) -> FailureOr<Value> {
    if (type.hasStaticShape() && type.getNumElements() > maxStackElements)
      return getAddress(
          builder, loc,
          createZeroGlobal(symbols, loc, "tensor.temporary", type));
    return Value(memref::AllocaOp::create(builder, loc, type, sizes));
  };
  options.memCpyFn = [](OpBuilder &builder, Location loc, Value from,
                        Value to) {
    if (from != to)
      linalg::CopyOp::create(builder, loc, from, to);
    return success();
  };
  bufferization::BufferizationState state;
  return bufferization::bufferizeOp(module, options, state);
}

namespace {
struct LinalgToLoops : sysy::impl::LinalgToLoopsBase<LinalgToLoops> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!module
             .walk([](bufferization::MaterializeInDestinationOp) {
               return WalkResult::interrupt();
             })
             .wasInterrupted())
      return markAllAnalysesPreserved();
    if (failed(bufferize(module)))
      return signalPassFailure();
    module.walk([&](linalg::LinalgOp op) {
      IRRewriter rewriter(op);
      FailureOr<linalg::LinalgLoops> loops =
          linalg::linalgOpToLoops(rewriter, op);
      if (failed(loops)) {
        op.emitOpError("cannot be spelt as loops");
        return signalPassFailure();
      }
      op.erase();
      if (loops->empty())
        return;
      // Each subscript is a counter, passed through the identity map.
      loops->front()->walk([](affine::AffineApplyOp apply) {
        if (!apply.getAffineMap().isIdentity())
          return;
        apply.replaceAllUsesWith(apply.getOperand(0));
        apply.erase();
      });
      for (Operation *loop : *loops)
        countInI32(cast<scf::ForOp>(loop));
    });
  }
};
} // namespace
