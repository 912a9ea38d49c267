// Inlines bottom-up, within a budget.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Recursion.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_INLINE
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

// Sizes are in ops.
static constexpr int64_t smallFunction = 48;
static constexpr int64_t usefulFunction = 250;
static constexpr int64_t maxCaller = 2500;
static constexpr int64_t maxCallerOfOnlyCall = 4000;
/// The loop passes make a nest many times as long.
static constexpr int64_t maxNests = 16;
/// What a recursive function may grow to.
static constexpr int64_t maxRecursive = 330;
static constexpr int64_t maxShallowRecursive = 60;
static constexpr int maxLevels = 3;
/// Inlined arrays stay on the stack for as long as the caller runs.
static constexpr int64_t maxLocalElements = 16384;
static constexpr int64_t maxRecursiveLocalElements = 64;

/// Replaces `call` with `body`, which is used up.
static void inlineBody(func::CallOp call, Region &body) {
  Block &entry = body.front();
  for (auto [parameter, argument] :
       llvm::zip(entry.getArguments(), call.getOperands()))
    parameter.replaceAllUsesWith(argument);
  entry.eraseArguments(0, entry.getNumArguments());
  if (body.hasOneBlock()) {
    Operation *end = entry.getTerminator();
    call.replaceAllUsesWith(end->getOperands());
    end->erase();
    call->getBlock()->getOperations().splice(call->getIterator(),
                                             entry.getOperations());
  } else {
    OpBuilder builder(call);
    call.replaceAllUsesWith(
        wrapBody(builder, call.getLoc(), body, call.getResultTypes()));
  }
  call.erase();
}

static void inlineCopy(func::CallOp call, func::FuncOp callee) {
  OwningOpRef<func::FuncOp> copy = callee.clone();
  inlineBody(call, copy->getBody());
}

static SmallVector<func::CallOp> collectCalls(Operation *op) {
  SmallVector<func::CallOp> calls;
  op->walk([&](func::CallOp call) { calls.push_back(call); });
  return calls;
}

namespace {
struct Size {
  static Size of(func::FuncOp function) {
    Size size = {.ops = countOps(function)};
    for (scf::ForOp loop : collectLoops(function))
      size.nests += isInnermost(loop) && loop->getParentOfType<scf::ForOp>();
    function.walk([&](memref::AllocaOp array) {
      size.localElements += array.getType().hasStaticShape()
                                ? array.getType().getNumElements()
                                : INT32_MAX;
    });
    return size;
  }

  void operator+=(Size other) {
    ops += other.ops;
    nests += other.nests;
    localElements += other.localElements;
  }

  int64_t ops = 0;
  int64_t nests = 0;
  int64_t localElements = 0;
};

class Inliner {
public:
  explicit Inliner(const ProgramAnalysis &program) : program(program) {}

  void run();

private:
  bool isOnlyCall(func::FuncOp callee) {
    return numCalls[callee] == 1 && program.areAllCallsKnown(callee);
  }
  StringRef findObstacle(func::CallOp call, func::FuncOp caller,
                         func::FuncOp callee);
  void countLiveCalls();

  const ProgramAnalysis &program;
  DenseMap<Operation *, int> numCalls;
  DenseMap<Operation *, Size> sizes;
};
} // namespace

StringRef Inliner::findObstacle(func::CallOp call, func::FuncOp caller,
                                func::FuncOp callee) {
  if (program.isRecursive(callee) || callee.getNoInline())
    return "it is recursive";
  Size size = sizes[callee];
  if (size.localElements > (program.isRecursive(caller)
                                ? maxRecursiveLocalElements
                                : maxLocalElements))
    return "its local arrays are large";
  int64_t total = sizes[caller].ops + size.ops;
  if (size.ops <= call.getNumOperands() + 4)
    return "";
  if (total > (isOnlyCall(callee) ? maxCallerOfOnlyCall : maxCaller) ||
      (size.nests > 0 && sizes[caller].nests + size.nests > maxNests))
    return "the caller is large already";
  bool isUseful =
      call->getParentOfType<LoopLikeOpInterface>() ||
      llvm::any_of(call.getOperandTypes(), llvm::IsaPred<MemRefType>);
  return isOnlyCall(callee) ||
                 size.ops <= (isUseful ? usefulFunction : smallFunction)
             ? ""
             : "it is large";
}

/// A function is live if it is public or a live one calls it.
void Inliner::countLiveCalls() {
  numCalls.clear();
  auto live = llvm::filter_to_vector(
      program.getFunctions(), [&](func::FuncOp function) {
        return !program.areAllCallsKnown(function);
      });
  while (!live.empty())
    for (func::CallOp call : collectCalls(live.pop_back_val()))
      if (func::FuncOp callee = program.getCallee(call);
          callee && numCalls[callee]++ == 0 && program.areAllCallsKnown(callee))
        live.push_back(callee);
}

void Inliner::run() {
  auto isDead = [&](func::FuncOp function) {
    return program.areAllCallsKnown(function) && numCalls[function] == 0;
  };
  countLiveCalls();
  for (func::FuncOp caller : program.getFunctions()) {
    if (isDead(caller))
      continue;
    sizes[caller] = Size::of(caller);
    for (func::CallOp call : collectCalls(caller)) {
      func::FuncOp callee = program.getCallee(call);
      if (!callee || callee.isExternal())
        continue;
      if (StringRef obstacle = findObstacle(call, caller, callee);
          !obstacle.empty()) {
        remarkMissed(call, "inline",
                     "'" + callee.getName() + "' is not inlined: " + obstacle);
        continue;
      }
      remarkApplied(call, "inline", "inlined '" + callee.getName() + "'");
      sizes[caller] += sizes.lookup(callee);
      if (isOnlyCall(callee)) {
        inlineBody(call, callee.getBody());
      } else {
        for (func::CallOp inner : collectCalls(callee))
          ++numCalls[program.getCallee(inner)];
        inlineCopy(call, callee);
      }
      --numCalls[callee];
    }
  }
  countLiveCalls();
  for (func::FuncOp function : program.getFunctions())
    if (isDead(function))
      function.erase();
}

/// LLVM makes a loop of a tail recursion, which is better.
static bool canCopy(func::FuncOp recursive) {
  return Size::of(recursive).localElements == 0 && !recursive.getNoInline() &&
         !isTailRecursive(recursive);
}

/// Fewer frames are made, and the leaves of the recursion need no call.
static void inlineIntoItself(func::FuncOp function) {
  if (!canCopy(function))
    return;
  Size size = Size::of(function);
  OwningOpRef<func::FuncOp> original = function.clone();
  int64_t total = size.ops;
  for (int level = 0; level < maxLevels; ++level) {
    SmallVector<func::CallOp> calls = collectSelfCalls(function);
    total += static_cast<int64_t>(calls.size()) * size.ops;
    if (total > maxRecursive)
      return;
    remarkApplied(function, "inline",
                  "inlined '" + function.getName() + "' into itself");
    for (func::CallOp call : calls)
      inlineCopy(call, *original);
  }
}

/// A linear recursion is often shallow, and then needs no call at all.
static void inlineIntoLoops(func::FuncOp caller,
                            const ProgramAnalysis &program) {
  int64_t total = countOps(caller);
  for (func::CallOp call : collectCalls(caller)) {
    func::FuncOp callee = program.getCallee(call);
    auto loop = call->getParentOfType<LoopLikeOpInterface>();
    if (!loop || getRole(loop) != Role::Main || !callee || callee == caller ||
        !program.isRecursive(callee) || !canCopy(callee) ||
        isTreeRecursive(callee))
      continue;
    int64_t size = countOps(callee);
    if (size > maxShallowRecursive || (total += size) > maxCaller)
      continue;
    remarkApplied(call, "inline",
                  "inlined the first levels of '" + callee.getName() + "'");
    inlineCopy(call, callee);
  }
}

namespace {
struct Inline : sysy::impl::InlineBase<Inline> {
  using Base::Base;

  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    if (!recursive)
      return Inliner(program).run();
    for (func::FuncOp function : program.getFunctions()) {
      if (program.isRecursive(function))
        inlineIntoItself(function);
      else
        inlineIntoLoops(function, program);
    }
  }
};
} // namespace
