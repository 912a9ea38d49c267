// Counts self calls along paths.

#include "sysy/Analysis/Recursion.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;

static bool isSelfCall(Operation *op, func::FuncOp function) {
  auto call = dyn_cast<func::CallOp>(op);
  return call && call.getCallee() == function.getName();
}

SmallVector<func::CallOp> sysy::collectSelfCalls(func::FuncOp function) {
  SmallVector<func::CallOp> calls;
  function.walk([&](func::CallOp call) {
    if (isSelfCall(call, function))
      calls.push_back(call);
  });
  return calls;
}

/// The most self calls on a path through `op`, where two stands for more.
static int countOnPath(Operation *op, func::FuncOp function) {
  int most = isSelfCall(op, function);
  for (Region &region : op->getRegions()) {
    int count = 0;
    for (Operation &inner : region.getOps())
      count += countOnPath(&inner, function);
    bool mayRepeat = isa<LoopLikeOpInterface>(op) || !region.hasOneBlock();
    most = std::max(most, mayRepeat ? count * 2 : count);
  }
  return std::min(most, 2);
}

bool sysy::isTreeRecursive(func::FuncOp function) {
  return countOnPath(function, function) > 1;
}

bool sysy::isTailRecursive(func::FuncOp function) {
  return !isTreeRecursive(function) &&
         llvm::all_of(collectSelfCalls(function), [&](Operation *op) {
           int rest = 0;
           for (; op != function; op = op->getParentOp())
             for (Operation *next = op->getNextNode(); next->getNextNode();
                  next = next->getNextNode())
               rest += isa<arith::AddIOp, arith::MulIOp>(next) ? 1 : 2;
           return rest <= 1;
         });
}
