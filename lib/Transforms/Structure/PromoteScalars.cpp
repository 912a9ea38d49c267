// Builds SSA form for local variables, through scf regions and cf blocks.
//
// One walk in dominance order keeps each variable's current value, with an
// undo log for leaving a region. Before it, each op with regions learns which
// variables are assigned inside, and so which results it needs.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Support/RegionOps.h"
#include "sysy/Transforms/Structure/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PROMOTESCALARS
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// More elements than this would only be spilled again.
static constexpr int64_t maxArrayElements = 32;

/// The element of `array` that `user` reads or writes, if that is known.
static std::optional<int64_t> getAccessedElement(Operation *user,
                                                 memref::AllocaOp array) {
  ValueRange indices;
  if (auto load = dyn_cast<memref::LoadOp>(user))
    indices = load.getIndices();
  else if (auto store = dyn_cast<memref::StoreOp>(user))
    indices = store.getIndices();
  else
    return std::nullopt;

  int64_t element = 0;
  for (auto [index, extent] : llvm::zip(indices, array.getType().getShape())) {
    std::optional<int64_t> value = getConstantIntValue(index);
    if (!value || *value < 0 || *value >= extent)
      return std::nullopt;
    element = element * extent + *value;
  }
  return element;
}

static bool canYieldVariables(Operation *op) {
  return isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::ExecuteRegionOp>(op);
}

static bool isPromotable(memref::AllocaOp array) {
  MemRefType type = array.getType();
  if (!type.hasStaticShape() || type.getNumElements() > maxArrayElements ||
      !type.getLayout().isIdentity() ||
      !type.getElementType().isSignlessIntOrIndexOrFloat())
    return false;
  SmallPtrSet<Operation *, 8> checked = {array->getParentOp()};
  for (Operation *user : array->getUsers()) {
    if (!getAccessedElement(user, array))
      return false;
    if (isa<memref::StoreOp>(user))
      for (Operation *op = user->getParentOp(); checked.insert(op).second;
           op = op->getParentOp())
        if (!canYieldVariables(op))
          return false;
  }
  return true;
}

namespace {
class Promoter {
public:
  void addSlots(memref::AllocaOp array);
  void run(Region &body);

private:
  /// One scalar, or one element of an array.
  using Slot = unsigned;
  using BlockSet = SmallPtrSet<Block *, 4>;
  using SlotsByBlock = DenseMap<Block *, SmallVector<Slot>>;

  void recordStore(Slot slot, Block *block);
  SlotsByBlock placeBlockArguments(Region &region, DominanceInfo &dominance);

  void visitRegion(Region &region, ArrayRef<Slot> yielded);
  void visitDominated(DominanceInfoNode *node, const SlotsByBlock &arguments,
                      ArrayRef<Slot> yielded);
  void visitOps(Block &block);
  void visitRegionOp(Operation *op);

  void assign(Slot slot, Value value);
  void assignNewArguments(ArrayRef<Slot> slots, Block &block);
  void undoTo(size_t logSize);
  SmallVector<Value> getValues(ArrayRef<Slot> slots);

  /// For each slot, its zero, which stands where it was declared.
  SmallVector<Value> zeros;
  SmallVector<Value> current;
  SmallVector<std::pair<Slot, Value>> undoLog;
  SmallVector<Operation *> promoted;
  DenseMap<Operation *, Slot> accessedSlot;
  DenseMap<Operation *, SetVector<Slot>> assignedInOp;
  DenseMap<Region *, llvm::MapVector<Slot, BlockSet>> assignedInBlocks;
};
} // namespace

void Promoter::addSlots(memref::AllocaOp array) {
  OpBuilder builder(array);
  MemRefType type = array.getType();
  Value zero = arith::ConstantOp::create(
      builder, array.getLoc(), builder.getZeroAttr(type.getElementType()));
  Slot first = zeros.size();
  zeros.append(type.getNumElements(), zero);
  promoted.append({array, zero.getDefiningOp()});
  for (Operation *user : array->getUsers()) {
    Slot slot = first + getAccessedElement(user, array).value_or(0);
    accessedSlot[user] = slot;
    if (isa<memref::StoreOp>(user))
      recordStore(slot, user->getBlock());
  }
}

void Promoter::recordStore(Slot slot, Block *block) {
  Region *home = zeros[slot].getParentRegion();
  while (true) {
    Region *region = block->getParent();
    if (!region->hasOneBlock())
      assignedInBlocks[region][slot].insert(block);
    if (region == home || !assignedInOp[region->getParentOp()].insert(slot))
      return;
    block = region->getParentOp()->getBlock();
  }
}

void Promoter::assign(Slot slot, Value value) {
  undoLog.emplace_back(slot, std::exchange(current[slot], value));
}

void Promoter::assignNewArguments(ArrayRef<Slot> slots, Block &block) {
  for (Slot slot : slots)
    assign(slot,
           block.addArgument(zeros[slot].getType(), zeros[slot].getLoc()));
}

void Promoter::undoTo(size_t logSize) {
  while (undoLog.size() > logSize) {
    auto [slot, value] = undoLog.pop_back_val();
    current[slot] = value;
  }
}

SmallVector<Value> Promoter::getValues(ArrayRef<Slot> slots) {
  return llvm::map_to_vector(slots, [&](Slot slot) { return current[slot]; });
}

Promoter::SlotsByBlock Promoter::placeBlockArguments(Region &region,
                                                     DominanceInfo &dominance) {
  SlotsByBlock arguments;
  auto &tree = dominance.getDomTree(&region);
  for (auto &[slot, blocks] : assignedInBlocks.lookup(&region)) {
    Block *home = zeros[slot].getParentBlock();
    bool isLocal = home->getParent() == &region;
    if (isLocal && blocks.size() == 1 && blocks.contains(home))
      continue;
    llvm::IDFCalculatorBase<Block, /*IsPostDom=*/false> frontier(tree);
    frontier.setDefiningBlocks(blocks);
    SmallVector<Block *> joins;
    frontier.calculate(joins);
    for (Block *join : joins)
      if (!isLocal || tree.properlyDominates(home, join))
        arguments[join].push_back(slot);
  }
  return arguments;
}

void Promoter::visitRegion(Region &region, ArrayRef<Slot> yielded) {
  if (region.empty())
    return;
  if (!region.hasOneBlock()) {
    DominanceInfo dominance;
    visitDominated(dominance.getRootNode(&region),
                   placeBlockArguments(region, dominance), yielded);
    return;
  }
  visitOps(region.front());
  if (!yielded.empty()) {
    Operation *end = region.front().getTerminator();
    end->insertOperands(end->getNumOperands(), getValues(yielded));
  }
}

void Promoter::visitDominated(DominanceInfoNode *node,
                              const SlotsByBlock &arguments,
                              ArrayRef<Slot> yielded) {
  size_t logSize = undoLog.size();
  Block &block = *node->getBlock();
  assignNewArguments(arguments.lookup(&block), block);
  visitOps(block);

  Operation *end = block.getTerminator();
  if (end->getNumSuccessors() == 0)
    end->insertOperands(end->getNumOperands(), getValues(yielded));
  for (auto [i, successor] : llvm::enumerate(end->getSuccessors()))
    cast<BranchOpInterface>(end).getSuccessorOperands(i).append(
        getValues(arguments.lookup(successor)));
  for (DominanceInfoNode *child : node->children())
    visitDominated(child, arguments, yielded);
  undoTo(logSize);
}

void Promoter::visitOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (op.getNumRegions() > 0) {
      visitRegionOp(&op);
      continue;
    }
    auto access = accessedSlot.find(&op);
    if (access == accessedSlot.end())
      continue;
    if (auto store = dyn_cast<memref::StoreOp>(op))
      assign(access->second, store.getValue());
    else
      op.getResult(0).replaceAllUsesWith(current[access->second]);
    accessedSlot.erase(access);
    op.erase();
  }
}

void Promoter::visitRegionOp(Operation *op) {
  SmallVector<Slot, 0> slots = assignedInOp.lookup(op).takeVector();
  if (auto choice = dyn_cast<scf::IfOp>(op);
      choice && !slots.empty() && !choice.elseBlock()) {
    auto builder =
        OpBuilder::atBlockEnd(&choice.getElseRegion().emplaceBlock());
    scf::YieldOp::create(builder, op->getLoc());
  }

  bool isLoop = isa<scf::ForOp, scf::WhileOp>(op);
  for (Region &region : op->getRegions()) {
    size_t logSize = undoLog.size();
    if (isLoop)
      assignNewArguments(slots, region.front());
    visitRegion(region, slots);
    undoTo(logSize);
  }
  if (slots.empty())
    return;

  SmallVector<Value> before = getValues(slots);
  SmallVector<Value> operands = op->getOperands();
  if (isLoop)
    operands.append(before);
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, ValueRange(before).getTypes());
  ResultRange results = rebuildWith(op, operands, types)->getResults();
  op->replaceAllUsesWith(results.drop_back(slots.size()));
  op->erase();
  for (auto [slot, value] : llvm::zip(slots, results.take_back(slots.size())))
    assign(slot, value);
}

void Promoter::run(Region &body) {
  if (promoted.empty())
    return;
  current = zeros;
  visitRegion(body, {});
  for (Operation *op : promoted)
    if (op->use_empty())
      op->erase();
}

namespace {
struct PromoteScalars : sysy::impl::PromoteScalarsBase<PromoteScalars> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    IRRewriter rewriter(function);
    (void)eraseUnreachableBlocks(rewriter, function.getBody());

    Promoter promoter;
    bool hasUnknownBranch = false;
    SmallVector<memref::AllocaOp> arrays;
    function.walk([&](Operation *op) {
      hasUnknownBranch |= op->hasSuccessors() && !isa<BranchOpInterface>(op);
      if (auto array = dyn_cast<memref::AllocaOp>(op);
          array && isPromotable(array))
        arrays.push_back(array);
    });
    if (hasUnknownBranch)
      return;
    for (memref::AllocaOp array : arrays)
      promoter.addSlots(array);
    promoter.run(function.getBody());
  }
};
} // namespace
