// Plans all maps while the ranges are known, and then rewrites.

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Analysis/Access.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_FORTOAFFINE
#include "sysy/Transforms/Handover/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
class Raiser {
public:
  explicit Raiser(func::FuncOp function) : function(function) {}

  void run();

private:
  using Forms = SmallVector<Polynomial, 2>;

  bool isAffine(const Polynomial &form) const;
  std::optional<Polynomial> findBound(Value bound, Ranges &ranges);
  void plan(Operation *op);
  std::pair<AffineMap, SmallVector<Value>> buildMap(ArrayRef<Polynomial> forms);
  void raiseLoop(scf::ForOp loop, const Forms &bounds);
  void raiseAccess(Operation *op, const Forms &subscripts);

  func::FuncOp function;
  Expander expander;
  SmallVector<std::pair<Operation *, Forms>, 0> plans;
  /// For each counter of a loop to raise, and each symbol: its index value.
  DenseMap<Value, Value> counters;
  DenseMap<Value, Value> symbols;
};
} // namespace

bool Raiser::isAffine(const Polynomial &form) const {
  func::FuncOp scope = function;
  return form.isLinear() && !form.uses([&](Value leaf) {
    return !counters.contains(leaf) &&
           leaf.getParentRegion() != &scope.getBody();
  });
}

std::optional<Polynomial> Raiser::findBound(Value bound, Ranges &ranges) {
  if (Polynomial form = expander.expand(bound);
      isAffine(form) && ranges.get(form).fitsInt())
    return form;
  return isAffine(Polynomial(bound)) ? std::optional(Polynomial(bound))
                                     : std::nullopt;
}

void Raiser::plan(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    Ranges ranges(op);
    std::optional<Polynomial> lower = findBound(loop.getLowerBound(), ranges);
    std::optional<Polynomial> upper = findBound(loop.getUpperBound(), ranges);
    if (!lower || !upper || getStep(loop) <= 0 || loop.getUnsignedCmp())
      return remarkMissed(op, "for-to-affine",
                          "not affine: a bound may wrap, or is computed inside "
                          "a loop or a branch");
    remarkApplied(op, "for-to-affine", "affine loop");
    counters[loop.getInductionVar()] = nullptr;
    plans.push_back({op, {*lower, *upper}});
  } else if (isa<memref::LoadOp, memref::StoreOp>(op)) {
    Forms subscripts;
    for (Value index : getAddressOperands(op).drop_front())
      subscripts.push_back(expander.expand(index));
    if (llvm::all_of(subscripts, [&](const Polynomial &form) {
          return isAffine(form) &&
                 (isExactAsSubscript(form) || Ranges(op).get(form).fitsInt());
        }))
      plans.emplace_back(op, subscripts);
  }
}

std::pair<AffineMap, SmallVector<Value>>
Raiser::buildMap(ArrayRef<Polynomial> forms) {
  MLIRContext *context = function.getContext();
  std::array<SmallVector<Value>, 2> operands;
  SmallVector<AffineExpr> results;
  for (const Polynomial &form : forms) {
    AffineExpr sum = getAffineConstantExpr(form.getConstantTerm(), context);
    for (const Polynomial::Term &term : form.getTerms()) {
      Value leaf = term.factors.front();
      bool isSymbol = !counters.contains(leaf);
      SmallVector<Value> &list = operands[isSymbol];
      list.push_back((isSymbol ? symbols : counters).lookup(leaf));
      unsigned position = list.size() - 1;
      sum = sum + (isSymbol ? getAffineSymbolExpr(position, context)
                            : getAffineDimExpr(position, context)) *
                      term.coefficient;
    }
    results.push_back(sum);
  }
  auto map =
      AffineMap::get(operands[0].size(), operands[1].size(), results, context);
  operands[0].append(operands[1]);
  return {map, operands[0]};
}

void Raiser::raiseLoop(scf::ForOp loop, const Forms &bounds) {
  auto [lower, lowerOperands] = buildMap(bounds[0]);
  auto [upper, upperOperands] = buildMap(bounds[1]);
  IntBuilder builder(loop);
  auto raised = affine::AffineForOp::create(
      builder, lowerOperands, lower, upperOperands, upper, getStep(loop),
      loop.getInitArgs(), [](OpBuilder &, Location, Value, ValueRange) {});
  Block *body = raised.getBody();
  counters[loop.getInductionVar()] = raised.getInductionVar();
  builder.setInsertionPointToEnd(body);
  loop.getInductionVar().replaceAllUsesWith(builder.convert(
      raised.getInductionVar(), loop.getInductionVar().getType()));
  for (auto [old, carried] :
       llvm::zip(loop.getRegionIterArgs(), raised.getRegionIterArgs()))
    old.replaceAllUsesWith(carried);
  body->getOperations().splice(body->end(), loop.getBody()->getOperations());
  Operation *yield = &body->back();
  IRRewriter(yield).replaceOpWithNewOp<affine::AffineYieldOp>(
      yield, yield->getOperands());
  loop.replaceAllUsesWith(raised);
}

void Raiser::raiseAccess(Operation *op, const Forms &subscripts) {
  auto [map, operands] = buildMap(subscripts);
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value array = getAddressOperands(op).front();
  if (isa<memref::LoadOp>(op))
    op->replaceAllUsesWith(
        affine::AffineLoadOp::create(builder, array, map, operands));
  else
    affine::AffineStoreOp::create(builder, op->getOperand(0), array, map,
                                  operands);
}

// The old ops go last, since the plans name their results and counters.
void Raiser::run() {
  function.walk<WalkOrder::PreOrder>([&](Operation *op) { plan(op); });
  for (auto &[op, forms] : plans)
    for (const Polynomial &form : forms)
      for (const Polynomial::Term &term : form.getTerms())
        if (Value leaf = term.factors.front();
            !counters.contains(leaf) && !symbols.contains(leaf)) {
          OpBuilder builder(op);
          builder.setInsertionPointAfterValue(leaf);
          symbols[leaf] =
              leaf.getType().isIndex()
                  ? leaf
                  : arith::IndexCastOp::create(builder, leaf.getLoc(),
                                               builder.getIndexType(), leaf);
        }
  for (auto &[op, forms] : plans) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      raiseLoop(loop, forms);
    else
      raiseAccess(op, forms);
  }
  for (auto &[op, forms] : plans)
    op->erase();
}

namespace {
struct ForToAffine : sysy::impl::ForToAffineBase<ForToAffine> {
  void runOnOperation() override { Raiser(getOperation()).run(); }
};
} // namespace
