// Lowers scf to cf with upstream's patterns.

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/Endless.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERTOBRANCHES
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int32_t likelyWeight = 2000;
static constexpr int32_t maxUnrolledOps = 28;

static void markIncrements(BlockArgument counter) {
  for (Block *predecessor : counter.getOwner()->getPredecessors())
    if (auto increment = predecessor->getTerminator()
                             ->getOperand(0)
                             .getDefiningOp<arith::AddIOp>();
        increment && increment.getLhs() == counter)
      increment.setOverflowFlags(arith::IntegerOverflowFlags::nsw);
}

/// Keeps LLVM from spending code on a loop, beyond what a hint asks for.
static void annotate(Operation *loop, Role role) {
  MLIRContext *context = loop->getContext();
  auto yes = BoolAttr::get(context, true);
  // Unrolling each level of a nest in full multiplies its size.
  bool isOuter = !isInnermost(loop) || role == Role::Fallback;
  int64_t copies = role == Role::Main ? getUnrollHint(loop).value_or(1) : 1;
  auto unroll =
      copies > 1
          ? LLVM::LoopUnrollAttr::get(
                context, {}, Builder(context).getI32IntegerAttr(copies), {}, {},
                {}, {}, {})
          : LLVM::LoopUnrollAttr::get(context,
                                      /*disable=*/isOuter ? yes : nullptr, {},
                                      /*runtimeDisable=*/yes, {}, {}, {}, {});
  auto vectorize = role == Role::Fallback
                       ? LLVM::LoopVectorizeAttr::get(context, /*disable=*/yes,
                                                      {}, {}, {}, {}, {}, {})
                       : nullptr;
  loop->setAttr("loop_annotation", LLVM::LoopAnnotationAttr::get(
                                       context, {}, vectorize, {}, unroll, {},
                                       {}, {}, {}, {}, {}, {}, {}, {}, {}, {}));
}

/// Unrolling such a body saves little, and makes its values spill.
static bool isLong(scf::ForOp loop) {
  return !llvm::hasNItemsOrLess(*loop.getBody(), 3 * maxUnrolledOps) ||
         llvm::count_if(*loop.getBody(), [](Operation &op) {
           return op.getNumResults() == 0 ||
                  !op.getResult(0).getType().isIndex();
         }) > maxUnrolledOps;
}

static bool isFallback(Region &arm) {
  return llvm::any_of(arm.getOps(), [](Operation &op) {
    return getRole(&op) == Role::Fallback;
  });
}

/// Outer ops come first and later ones before earlier ones, so that splitting
/// blocks moves each op once.
static SmallVector<Operation *> collectStructuredOps(func::FuncOp function) {
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder, ReverseIterator>([&](Operation *op) {
    if (isa<scf::ForOp, scf::IfOp, scf::WhileOp, scf::ExecuteRegionOp,
            scf::IndexSwitchOp, scf::ParallelOp, scf::ForallOp>(op))
      ops.push_back(op);
  });
  return ops;
}

namespace {
struct LowerToBranches : sysy::impl::LowerToBranchesBase<LowerToBranches> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    populateSCFToControlFlowConversionPatterns(set);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (isEndlessMark(op))
        op->erase();
    });
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    PatternRewriter rewriter(&getContext());
    // A parallel loop first becomes other structured ops.
    for (SmallVector<Operation *> ops;
         !(ops = collectStructuredOps(getOperation())).empty();)
      for (Operation *op : ops) {
        auto loop = dyn_cast<scf::ForOp>(op);
        Value counter =
            loop && !loop.getUnsignedCmp() ? loop.getInductionVar() : Value();
        if (Role role = getRole(op);
            role != Role::Main || getUnrollHint(op) ||
            (loop && (isLong(loop) || !isInnermost(loop))))
          annotate(op, role);
        Block *start = op->getBlock();
        bool isLikely = isa<scf::IfOp>(op) && isFallback(op->getRegion(1)) &&
                        !isFallback(op->getRegion(0));
        if (failed(applicator.matchAndRewrite(op, rewriter))) {
          op->emitOpError("cannot be lowered to branches");
          return signalPassFailure();
        }
        if (isLikely)
          cast<cf::CondBranchOp>(start->getTerminator())
              .setWeights({likelyWeight, 1});
        if (counter)
          markIncrements(cast<BlockArgument>(counter));
      }
  }

  FrozenRewritePatternSet patterns;
};
} // namespace
