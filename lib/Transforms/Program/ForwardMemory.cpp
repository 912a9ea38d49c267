// Walks each function in order, with the recent contents of memory at hand.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Analysis/Access.h"
#include "sysy/Transforms/Program/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_FORWARDMEMORY
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Bounds on what is remembered, which keep the walk linear.
static constexpr size_t maxFacts = 96;
static constexpr unsigned maxDepth = 16;

namespace {
/// An element and its value, or a call whose result is still right.
struct Fact {
  Access access;
  Value value;
  Effects::Objects reads;
  /// Whether `access` is a store of this block that nothing has read.
  bool isUnreadStore = false;
};
using Facts = SmallVector<Fact, 0>;

class Forwarder {
public:
  explicit Forwarder(const ProgramAnalysis &program) : program(program) {}

  void visitRegions(Operation *op, const Facts &facts, unsigned depth);

  /// They stay until the end, since facts and polynomials refer to them.
  SmallVector<Operation *> redundant;

private:
  void visitBlock(Block &block, Facts facts, unsigned depth);
  void visitLoad(const Access &load, Facts &facts);
  void visitStore(const Access &store, Facts &facts);
  void visitCall(func::CallOp call, Facts &facts);
  bool mayOverlap(const Fact &fact, const Access &access) const;
  void apply(const Effects &effects, Facts &facts) const;

  const ProgramAnalysis &program;
  Expander expander;
};
} // namespace

static void remember(Facts &facts, Fact fact) {
  if (facts.size() == maxFacts)
    facts.erase(facts.begin(), facts.begin() + maxFacts / 2);
  facts.push_back(std::move(fact));
}

bool Forwarder::mayOverlap(const Fact &fact, const Access &access) const {
  return program.mayAlias(access.object, fact.reads) &&
         fact.access.getDistanceFrom(access).value_or(0) == 0;
}

void Forwarder::apply(const Effects &effects, Facts &facts) const {
  llvm::erase_if(facts, [&](const Fact &fact) {
    return program.mayAlias(fact.reads, effects.writes);
  });
  for (Fact &fact : facts)
    fact.isUnreadStore &=
        !effects.isOrdered() && !program.mayAlias(fact.reads, effects.reads);
}

static Fact describe(const Access &access, Value value) {
  Fact fact = {access, value, {}, access.isWrite};
  fact.reads.insert(access.object);
  return fact;
}

void Forwarder::visitLoad(const Access &load, Facts &facts) {
  for (const Fact &fact : facts)
    if (fact.access.getDistanceFrom(load) == 0) {
      load.op->getResult(0).replaceAllUsesWith(fact.value);
      return redundant.push_back(load.op);
    }
  for (Fact &fact : facts)
    fact.isUnreadStore = fact.isUnreadStore && !mayOverlap(fact, load);
  remember(facts, describe(load, load.op->getResult(0)));
}

void Forwarder::visitStore(const Access &store, Facts &facts) {
  Value value = store.op->getOperand(0);
  for (const Fact &fact : facts)
    if (fact.value == value && fact.access.getDistanceFrom(store) == 0)
      return redundant.push_back(store.op);
  llvm::erase_if(facts, [&](const Fact &fact) {
    if (fact.isUnreadStore && fact.access.getDistanceFrom(store) == 0)
      redundant.push_back(fact.access.op);
    // An element that may be given the value that it has still has it.
    return mayOverlap(fact, store) &&
           (fact.value != value || !fact.access.base);
  });
  remember(facts, describe(store, value));
}

void Forwarder::visitCall(func::CallOp call, Facts &facts) {
  Effects effects = program.getEffects(call);
  if (effects.onlyReads() && call->use_empty())
    return redundant.push_back(call);
  apply(effects, facts);
  if (!effects.onlyReads() || call.getNumResults() != 1)
    return;
  for (const Fact &fact : facts)
    if (auto earlier = dyn_cast<func::CallOp>(fact.access.op);
        earlier && earlier.getCallee() == call.getCallee() &&
        llvm::equal(earlier.getOperands(), call.getOperands())) {
      call.getResult(0).replaceAllUsesWith(fact.value);
      return redundant.push_back(call);
    }
  Fact fact = {{}, call.getResult(0), effects.reads};
  fact.access.op = call;
  remember(facts, fact);
}

void Forwarder::visitBlock(Block &block, Facts facts, unsigned depth) {
  for (Fact &fact : facts)
    fact.isUnreadStore = false;
  for (Operation &op : block) {
    if (std::optional<Access> access = Access::of(&op, expander)) {
      access->isWrite ? visitStore(*access, facts) : visitLoad(*access, facts);
    } else if (auto call = dyn_cast<func::CallOp>(op)) {
      visitCall(call, facts);
    } else if (op.getNumRegions() > 0 || !isMemoryEffectFree(&op)) {
      if (depth >= maxDepth)
        facts.clear();
      // An `if` runs once, so its own stores come after its start.
      if (isa<scf::IfOp>(op))
        visitRegions(&op, facts, depth + 1);
      if (!facts.empty())
        apply(program.getEffects(&op), facts);
      if (!isa<scf::IfOp>(op))
        visitRegions(&op, facts, depth + 1);
    }
  }
}

void Forwarder::visitRegions(Operation *op, const Facts &facts,
                             unsigned depth) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      visitBlock(block, facts, depth);
}

namespace {
struct ForwardMemory : sysy::impl::ForwardMemoryBase<ForwardMemory> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (func::FuncOp function : program.getFunctions()) {
      Forwarder forwarder(program);
      forwarder.visitRegions(function, {}, 0);
      for (Operation *op : forwarder.redundant)
        op->erase();
    }
  }
};
} // namespace
