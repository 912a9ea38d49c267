// Collects the accesses and the bounds of a loop nest.

#include "sysy/Analysis/Nest.h"

using namespace mlir;
using namespace mlir::sysy;

/// Queries are made for pairs of accesses.
static constexpr size_t maxAccesses = 160;

bool sysy::isCounter(Value value) {
  return scf::getForInductionVarOwner(value) != nullptr;
}

Nest::Nest(scf::ForOp root, const ProgramAnalysis &program, bool mayAssume)
    : root(root), program(program), mayAssume(mayAssume), expander(root),
      outside(root) {
  collectAccesses();
}

void Nest::collectAccesses() {
  root->walk([&](Operation *op) {
    auto loop = dyn_cast<scf::ForOp>(op);
    if (loop && (loop.getUnsignedCmp() ||
                 !loop.getInductionVar().getType().isInteger(32) ||
                 !getConstant(loop.getStep())))
      obstacle = "a loop is not a 32-bit count with a constant step";
    if (std::optional<Access> access = Access::of(op, expander)) {
      accesses.push_back(std::move(*access));
    } else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
               !isa<scf::ExecuteRegionOp>(op)) {
      Effects effects = program.getEffects(op);
      if (effects.isOrdered())
        obstacle = effects.isObservable ? "it does input or output"
                                        : "it holds a loop that may not end";
      for (bool isWrite : {false, true})
        for (Object object : isWrite ? effects.writes : effects.reads)
          accesses.push_back({op, object, isWrite, nullptr, {}});
    }
    if (accesses.size() > maxAccesses)
      obstacle = "it has too many accesses to compare";
    return obstacle.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
}

SmallVector<scf::ForOp> Nest::getLoopsAround(Operation *op) const {
  SmallVector<scf::ForOp> loops;
  while (op != root) {
    op = op->getParentOp();
    if (auto loop = dyn_cast<scf::ForOp>(op))
      loops.push_back(loop);
  }
  std::reverse(loops.begin(), loops.end());
  return loops;
}

unsigned Nest::countCommonLoops(const Access &a, const Access &b) const {
  return llvm::count_if(getLoopsAround(a.op), [&](scf::ForOp loop) {
    return loop->isAncestor(b.op);
  });
}

bool Nest::isCounterOrInvariant(Value value) const {
  return isCounter(value) || !isDefinedIn(value, root);
}

void Nest::addBounds(Value value, bool isUpper, Ranges &ranges,
                     Bounds &result) {
  auto &forms = isUpper ? result.upper : result.lower;
  Polynomial form = expander.expand(value);
  if (form.isLinear() && ranges.get(form).fitsInt() &&
      !form.uses([&](Value leaf) { return !isCounterOrInvariant(leaf); }))
    forms.push_back(form - isUpper);
  else if (!isDefinedIn(value, root))
    forms.push_back(Polynomial(value) - isUpper);
  Operation *op = value.getDefiningOp();
  if (forms.size() < 4 && (isUpper ? isa_and_present<arith::MinSIOp>(op)
                                   : isa_and_present<arith::MaxSIOp>(op)))
    for (Value operand : op->getOperands())
      addBounds(operand, isUpper, ranges, result);
}

const Nest::Bounds &Nest::getBounds(scf::ForOp loop) {
  auto [entry, isNew] = bounds.try_emplace(loop);
  Bounds &result = entry->second;
  if (!isNew)
    return result;
  Ranges ranges(loop.getBody());
  addBounds(loop.getLowerBound(), /*isUpper=*/false, ranges, result);
  addBounds(loop.getUpperBound(), /*isUpper=*/true, ranges, result);
  Interval counter = ranges.get(loop.getInductionVar());
  if (result.lower.empty())
    result.lower.emplace_back(counter.min);
  if (result.upper.empty())
    result.upper.emplace_back(counter.max);
  return result;
}

Polynomial Nest::getExtreme(Polynomial form, Operation *op, bool greatest) {
  SmallVector<scf::ForOp> loops = getLoopsAround(op);
  for (scf::ForOp loop : llvm::reverse(loops)) {
    auto [slope, rest] = form.divide(loop.getInductionVar());
    std::optional<int64_t> constant = slope.getIfConstant();
    if (!constant)
      return Polynomial::invalid();
    if (*constant == 0)
      continue;
    const Bounds &ends = getBounds(loop);
    form =
        rest +
        slope * ((*constant > 0) == greatest ? ends.upper : ends.lower).front();
  }
  // What else varies in the nest is bounded by its range.
  Polynomial varying;
  for (const Polynomial::Term &term : form.getTerms())
    if (term.factors.size() == 1 && isDefinedIn(term.factors.front(), root))
      varying = varying + Polynomial(term.factors.front()) * term.coefficient;
  if (!varying.getIfConstant()) {
    Interval range = Ranges(op).get(varying);
    form = range.isBounded()
               ? form - varying + (greatest ? range.max : range.min)
               : Polynomial::invalid();
  }
  return form.uses([&](Value leaf) { return isDefinedIn(leaf, root); })
             ? Polynomial::invalid()
             : form;
}

bool Nest::isPrivateToIteration(const Access &access,
                                ArrayRef<Order> orders) const {
  auto local = dyn_cast_if_present<Value>(access.object);
  if (!local || !isDefinedIn(local, root))
    return false;
  return llvm::any_of(llvm::zip(getLoopsAround(local.getDefiningOp()), orders),
                      [](auto level) {
                        return std::get<1>(level) == Order::Earlier ||
                               std::get<1>(level) == Order::Later;
                      });
}

bool Nest::carriesDependence() {
  for (const Access &a : accesses)
    for (const Access &b : accesses)
      if (mayDepend(a, b, Order::Earlier))
        return true;
  return false;
}

bool Nest::hasBackwardDependence(Operation *boundary) {
  const Access *firstBehind =
      llvm::partition_point(accesses, [&](const Access &access) {
        return root.getBody()
            ->findAncestorOpInBlock(*access.op)
            ->isBeforeInBlock(boundary);
      });
  for (const Access &behind : ArrayRef(firstBehind, getAccesses().end()))
    for (const Access &inFront : ArrayRef(getAccesses().begin(), firstBehind))
      if (mayDepend(behind, inFront, Order::Earlier))
        return true;
  return false;
}

static bool holdsLoop(Operation *op) {
  return op->walk([](scf::ForOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Whether no loop starts or ends between `first` and the later `last`.
static bool areInOneStretch(Operation *first, Operation *last) {
  Block *block = first->getBlock();
  while (!block->findAncestorOpInBlock(*last))
    block = block->getParentOp()->getBlock();
  Operation *end = block->findAncestorOpInBlock(*last)->getNextNode();
  for (Operation *op = block->findAncestorOpInBlock(*first); op && op != end;
       op = op->getNextNode())
    if (holdsLoop(op))
      return false;
  return true;
}

bool Nest::canInterleave(bool lockstep) {
  for (const Access &a : accesses)
    for (const Access &b : accesses) {
      if (!a.isWrite && !b.isWrite)
        continue;
      SmallVector<Order> orders = {Order::Earlier};
      for (unsigned common = countCommonLoops(a, b); orders.size() < common;
           orders.back() = Order::Same) {
        orders.push_back(Order::Later);
        if (mayDepend(a, b, orders))
          return false;
      }
      if (&b <= &a && (lockstep || !areInOneStretch(b.op, a.op)) &&
          mayDepend(a, b, orders))
        return false;
    }
  return true;
}
