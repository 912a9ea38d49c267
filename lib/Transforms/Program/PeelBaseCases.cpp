// Copies a function's first test, and its short arm, to its own calls.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Analysis/Recursion.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PEELBASECASES
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t maxCopiedOps = 16;

namespace {
struct BaseCase {
  static std::optional<BaseCase> find(func::FuncOp function,
                                      const ProgramAnalysis &program);

  scf::IfOp test;
  Region *arm;
  /// What the test and the arm need, in order.
  SmallVector<Operation *> prefix;
};
} // namespace

static bool isShort(Region &arm) {
  return llvm::hasNItemsOrLess(arm.getOps(), maxCopiedOps) &&
         llvm::none_of(arm.getOps(), [](Operation &op) {
           return op.getNumRegions() > 0 || isa<func::CallOp>(op);
         });
}

std::optional<BaseCase> BaseCase::find(func::FuncOp function,
                                       const ProgramAnalysis &program) {
  Operation *end = function.front().getTerminator();
  auto test = dyn_cast_if_present<scf::IfOp>(end->getPrevNode());
  if (!function.getBody().hasOneBlock() || !test ||
      !llvm::equal(test.getResults(), end->getOperands()))
    return std::nullopt;
  Region *arm = llvm::find_if(test->getRegions(), isShort);
  if (arm == test->getRegions().end())
    return std::nullopt;

  BaseCase found = {test, arm, {}};
  SetVector<Value> needed;
  needed.insert(test.getCondition());
  getUsedValuesDefinedAbove(*arm, needed);
  int64_t size = 0;
  for (Operation *op = test->getPrevNode(); op; op = op->getPrevNode()) {
    // Setting up local arrays can be left out, as the base case has none.
    Effects effects = program.getEffects(op);
    if (effects.isOrdered() || !llvm::all_of(effects.writes, [](Object object) {
          return isa_and_present<Value>(object) &&
                 cast<Value>(object).getDefiningOp();
        }))
      return std::nullopt;
    if (llvm::none_of(op->getResults(),
                      [&](Value result) { return needed.contains(result); }))
      continue;
    if (isa<memref::AllocaOp, func::CallOp>(op) || !effects.writes.empty() ||
        (size += countOps(op)) > maxCopiedOps)
      return std::nullopt;
    needed.insert_range(getInputs(op));
    found.prefix.insert(found.prefix.begin(), op);
  }
  return found;
}

static void peel(func::CallOp call, func::FuncOp function, BaseCase &base) {
  IntBuilder builder(call);
  IRMapping copies;
  copies.map(function.getArguments(), call.getOperands());
  for (Operation *op : base.prefix)
    builder.clone(*op, copies);
  Value condition = copies.lookup(base.test.getCondition());
  guard(
      call,
      base.arm->getRegionNumber() == 0 ? builder.bitNot(condition) : condition,
      [&](IntBuilder &inner) {
        return base.arm->empty() ? SmallVector<Value>()
                                 : cloneBody(inner, base.arm->front(), copies);
      });
}

namespace {
struct PeelBaseCases : sysy::impl::PeelBaseCasesBase<PeelBaseCases> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    DenseMap<Operation *, SmallVector<func::CallOp>> calls;
    getOperation().walk([&](func::CallOp call) {
      calls[program.getCallee(call)].push_back(call);
    });
    for (func::FuncOp function : program.getFunctions()) {
      if (!program.isRecursive(function) || isTailRecursive(function))
        continue;
      std::optional<BaseCase> base = BaseCase::find(function, program);
      if (!base)
        continue;
      remarkApplied(base->test, "peel-base-cases",
                    "tested before each call of '" + function.getName() +
                        "' in itself");
      for (func::CallOp call : calls[function])
        if (function->isAncestor(call)
                ? base->test->isAncestor(call)
                : call->getParentOfType<LoopLikeOpInterface>() &&
                      getRole(call) == Role::Main)
          peel(call, function, *base);
    }
  }
};
} // namespace
