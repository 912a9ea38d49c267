// Recognises multiplication modulo m by what one step preserves.

#include "SymbolicStep.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_MODULARPRODUCTS
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// The values that `op` takes remainders by, or compares with.
static SetVector<Value> findModuli(Operation *op) {
  SetVector<Value> moduli;
  op->walk([&](Operation *inner) {
    if (!isa<arith::RemSIOp, arith::CmpIOp>(inner))
      return;
    for (Value operand : inner->getOperands()) {
      std::optional<int64_t> constant = getConstant(operand);
      auto argument = dyn_cast<BlockArgument>(operand);
      bool isParameter = argument && isa<func::FuncOp>(op) &&
                         argument.getOwner()->getParentOp() == op;
      if (operand.getType().isInteger(32) &&
          (constant ? *constant > 2 && *constant <= maxModulus
                    : isParameter || !isDefinedIn(operand, op)))
        moduli.insert(operand);
    }
  });
  return moduli;
}

/// Makes the one used result of `op` be `(start + a * b) % m`, if the operands
/// allow.
static void addProduct(Operation *op, Value start, Value a, Value b, Value m) {
  IntBuilder builder(op);
  if (std::optional<int64_t> constant = getConstant(m))
    m = builder.constant(*constant);
  auto isResidue = [&](Value value) {
    return builder.compare(arith::CmpIPredicate::ult, value, m);
  };
  Value applies = builder.bitAnd(isResidue(a), builder.atMost(0, b));
  applies = builder.bitAnd(
      applies, builder.compare(arith::CmpIPredicate::ule, m, maxModulus));
  if (start)
    applies = builder.bitAnd(applies, isResidue(start));
  remarkApplied(
      op, "modular-products",
      "done as one 64-bit multiplication, if the operands are in range");
  addShortcut(op, applies, [&](IntBuilder &inner) {
    Value product = inner.mul(inner.toI64(a), inner.toI64(b));
    if (start)
      product = inner.add(product, inner.toI64(start));
    Value remainder = inner.toI32(inner.remUnsigned(product, inner.toI64(m)));
    return SmallVector<Value>(op->getNumResults(), remainder);
  });
}

/// Whether the loop runs until `b` is zero, and keeps `sum + a * b` modulo `m`.
static bool keepsProduct(const StepLoop &loop, size_t sum, size_t a, size_t b,
                         Value m) {
  for (int64_t bit : {0, 1}) {
    SymbolicStep step(loop.op);
    step.setModulus(step.get(m));
    step.setRange(loop.tested[b],
                  bit == 1 ? Interval{1, INT32_MAX} : Interval{0, 0});
    if (!(step.get(loop.condition) == bit))
      return false;
    step.setHalved(loop.carried[b], bit);
    for (size_t residue : {sum, a})
      step.addResidue(loop.carried[residue], Polynomial(loop.carried[residue]));
    auto getTotal = [&](ValueRange values) {
      return step.get(values[sum]) + step.get(values[a]) * step.get(values[b]);
    };
    Polynomial before = getTotal(loop.carried);
    Polynomial after = getTotal(loop.next);
    if (!step.isResidue(step.get(loop.next[sum])) ||
        !step.isResidue(step.get(loop.next[a])) ||
        !step.areCongruent(before, after))
      return false;
  }
  return true;
}

static void rewriteLoop(const StepLoop &loop) {
  if (!loop.condition || loop.carried.size() != 3)
    return;
  std::array<size_t, 3> roles = {0, 1, 2};
  do {
    auto [sum, a, b] = roles;
    if (!loop.results[a].use_empty() || !loop.results[b].use_empty() ||
        !isHalf(loop.next[b], loop.carried[b]))
      continue;
    for (Value m : findModuli(loop.op))
      if (keepsProduct(loop, sum, a, b, m))
        return addProduct(loop.op, loop.initial[sum], loop.initial[a],
                          loop.initial[b], m);
  } while (std::next_permutation(roles.begin(), roles.end()));
}

/// Whether `function` returns `a * b % m`, given that it does for each lesser
/// b.
static bool returnsProduct(func::FuncOp function, BlockArgument a,
                           BlockArgument b, Value m) {
  for (int64_t bits : {0, 1, 2, 3}) {
    SymbolicStep step(function);
    step.setModulus(step.get(m));
    step.addResidue(a, Polynomial(a));
    if (bits < 2)
      step.set(b, bits);
    else
      step.setHalved(b, bits % 2, /*leastHalf=*/1);
    step.onCall = [&](func::CallOp call) {
      if (call.getCallee() != function.getName())
        return Polynomial::invalid();
      auto getPassed = [&](Value parameter) {
        auto argument = dyn_cast<BlockArgument>(parameter);
        return step.get(argument ? call.getOperand(argument.getArgNumber())
                                 : parameter);
      };
      Polynomial factor = getPassed(a);
      Polynomial lesser = getPassed(b);
      bool applies = getPassed(m) == step.get(m) && step.isResidue(factor) &&
                     step.getRange(lesser).min >= 0 &&
                     step.getRange(step.get(b) - lesser).min > 0;
      return applies ? step.addResidue(call.getResult(0), factor * lesser)
                     : Polynomial::invalid();
    };
    Polynomial result =
        step.get(function.front().getTerminator()->getOperand(0));
    if (!step.isResidue(result) ||
        !step.areCongruent(result, Polynomial(a) * step.get(b)))
      return false;
  }
  return true;
}

static void rewriteCalls(func::FuncOp function, ArrayRef<func::CallOp> calls) {
  for (Value m : findModuli(function))
    for (BlockArgument a : function.getArguments())
      for (BlockArgument b : function.getArguments()) {
        if (a == b || a == m || b == m || !a.getType().isInteger(32) ||
            !b.getType().isInteger(32) || !returnsProduct(function, a, b, m))
          continue;
        auto parameter = dyn_cast<BlockArgument>(m);
        for (func::CallOp call : calls)
          addProduct(call, nullptr, call.getOperand(a.getArgNumber()),
                     call.getOperand(b.getArgNumber()),
                     parameter ? call.getOperand(parameter.getArgNumber()) : m);
        return;
      }
}

namespace {
struct ModularProducts : sysy::impl::ModularProductsBase<ModularProducts> {
  void runOnOperation() override {
    // The freestanding RV32 runtime has no 64-bit division.
    if (!Tuning::of(getOperation()).is64Bit)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    llvm::for_each(StepLoop::collect(getOperation(), program), rewriteLoop);

    llvm::MapVector<func::FuncOp, SmallVector<func::CallOp>> calls;
    getOperation().walk([&](func::CallOp call) {
      func::FuncOp callee = program.getCallee(call);
      if (callee && program.isRecursive(callee) && !callee->isAncestor(call) &&
          getRole(call) == Role::Main)
        calls[callee].push_back(call);
    });
    for (auto &[function, sites] : calls)
      if (function.getBody().hasOneBlock() && function.getNumResults() == 1 &&
          function.getNumArguments() <= 3 && countOps(function) <= maxStepOps &&
          program.getEffects(function).onlyReads())
        rewriteCalls(function, sites);
  }
};
} // namespace
