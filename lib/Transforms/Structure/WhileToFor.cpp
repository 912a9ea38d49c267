// Recognises counted loops, and rewrites them as scf.for.

#include "sysy/Analysis/Access.h"
#include "sysy/Support/Endless.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Structure/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_WHILETOFOR
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

/// A run of iterations between two tests of the condition.
static constexpr int64_t maxRun = int64_t{1} << 30;

/// Marks the scf.while that is left around such runs.
static constexpr StringLiteral runsMark = "sysy.runs";

namespace {
/// `lhs predicate rhs`, where the two come closer by `speed` in each iteration.
struct Test {
  /// slt, sle or ne.
  Predicate predicate;
  Polynomial lhs;
  Polynomial rhs;
  Polynomial lhsStep;
  Polynomial rhsStep;

  Polynomial getSpeed() const { return (lhsStep - rhsStep).wrap(); }
};

class CountedLoop {
public:
  explicit CountedLoop(scf::WhileOp loop) : loop(loop) {}

  /// Returns why the loop is not counted; empty if it is.
  StringRef analyze(const ProgramAnalysis &program);
  bool isCompound() const {
    return tests.size() > 1 ||
           !(tests.front().lhsStep == 0 || tests.front().rhsStep == 0);
  }
  bool hasConstantSpeed() const {
    return llvm::all_of(tests, [](const Test &test) {
      return test.getSpeed().getIfConstant();
    });
  }
  LogicalResult rewriteDirectly(bool mayAssumeItEnds);
  void rewriteInRuns();

private:
  Polynomial findOffset(Value value, BlockArgument start);
  Polynomial findCommonOffset(ValueRange values, BlockArgument start);
  Polynomial findStep(const Polynomial &form);
  StringRef addTests(Value condition);
  bool isSubscript(const Polynomial &counter);

  Value evaluateAt(IntBuilder &builder, Polynomial form, ValueRange carried);
  SmallVector<Value> cloneCondition(OpBuilder &builder, ValueRange carried);
  SmallVector<Value> buildFor(IntBuilder &builder, Value lower, Value upper,
                              int64_t step, ValueRange initial);

  scf::WhileOp loop;
  Expander expander;
  /// For each carried value, what each iteration adds; invalid if that varies.
  SmallVector<Polynomial, 0> steps;
  DenseMap<Value, Polynomial> offsets;
  SmallVector<Test, 1> tests;
};
} // namespace

Polynomial CountedLoop::findCommonOffset(ValueRange values,
                                         BlockArgument start) {
  auto all = llvm::map_to_vector(
      values, [&](Value value) { return findOffset(value, start); });
  return !all.empty() && llvm::all_equal(all) ? all.front()
                                              : Polynomial::invalid();
}

/// The values that `value` is one of.
static SmallVector<Value> getAlternatives(Value value) {
  SmallVector<Value> values;
  if (auto select = value.getDefiningOp<arith::SelectOp>())
    return {select.getTrueValue(), select.getFalseValue()};
  if (auto result = dyn_cast<OpResult>(value)) {
    if (isa<scf::IfOp, scf::ExecuteRegionOp>(result.getOwner()))
      for (Region &region : result.getOwner()->getRegions())
        for (auto yield : region.getOps<scf::YieldOp>())
          values.push_back(yield.getOperand(result.getResultNumber()));
    return values;
  }
  auto argument = cast<BlockArgument>(value);
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return {};
    values.push_back(branch.getSuccessorOperands(
        edge.getOperandNumber())[argument.getArgNumber()]);
  }
  return values;
}

/// What `value` adds to `start`, if that is the same on all paths.
Polynomial CountedLoop::findOffset(Value value, BlockArgument start) {
  Polynomial form = expander.expand(value);
  auto varies = [&](Value leaf) { return isDefinedIn(leaf, loop); };
  const Polynomial::Term *term =
      llvm::find_if(form.getTerms(), [&](const Polynomial::Term &candidate) {
        return varies(candidate.factors[0]);
      });
  if (!form.isLinear() || term == form.getTerms().end())
    return Polynomial::invalid();
  Value leaf = term->factors[0];
  Polynomial added = form - Polynomial(leaf);
  if (added.uses(varies))
    return Polynomial::invalid();
  if (leaf == start)
    return added;
  if (offsets.try_emplace(leaf, Polynomial::invalid()).second) {
    auto argument = dyn_cast<BlockArgument>(leaf);
    Polynomial offset =
        argument && argument.getOwner() == loop.getAfterBody()
            ? findOffset(
                  loop.getConditionOp().getArgs()[argument.getArgNumber()],
                  start)
            : findCommonOffset(getAlternatives(leaf), start);
    offsets[leaf] = offset;
  }
  return (offsets.lookup(leaf) + added).wrap();
}

/// What each iteration adds to `form`, if that is always the same.
Polynomial CountedLoop::findStep(const Polynomial &form) {
  Polynomial next = form;
  for (auto [argument, step] : llvm::zip(loop.getBeforeArguments(), steps))
    if (form.uses(argument))
      next = next.substitute(argument, Polynomial(argument) + step);
  Polynomial step = (next - form).wrap();
  bool isKnown = !form.uses([&](Value leaf) {
    return isDefinedIn(leaf, loop) &&
           !llvm::is_contained(loop.getBeforeArguments(), leaf);
  }) && !step.uses([&](Value leaf) { return isDefinedIn(leaf, loop); });
  return isKnown ? step : Polynomial::invalid();
}

/// A step that is not constant may be anything, if the other side stands still:
/// read as unsigned, it moves towards the bound.
static bool approaches(const Test &test) {
  std::optional<int64_t> up = test.lhsStep.getIfConstant();
  std::optional<int64_t> down = test.rhsStep.getIfConstant();
  if (!up || !down)
    return (up == 0 || down == 0) &&
           llvm::is_contained({Predicate::slt, Predicate::sle}, test.predicate);
  return *up >= 0 && *down <= 0 && *up != *down && *up - *down <= maxRun &&
         llvm::is_contained({Predicate::slt, Predicate::sle, Predicate::ne},
                            test.predicate);
}

StringRef CountedLoop::addTests(Value condition) {
  if (auto both = condition.getDefiningOp<arith::AndIOp>()) {
    StringRef problem = addTests(both.getLhs());
    return problem.empty() ? addTests(both.getRhs()) : problem;
  }
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare || !compare.getLhs().getType().isInteger(32))
    return "its condition is not a comparison of ints";
  Polynomial lhs = expander.expand(compare.getLhs());
  Polynomial rhs = expander.expand(compare.getRhs());
  Polynomial lhsStep = findStep(lhs);
  Polynomial rhsStep = findStep(rhs);
  if (!lhsStep.isValid() || !rhsStep.isValid())
    return "a value in its condition does not change by a fixed amount";

  Test test = {compare.getPredicate(), lhs, rhs, lhsStep, rhsStep};
  if (!approaches(test))
    test = {mirror(test.predicate), rhs, lhs, rhsStep, lhsStep};
  if (!approaches(test))
    return "its counter does not move towards its bound";
  tests.push_back(test);
  return "";
}

StringRef CountedLoop::analyze(const ProgramAnalysis &program) {
  for (Operation &op : *loop.getBeforeBody())
    if (!isEndlessMark(&op) && !program.getEffects(&op).onlyReads())
      return "its condition has effects";
  if (loop.getBefore()
          .walk([](LoopLikeOpInterface) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return "its condition holds a loop";
  for (auto [argument, next] :
       llvm::zip(loop.getBeforeArguments(), loop.getYieldedValues())) {
    offsets.clear();
    steps.push_back(argument.getType().isInteger(32)
                        ? findOffset(next, argument)
                        : Polynomial::invalid());
  }
  return addTests(loop.getConditionOp().getCondition());
}

/// Whether each iteration uses the counter as a subscript, which bounds it.
bool CountedLoop::isSubscript(const Polynomial &counter) {
  for (Operation &op : *loop.getAfterBody())
    if (std::optional<Access> access = Access::of(&op, expander))
      for (Polynomial subscript : access->subscripts) {
        for (auto [argument, passed] : llvm::zip(
                 loop.getAfterArguments(), loop.getConditionOp().getArgs()))
          subscript = subscript.substitute(argument, expander.expand(passed));
        if (std::abs((subscript - counter).getIfConstant().value_or(maxRun)) <
            maxRun / 4)
          return true;
      }
  return false;
}

Value CountedLoop::evaluateAt(IntBuilder &builder, Polynomial form,
                              ValueRange carried) {
  for (auto [argument, value] : llvm::zip(loop.getBeforeArguments(), carried))
    form = form.substitute(argument, Polynomial(value));
  return builder.evaluate(form);
}

/// Returns the values that the condition passes on.
SmallVector<Value> CountedLoop::cloneCondition(OpBuilder &builder,
                                               ValueRange carried) {
  IRMapping mapping;
  mapping.map(loop.getBeforeArguments(), carried);
  for (Operation &op : loop.getBeforeBody()->without_terminator())
    if (!isEndlessMark(&op))
      builder.clone(op, mapping);
  return llvm::map_to_vector(loop.getConditionOp().getArgs(), [&](Value value) {
    return mapping.lookupOrDefault(value);
  });
}

/// Moves the body into an scf.for, and returns the carried values at its end.
SmallVector<Value> CountedLoop::buildFor(IntBuilder &builder, Value lower,
                                         Value upper, int64_t step,
                                         ValueRange initial) {
  auto followsCounter = [&](size_t i) {
    return steps[i].isValid() && steps[i].divide(step).second == 0;
  };
  SmallVector<Value> inits;
  for (auto [i, value] : llvm::enumerate(initial))
    if (!followsCounter(i))
      inits.push_back(value);
  auto getCarried = [&](Value counter, ValueRange others) {
    SmallVector<Value> carried;
    auto next = others.begin();
    for (auto [i, value] : llvm::enumerate(initial)) {
      if (!followsCounter(i)) {
        carried.push_back(*next++);
        continue;
      }
      Polynomial slope = steps[i].divide(step).first;
      Polynomial form = expander.expand(value) +
                        (Polynomial(counter) - expander.expand(lower)) * slope;
      if (!form.isValid())
        form = Polynomial(value) + (Polynomial(counter) - Polynomial(lower)) *
                                       Polynomial(builder.evaluate(slope));
      carried.push_back(builder.evaluate(form.wrap()));
    }
    return carried;
  };

  auto counted =
      scf::ForOp::create(builder, lower, upper, builder.constant(step), inits,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  counted->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  Block *body = counted.getBody();
  builder.setInsertionPointToEnd(body);
  SmallVector<Value> passed =
      cloneCondition(builder, getCarried(counted.getInductionVar(),
                                         counted.getRegionIterArgs()));
  for (auto [argument, value] : llvm::zip(loop.getAfterArguments(), passed))
    argument.replaceAllUsesWith(value);
  body->getOperations().splice(body->end(),
                               loop.getAfterBody()->getOperations());
  for (size_t i : llvm::reverse(llvm::seq(initial.size())))
    if (followsCounter(i))
      body->getTerminator()->eraseOperand(i);

  builder.setInsertionPointAfter(counted);
  Value end =
      step == 1
          ? builder.max(lower, upper)
          : builder.add(lower, builder.mul(countTrips(builder, counted), step));
  return getCarried(end, counted.getResults());
}

LogicalResult CountedLoop::rewriteDirectly(bool mayAssumeItEnds) {
  if (isCompound() || !hasConstantSpeed())
    return failure();
  Test test = tests.front();
  Polynomial tested = test.lhsStep == 0 ? test.rhs : test.lhs;
  if (test.lhsStep == 0)
    test = {test.predicate, (test.rhs * -1 - 1).wrap(),
            (test.lhs * -1 - 1).wrap(), test.rhsStep * -1, 0};
  IntBuilder builder(loop);
  Value lower = evaluateAt(builder, test.lhs, loop.getInits());
  Value upper = evaluateAt(builder, test.rhs, loop.getInits());
  int64_t step = test.lhsStep.getConstantTerm();
  Ranges ranges(loop);
  if (test.predicate == Predicate::ne &&
      (step != 1 ||
       !ranges.decide(Predicate::sle, lower, upper).value_or(false)))
    return failure();

  bool isInclusive = test.predicate == Predicate::sle;
  bool mayWrap = ranges.get(upper).max + isInclusive + step - 1 > INT32_MAX;
  // With a step of one, a counter that wraps never passes its bound.
  if (mayWrap && !(mayAssumeItEnds &&
                   (step == 1 || (step < maxRun / 4 && isSubscript(tested)))))
    return failure();
  if (isInclusive)
    upper = builder.createOrFold<arith::AddIOp>(
        upper, builder.constant(1),
        mayWrap ? arith::IntegerOverflowFlags::nsw
                : arith::IntegerOverflowFlags::none);
  SmallVector<Value> carried =
      buildFor(builder, lower, upper, step, loop.getInits());
  loop.replaceAllUsesWith(cloneCondition(builder, carried));
  loop.erase();
  return success();
}

void CountedLoop::rewriteInRuns() {
  IntBuilder builder(loop);
  auto outer = scf::WhileOp::create(builder, loop.getInits().getTypes(),
                                    loop.getInits(), nullptr, nullptr);
  builder.setInsertionPointToEnd(outer.getBeforeBody());
  Value goesOn =
      cloneBody(builder, *loop.getBeforeBody(), outer.getBeforeArguments())
          .front();
  scf::ConditionOp::create(builder, goesOn, outer.getBeforeArguments());

  builder.setInsertionPointToEnd(outer.getAfterBody());
  Value last = builder.constant(maxRun - 1);
  for (const Test &test : tests) {
    Value distance = evaluateAt(
        builder,
        (test.rhs - test.lhs - (test.predicate != Predicate::sle)).wrap(),
        outer.getAfterArguments());
    // At a speed of zero the test holds for ever, so any length will do.
    Value speed = builder.createOrFold<arith::MaxUIOp>(
        builder.evaluate(test.getSpeed()), builder.constant(1));
    last = builder.minUnsigned(builder.divUnsigned(distance, speed), last);
  }
  Value zero = builder.constant(0);
  SmallVector<Value> carried = buildFor(builder, zero, builder.add(last, 1), 1,
                                        outer.getAfterArguments());
  scf::YieldOp::create(builder, carried);
  builder.setInsertionPointAfter(outer);
  loop.replaceAllUsesWith(cloneCondition(builder, outer.getResults()));
  outer->setDiscardableAttr(runsMark, builder.getUnitAttr());
  loop.erase();
}

namespace {
struct WhileToFor : sysy::impl::WhileToForBase<WhileToFor> {
  using Base::Base;

  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    SmallVector<scf::WhileOp> loops;
    // Outer loops come first, since their counters bound those inside.
    getOperation().walk<WalkOrder::PreOrder>([&](scf::WhileOp loop) {
      if (!loop->getDiscardableAttr(runsMark))
        loops.push_back(loop);
    });
    for (scf::WhileOp loop : loops) {
      CountedLoop counted(loop);
      Location loc = loop.getLoc();
      if (StringRef problem = counted.analyze(program); !problem.empty()) {
        remarkMissed(loc, "while-to-for", "not a counted loop: " + problem);
      } else if (succeeded(counted.rewriteDirectly(
                     !program.getEffects(loop).isOrdered()))) {
        remarkApplied(loc, "while-to-for", "counted loop");
      } else if (compound ||
                 (!counted.isCompound() &&
                  (counted.hasConstantSpeed() || isInnermost(loop)))) {
        counted.rewriteInRuns();
        remarkApplied(loc, "while-to-for",
                      "counted loop, in runs that cannot wrap");
      }
    }
  }
};
} // namespace
