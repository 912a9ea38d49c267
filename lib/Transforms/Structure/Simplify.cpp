// The clean-up that runs between other passes.

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Analysis/Ranges.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Structure/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SIMPLIFY
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

/// The most ops that are run needlessly in order to save a branch.
static constexpr size_t maxSpeculatedOps = 4;
static constexpr size_t maxBranches = 900;
static constexpr size_t maxResults = 150;
static constexpr unsigned maxDepth = 900;

static LogicalResult flattenCondition(scf::IfOp op, PatternRewriter &rewriter) {
  if (op.getNumResults() != 1 || !op.getResult(0).getType().isInteger(1))
    return failure();
  auto isCheap = [](Operation &inner) {
    return isa<arith::AddIOp, arith::SubIOp, arith::CmpIOp, arith::AndIOp,
               arith::OrIOp, arith::XOrIOp>(inner);
  };
  for (Region &arm : op->getRegions())
    if (!llvm::hasNItemsOrLess(arm.front(), maxSpeculatedOps + 1) ||
        !llvm::all_of(arm.front().without_terminator(), isCheap))
      return failure();
  for (Region &arm : op->getRegions())
    for (Operation &inner :
         llvm::make_early_inc_range(arm.front().without_terminator()))
      rewriter.moveOpBefore(&inner, op);
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, op.getCondition(),
                                               op.thenYield().getOperand(0),
                                               op.elseYield().getOperand(0));
  return success();
}

static LogicalResult selectToLogic(arith::SelectOp op,
                                   PatternRewriter &rewriter) {
  if (!op.getType().isInteger(1))
    return failure();
  if (getConstant(op.getFalseValue()) == 0)
    rewriter.replaceOpWithNewOp<arith::AndIOp>(op, op.getCondition(),
                                               op.getTrueValue());
  else if (getConstant(op.getTrueValue()) == 1)
    rewriter.replaceOpWithNewOp<arith::OrIOp>(op, op.getCondition(),
                                              op.getFalseValue());
  else
    return failure();
  return success();
}

/// A condition that was made an int, and is compared with zero or one again.
static LogicalResult compareTruth(arith::CmpIOp op, PatternRewriter &rewriter) {
  auto extension = op.getLhs().getDefiningOp<arith::ExtUIOp>();
  std::optional<int64_t> constant = getConstant(op.getRhs());
  if (!extension || !extension.getIn().getType().isInteger(1) ||
      (constant != 0 && constant != 1) || op.getPredicate() > Predicate::ne)
    return failure();
  bool keeps = (constant == 1) == (op.getPredicate() == Predicate::eq);
  rewriter.replaceOp(
      op, keeps ? extension.getIn()
                : IntBuilder(op.getLoc(), rewriter).bitNot(extension.getIn()));
  return success();
}

/// `i < a && i < b` is `i < min(a, b)`, which a counted loop can have as its
/// bound.
static LogicalResult mergeBounds(scf::ConditionOp op,
                                 PatternRewriter &rewriter) {
  auto both = op.getCondition().getDefiningOp<arith::AndIOp>();
  auto first = both ? both.getLhs().getDefiningOp<arith::CmpIOp>() : nullptr;
  auto second = both ? both.getRhs().getDefiningOp<arith::CmpIOp>() : nullptr;
  if (!first || !second || first.getLhs() != second.getLhs() ||
      first.getPredicate() != second.getPredicate() ||
      first.getPredicate() < Predicate::slt ||
      first.getPredicate() > Predicate::sge ||
      isDefinedIn(first.getRhs(), op->getParentOp()) ||
      isDefinedIn(second.getRhs(), op->getParentOp()))
    return failure();
  IntBuilder builder(op.getLoc(), rewriter);
  Value bound = first.getPredicate() <= Predicate::sle
                    ? builder.min(first.getRhs(), second.getRhs())
                    : builder.max(first.getRhs(), second.getRhs());
  Value merged = builder.compare(first.getPredicate(), first.getLhs(), bound);
  rewriter.modifyOpInPlace(op, [&] { op.getConditionMutable().set(merged); });
  return success();
}

static LogicalResult selectToExtreme(arith::SelectOp op,
                                     PatternRewriter &rewriter) {
  auto compare = op.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return failure();
  Value onTrue = op.getTrueValue();
  Value onFalse = op.getFalseValue();
  Predicate predicate = compare.getPredicate();
  if (compare.getLhs() == onFalse && compare.getRhs() == onTrue)
    predicate = mirror(predicate);
  else if (compare.getLhs() != onTrue || compare.getRhs() != onFalse)
    return failure();
  if (predicate == Predicate::slt || predicate == Predicate::sle)
    rewriter.replaceOpWithNewOp<arith::MinSIOp>(op, onTrue, onFalse);
  else if (predicate == Predicate::sgt || predicate == Predicate::sge)
    rewriter.replaceOpWithNewOp<arith::MaxSIOp>(op, onTrue, onFalse);
  else
    return failure();
  return success();
}

/// Upstream takes a loop whose constant bounds are 2^31 or more apart for
/// empty.
static LogicalResult splitLongLoop(scf::ForOp loop, PatternRewriter &rewriter) {
  std::optional<int64_t> lower = getConstant(loop.getLowerBound());
  std::optional<int64_t> upper = getConstant(loop.getUpperBound());
  int64_t step = getStep(loop);
  if (!lower || !upper || step <= 0 || loop.getUnsignedCmp() ||
      !loop.getStep().getType().isInteger(32) || *upper - *lower <= INT32_MAX)
    return failure();
  Value middle = IntBuilder(loop.getLoc(), rewriter)
                     .constant(*lower + INT32_MAX / step * step);
  auto first = cast<scf::ForOp>(rewriter.clone(*loop));
  rewriter.modifyOpInPlace(first, [&] { first.setUpperBound(middle); });
  rewriter.modifyOpInPlace(loop, [&] {
    loop.setLowerBound(middle);
    loop.getInitArgsMutable().assign(first.getResults());
  });
  return success();
}

static bool isSumPart(Operation *op) {
  return isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
         op->getResult(0).getType().isInteger(32);
}

/// The ops that would be dead without `root`.
static int64_t countOwnParts(Operation *root) {
  DenseMap<Operation *, unsigned> deadUses;
  SmallVector<Operation *> parts = {root};
  for (size_t i = 0; i < parts.size(); ++i)
    for (Value operand : parts[i]->getOperands())
      if (Operation *op = operand.getDefiningOp();
          isSumPart(op) && op->getBlock() == root->getBlock() &&
          operand.hasNUses(++deadUses[op]))
        parts.push_back(op);
  return static_cast<int64_t>(parts.size());
}

static Value shortenSum(Operation *op, Expander &expander) {
  if (llvm::all_of(op->getUsers(), isSumPart))
    return nullptr;
  Polynomial sum = expander.expand(op->getResult(0));
  int64_t cost = sum.getConstantTerm() != 0 ? 0 : -1;
  for (const Polynomial::Term &term : sum.getTerms())
    cost += static_cast<int64_t>(term.factors.size()) + (term.coefficient != 1);
  return !sum.uses(op->getResult(0)) && cost < countOwnParts(op)
             ? IntBuilder(op).evaluate(sum)
             : Value();
}

/// Returns the values that replace the results of `op`, if there are any.
static std::optional<SmallVector<Value>> foldWithRanges(Operation *op,
                                                        Ranges &ranges) {
  auto one = [](Value value) { return SmallVector<Value>{value}; };
  if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
    if (std::optional<bool> outcome = ranges.decide(
            compare.getPredicate(), compare.getLhs(), compare.getRhs()))
      return one(IntBuilder(op).boolean(*outcome));
  } else if (isa<arith::MinSIOp, arith::MaxSIOp>(op)) {
    for (unsigned lesser : {0, 1})
      if (ranges
              .decide(Predicate::sge, op->getOperand(1 - lesser),
                      op->getOperand(lesser))
              .value_or(false))
        return one(
            op->getOperand(isa<arith::MinSIOp>(op) ? lesser : 1 - lesser));
  } else if (auto remainder = dyn_cast<arith::RemSIOp>(op)) {
    int64_t limit = ranges.get(remainder.getRhs()).min;
    if (limit > 0 &&
        Interval{1 - limit, limit - 1}.contains(ranges.get(remainder.getLhs())))
      return one(remainder.getLhs());
  } else if (auto loop = dyn_cast<scf::ForOp>(op);
             loop && !loop.getUnsignedCmp()) {
    if (ranges
            .decide(Predicate::sge, loop.getLowerBound(), loop.getUpperBound())
            .value_or(false))
      return SmallVector<Value>(loop.getInitArgs());
  }
  return std::nullopt;
}

/// Leaves the replaced ops in place, unused, since the analyses remember them.
static bool foldWithAnalyses(func::FuncOp function) {
  bool changed = false;
  Expander expander;
  SmallVector<Operation *> emptyLoops;
  function.walk([&](Block *block) {
    std::optional<Ranges> ranges;
    for (Operation &op : *block) {
      std::optional<SmallVector<Value>> values;
      if (isSumPart(&op)) {
        if (Value sum = shortenSum(&op, expander))
          values = {sum};
      } else if (isa<arith::CmpIOp, arith::MinSIOp, arith::MaxSIOp,
                     arith::RemSIOp, scf::ForOp>(op)) {
        values = foldWithRanges(&op, ranges ? *ranges : ranges.emplace(block));
      }
      if (!values)
        continue;
      op.replaceAllUsesWith(*values);
      if (isa<scf::ForOp>(op))
        emptyLoops.push_back(&op);
      changed = true;
    }
  });
  for (Operation *loop : emptyLoops)
    loop->erase();
  return changed;
}

/// Changes when any op, or any use of a value, does.
static llvm::hash_code getFingerprint(func::FuncOp function) {
  llvm::hash_code hash = 0;
  function.walk([&](Operation *op) {
    hash = llvm::hash_combine(hash, op, op->getName(), op->getBlock(),
                              llvm::hash_combine_range(op->getOperands()));
  });
  return hash;
}

/// Upstream's patterns for control flow are quadratic in all three.
static bool isHuge(func::FuncOp function) {
  size_t branches = 0;
  size_t mostResults = 0;
  function.walk([&](Operation *op) {
    branches += op->getNumRegions() > 0 || op->getNumSuccessors() > 1;
    mostResults = std::max<size_t>(mostResults, op->getNumResults());
  });
  return branches > maxBranches || mostResults > maxResults;
}

/// For each op, upstream's CSE and rewrite driver look at all that it holds.
static bool isTooDeep(Operation *op, unsigned depth = 0) {
  return depth > maxDepth ||
         llvm::any_of(op->getRegions(), [&](Region &region) {
           return llvm::any_of(region.getOps(), [&](Operation &inner) {
             return isTooDeep(&inner, depth + 1);
           });
         });
}

namespace {
/// The pass runs many times, and most functions have not changed in between.
struct Fingerprints {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Fingerprints)

  explicit Fingerprints(Operation *) {}
  bool isInvalidated(const AnalysisManager::PreservedAnalyses &) {
    return false;
  }

  DenseMap<Operation *, llvm::hash_code> ofFunction;
  /// For control flow too, or for arithmetic only.
  std::array<std::optional<FrozenRewritePatternSet>, 2> patterns;
};

struct Simplify : sysy::impl::SimplifyBase<Simplify> {
  FrozenRewritePatternSet collectPatterns(bool onlyArithmetic) {
    MLIRContext *context = &getContext();
    RewritePatternSet set(context);
    static constexpr std::array<StringLiteral, 3> dialects = {"arith", "cf",
                                                              "scf"};
    for (StringRef dialect :
         ArrayRef(dialects).take_front(onlyArithmetic ? 1 : 3))
      for (RegisteredOperationName name :
           context->getRegisteredOperationsByDialect(dialect))
        name.getCanonicalizationPatterns(set, context);
    set.add(splitLongLoop, /*benefit=*/100);
    set.add(flattenCondition);
    set.add(compareTruth);
    set.add(mergeBounds);
    set.add(selectToLogic);
    set.add(selectToExtreme);
    return set;
  }

  void canonicalize(func::FuncOp function,
                    const FrozenRewritePatternSet &patterns) {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal()
        .setMaxIterations(1)
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
    (void)applyPatternsGreedily(function, patterns, config);
    IRRewriter rewriter(&getContext());
    (void)eraseUnreachableBlocks(rewriter, function.getBody());
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, function);
  }

  void runOnOperation() override {
    auto &cache = getAnalysis<Fingerprints>();
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal() ||
          cache.ofFunction.lookup_or(function, llvm::hash_code(0)) ==
              getFingerprint(function))
        continue;
      bool backsOff = isHuge(function);
      if (backsOff && isTooDeep(function)) {
        remarkMissed(function, "simplify",
                     "'" + function.getName() +
                         "' nests too deeply to be simplified");
        continue;
      }
      if (backsOff)
        remarkMissed(function, "simplify",
                     "'" + function.getName() +
                         "' is huge, so only its arithmetic is simplified");
      std::optional<FrozenRewritePatternSet> &patterns =
          cache.patterns[backsOff];
      if (!patterns)
        patterns = collectPatterns(backsOff);
      canonicalize(function, *patterns);
      if (!backsOff && foldWithAnalyses(function))
        canonicalize(function, *patterns);
      cache.ofFunction[function] = getFingerprint(function);
    }
  }
};
} // namespace
