// Lowers statements to scf, and exits that scf cannot express to cf.

#include "Statements.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Support/Endless.h"
#include "sysy/Support/Remarks.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERCONTROLFLOW
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
/// Where each way to end a block of statements leads.
struct Targets {
  Block *onYield = nullptr;
  Block *onBreak = nullptr;
  Block *onContinue = nullptr;
  Block *onReturn = nullptr;
};

class Lowering {
public:
  explicit Lowering(func::FuncOp function)
      : function(function), rewriter(function) {}

  void run();

private:
  void findExits();
  bool isLeft(Operation *op) const;

  void lowerLoop(WhileOp loop);
  void lowerIf(IfOp op);
  void lowerShortCircuit(Operation *op, bool runsIfTrue);
  SmallVector<Value> resolveExits(Block &block, TypeRange types);
  SmallVector<Value> takeResults(Operation *terminator, TypeRange types);

  ValueRange branchWithin(Operation *first, Operation *last, TypeRange types);
  void flattenBlock(Block *block, const Targets &targets);
  void flattenIf(IfOp op, const Targets &targets);
  void flattenLoop(WhileOp loop, const Targets &targets);
  Block *flattenRegion(Region &region, Block *before, const Targets &targets);

  func::FuncOp function;
  IRRewriter rewriter;
  /// The ifs and loops that need branches, as an exit leaves them.
  DenseSet<Operation *> leftByReturn;
  DenseSet<Operation *> leftByLoopExit;
  DenseSet<Operation *> loopsWithBreak;
};
} // namespace

void Lowering::findExits() {
  function.walk([&](Operation *op) {
    if (!isExit(op))
      return;
    Operation *parent = op->getParentOp();
    if (isa<ReturnOp>(op)) {
      while (isa<IfOp, WhileOp>(parent) && leftByReturn.insert(parent).second)
        parent = parent->getParentOp();
      return;
    }
    for (; isa<IfOp>(parent); parent = parent->getParentOp())
      leftByLoopExit.insert(parent);
    if (isa<BreakOp>(op))
      loopsWithBreak.insert(parent);
  });
}

bool Lowering::isLeft(Operation *op) const {
  // Only sysy ops count: a new op may have the address of an erased one.
  return isa<IfOp, WhileOp>(op) &&
         (leftByReturn.contains(op) || leftByLoopExit.contains(op) ||
          loopsWithBreak.contains(op));
}

/// Erases `terminator`, and returns what it passes on; zero if it falls off
/// the end of a function.
SmallVector<Value> Lowering::takeResults(Operation *terminator,
                                         TypeRange types) {
  SmallVector<Value> results = terminator->getOperands();
  rewriter.setInsertionPoint(terminator);
  if (isa<YieldOp>(terminator)) {
    results.clear();
    for (Type type : types)
      results.push_back(arith::ConstantOp::create(
          rewriter, terminator->getLoc(), rewriter.getZeroAttr(type)));
  }
  rewriter.setInsertionPointToEnd(terminator->getBlock());
  terminator->erase();
  return results;
}

/// Makes all exits of `block`, which lead to its end, arrive there. Returns
/// their values, with the insertion point where the new terminator belongs.
SmallVector<Value> Lowering::resolveExits(Block &block, TypeRange types) {
  auto found = llvm::find_if(block, [&](Operation &op) { return isLeft(&op); });
  if (found == block.end())
    return takeResults(block.getTerminator(), types);

  SmallVector<Value> results;
  auto last = dyn_cast<IfOp>(*found);
  if (last && isa<YieldOp>(last->getNextNode())) {
    ensureElse(last);
    rewriter.setInsertionPoint(last);
    auto choice = scf::IfOp::create(rewriter, last.getLoc(), types,
                                    last.getCondition(), false, false);
    for (auto [arm, old] :
         llvm::zip(choice->getRegions(), last->getRegions())) {
      arm.takeBody(old);
      SmallVector<Value> values = resolveExits(arm.front(), types);
      scf::YieldOp::create(rewriter, choice.getLoc(), values);
    }
    eraseAfter(choice);
    results = choice.getResults();
  } else {
    results = branchWithin(&*found, block.getTerminator(), types);
  }
  rewriter.setInsertionPointToEnd(&block);
  return results;
}

/// Moves the ops from `first` to `last` into an scf.execute_region, which all
/// their exits leave.
ValueRange Lowering::branchWithin(Operation *first, Operation *last,
                                  TypeRange types) {
  Location loc = first->getLoc();
  rewriter.setInsertionPoint(first);
  auto wrapper = scf::ExecuteRegionOp::create(rewriter, loc, types);
  Block *entry = rewriter.createBlock(&wrapper.getRegion());
  entry->getOperations().splice(
      entry->end(), first->getBlock()->getOperations(), first->getIterator(),
      std::next(last->getIterator()));
  if (!entry->mightHaveTerminator())
    YieldOp::create(rewriter, loc);

  Block *end = rewriter.createBlock(&wrapper.getRegion(), {}, types,
                                    SmallVector<Location>(types.size(), loc));
  scf::YieldOp::create(rewriter, loc, end->getArguments());
  flattenBlock(entry, {end, nullptr, end, end});
  (void)eraseUnreachableBlocks(rewriter, wrapper.getRegion());
  return wrapper.getResults();
}

void Lowering::flattenBlock(Block *block, const Targets &targets) {
  Operation *terminator = block->getTerminator();
  Location loc = terminator->getLoc();
  Block *target = TypeSwitch<Operation *, Block *>(terminator)
                      .Case([&](YieldOp) { return targets.onYield; })
                      .Case([&](BreakOp) { return targets.onBreak; })
                      .Case([&](ContinueOp) { return targets.onContinue; })
                      .Default(targets.onReturn);
  SmallVector<Value> values =
      takeResults(terminator, target->getArgumentTypes());
  cf::BranchOp::create(rewriter, loc, target, values);

  SmallVector<Operation *> leftOps;
  for (Operation &op : *block)
    if (isLeft(&op))
      leftOps.push_back(&op);
  // Splitting from the back moves each op once.
  for (Operation *op : llvm::reverse(leftOps)) {
    Targets inner = targets;
    inner.onYield = block->splitBlock(op->getNextNode());
    if (auto ifOp = dyn_cast<IfOp>(op))
      flattenIf(ifOp, inner);
    else
      flattenLoop(cast<WhileOp>(op), inner);
    op->erase();
  }
}

/// Returns where to branch to in order to run `region`.
Block *Lowering::flattenRegion(Region &region, Block *before,
                               const Targets &targets) {
  if (region.empty())
    return targets.onYield;
  Block *block = &region.front();
  block->moveBefore(before);
  flattenBlock(block, targets);
  return block;
}

void Lowering::flattenIf(IfOp op, const Targets &targets) {
  Block *onTrue = flattenRegion(op.getThenRegion(), targets.onYield, targets);
  Block *onFalse = flattenRegion(op.getElseRegion(), targets.onYield, targets);
  rewriter.setInsertionPointAfter(op);
  cf::CondBranchOp::create(rewriter, op.getLoc(), op.getCondition(), onTrue,
                           onFalse);
}

void Lowering::flattenLoop(WhileOp loop, const Targets &targets) {
  remarkMissed(loop, "while-to-for",
               "not a counted loop: a break or return leaves it");
  Block *after = targets.onYield;
  ConditionOp condition = getConditionOp(loop);
  Block *header = condition->getBlock();
  header->moveBefore(after);
  Block *step = flattenRegion(loop.getStep(), after, {header});
  Block *body = flattenRegion(loop.getBody(), step == header ? after : step,
                              {step, after, step, targets.onReturn});

  rewriter.setInsertionPoint(condition);
  if (matchPattern(condition.getValue(), m_One()))
    cf::BranchOp::create(rewriter, loop.getLoc(), body);
  else
    cf::CondBranchOp::create(rewriter, condition.getLoc(), condition.getValue(),
                             body, after);
  condition.erase();
  rewriter.setInsertionPointAfter(loop);
  cf::BranchOp::create(rewriter, loop.getLoc(), header);
}

void Lowering::lowerLoop(WhileOp loop) {
  ConditionOp condition = getConditionOp(loop);
  if (isWhileTrue(loop)) {
    rewriter.setInsertionPoint(condition);
    createEndlessMark(rewriter, loop.getLoc());
  }
  // A return is resolved with the whole function.
  if (leftByReturn.contains(loop))
    return;
  if (loopsWithBreak.contains(loop)) {
    branchWithin(loop, loop, {});
    return;
  }

  resolveExits(loop.getBody().front(), {});
  auto yield = scf::YieldOp::create(rewriter, loop.getLoc());
  if (!loop.getStep().empty())
    inlineStatementsBefore(loop.getStep().front(), yield);
  rewriter.setInsertionPoint(condition);
  rewriter.replaceOpWithNewOp<scf::ConditionOp>(condition, condition.getValue(),
                                                ValueRange());
  rewriter.setInsertionPoint(loop);
  auto lowered =
      scf::WhileOp::create(rewriter, loop.getLoc(), TypeRange(), ValueRange());
  lowered.getBefore().takeBody(loop.getCondition());
  lowered.getAfter().takeBody(loop.getBody());
  loop.erase();
}

void Lowering::lowerIf(IfOp op) {
  rewriter.setInsertionPoint(op);
  auto lowered = scf::IfOp::create(rewriter, op.getLoc(), TypeRange(),
                                   op.getCondition(), false, false);
  for (auto [arm, old] : llvm::zip(lowered->getRegions(), op->getRegions())) {
    if (old.empty())
      continue;
    arm.takeBody(old);
    takeResults(arm.front().getTerminator(), {});
    scf::YieldOp::create(rewriter, op.getLoc());
  }
  op.erase();
}

void Lowering::lowerShortCircuit(Operation *op, bool runsIfTrue) {
  Location loc = op->getLoc();
  rewriter.setInsertionPoint(op);
  Value shortcut = arith::ConstantIntOp::create(rewriter, loc, !runsIfTrue, 1);
  auto choice = scf::IfOp::create(rewriter, loc, op->getResultTypes(),
                                  op->getOperand(0), false, false);
  Region &evaluates = choice->getRegion(runsIfTrue ? 0 : 1);
  evaluates.takeBody(op->getRegion(0));
  Operation *yield = evaluates.front().getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<scf::YieldOp>(yield, yield->getOperands());
  rewriter.createBlock(&choice->getRegion(runsIfTrue ? 1 : 0));
  scf::YieldOp::create(rewriter, loc, shortcut);
  rewriter.replaceOp(op, choice);
}

void Lowering::run() {
  findExits();
  function.walk([&](Operation *op) {
    if (auto loop = dyn_cast<WhileOp>(op))
      lowerLoop(loop);
    else if (isa<AndOp, OrOp>(op))
      lowerShortCircuit(op, isa<AndOp>(op));
    else if (isa<IfOp>(op) && !isLeft(op))
      lowerIf(cast<IfOp>(op));
  });
  for (Block &block : function.getBody()) {
    if (!isa<ReturnOp, YieldOp, func::ReturnOp>(block.back()))
      continue;
    Location loc = block.back().getLoc();
    SmallVector<Value> results = resolveExits(block, function.getResultTypes());
    func::ReturnOp::create(rewriter, loc, results);
  }
}

static LogicalResult checkSupported(func::FuncOp function) {
  bool hasZeroResult = llvm::all_of(
      function.getResultTypes(), [](Type type) { return type.isIntOrFloat(); });
  WalkResult result = function.walk([&](Operation *op) -> WalkResult {
    if (isa<ScopeOp>(op))
      return op->emitOpError(
          "must be flattened before control flow is lowered");
    if (isa<YieldOp>(op) && op->getParentOp() == function && !hasZeroResult)
      return op->emitOpError("ends a function whose result has no zero");
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

namespace {
struct LowerControlFlow : sysy::impl::LowerControlFlowBase<LowerControlFlow> {
  void runOnOperation() override {
    if (failed(checkSupported(getOperation())))
      return signalPassFailure();
    Lowering(getOperation()).run();
  }
};
} // namespace
