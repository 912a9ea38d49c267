// Writes ranges and aliasing into flags and attributes.

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Effects.h"
#include "sysy/Analysis/Ranges.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_ANNOTATEFACTS
#include "sysy/Transforms/Handover/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Each op costs a range query.
static constexpr int64_t maxOps = 20000;
static constexpr int64_t minUnrolledTrips = 64;
static constexpr int64_t maxSearchOps = 6;

static void annotateArithmetic(func::FuncOp function) {
  // The findings are applied afterwards, so that none rests on another.
  SmallVector<Operation *> neverWrap;
  SmallVector<Operation *> nonNegative;
  function.walk([&](Operation *op) {
    if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
        Ranges(op).neverWraps(op))
      neverWrap.push_back(op);
    if (isa<arith::DivSIOp, arith::RemSIOp>(op))
      if (Ranges ranges(op); ranges.isNonNegative(op->getOperand(0)) &&
                             ranges.isNonNegative(op->getOperand(1)))
        nonNegative.push_back(op);
  });
  for (Operation *op : neverWrap)
    op->setAttr("overflowFlags",
                arith::IntegerOverflowFlagsAttr::get(
                    op->getContext(), arith::IntegerOverflowFlags::nsw));
  for (Operation *op : nonNegative) {
    IntBuilder builder(op);
    Value lhs = op->getOperand(0);
    Value rhs = op->getOperand(1);
    op->getResult(0).replaceAllUsesWith(isa<arith::DivSIOp>(op)
                                            ? builder.divUnsigned(lhs, rhs)
                                            : builder.remUnsigned(lhs, rhs));
    op->erase();
  }
}

/// Whether it only steps on until it finds an element, which is often soon.
static bool isSearch(scf::WhileOp loop) {
  Operation *test = loop.getConditionOp().getCondition().getDefiningOp();
  return isa_and_present<arith::CmpIOp, arith::CmpFOp>(test) &&
         !loop.getBefore().getOps<memref::LoadOp>().empty() &&
         countOps(loop) <= maxSearchOps;
}

/// LLVM takes a loop of unknown length for long. A short one would spend its
/// time in the remainder of an unrolled body.
static void annotateShortLoops(func::FuncOp function) {
  for (scf::ForOp loop : collectLoops(function)) {
    if (getUnrollHint(loop) || getConstantTrips(loop))
      continue;
    Interval span = Ranges(loop).get(Polynomial(loop.getUpperBound()) -
                                     Polynomial(loop.getLowerBound()));
    if (span.max / getStep(loop) < minUnrolledTrips)
      setUnrollHint(loop, 1);
  }
  function.walk([](scf::WhileOp loop) {
    if (isSearch(loop))
      setUnrollHint(loop, 2);
  });
}

namespace {
struct AnnotateFacts : sysy::impl::AnnotateFactsBase<AnnotateFacts> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (func::FuncOp function : program.getFunctions()) {
      if (countOps(function) <= maxOps) {
        annotateShortLoops(function);
        annotateArithmetic(function);
      }
      if (llvm::none_of(function.getArgumentTypes(), llvm::IsaPred<MemRefType>))
        continue;
      Effects effects = program.getEffects(function);
      for (BlockArgument parameter : function.getArguments())
        if (isa<MemRefType>(parameter.getType()) &&
            program.isExclusive(Value(parameter), effects))
          function.setArgAttr(parameter.getArgNumber(),
                              LLVM::LLVMDialect::getNoAliasAttrName(),
                              UnitAttr::get(&getContext()));
    }
  }
};
} // namespace
