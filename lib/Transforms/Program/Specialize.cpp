// Propagates constants and global arrays into functions, callers first.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Effects.h"
#include "sysy/Support/Globals.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SPECIALIZE
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static bool areSameEverywhere(Value a, Value b) {
  Operation *first = a.getDefiningOp();
  Operation *second = b.getDefiningOp();
  return isSameEverywhere(a) && second &&
         OperationEquivalence::isEquivalentTo(
             first, second, OperationEquivalence::ignoreValueEquivalence,
             nullptr, OperationEquivalence::IgnoreLocations) &&
         (first->getNumOperands() == 0 ||
          areSameEverywhere(first->getOperand(0), second->getOperand(0)));
}

static void specialize(func::FuncOp function, ArrayRef<func::CallOp> calls) {
  BitVector dropped(function.getNumArguments());
  for (BlockArgument parameter : function.getArguments()) {
    unsigned number = parameter.getArgNumber();
    SmallVector<Value> passed;
    for (func::CallOp call : calls)
      if (call.getOperand(number) != parameter)
        passed.push_back(call.getOperand(number));
    if (!passed.empty() && llvm::all_of(passed, [&](Value value) {
          return areSameEverywhere(passed.front(), value);
        })) {
      auto builder = OpBuilder::atBlockBegin(&function.front());
      parameter.replaceAllUsesWith(recreate(builder, passed.front()));
      remarkApplied(function, "specialize",
                    "parameter " + Twine(number + 1) +
                        " is the same in every call");
    }
    dropped[number] = parameter.hasNUses(calls.size() - passed.size()) ||
                      parameter.use_empty();
  }
  if (dropped.none())
    return;
  for (func::CallOp call : calls)
    call->eraseOperands(dropped);
  (void)function.eraseArguments(dropped);
}

namespace {
struct Specialize : sysy::impl::SpecializeBase<Specialize> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    DenseMap<Operation *, SmallVector<func::CallOp>> calls;
    getOperation().walk([&](func::CallOp call) {
      calls[program.getCallee(call)].push_back(call);
    });
    for (func::FuncOp function : llvm::reverse(program.getFunctions()))
      if (program.areAllCallsKnown(function))
        specialize(function, calls[function]);
  }
};
} // namespace
