// Solves the recurrences of counted loops.

#include "sysy/Analysis/Ranges.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CLOSEDFORMS
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
class Solver {
public:
  explicit Solver(scf::ForOp loop)
      : loop(loop), counter(loop.getInductionVar()), builder(loop) {}

  /// Returns whether the value no longer needs to be carried.
  bool solve(unsigned number);
  void solveModularSum();

private:
  /// A linear form in the counter that must stay in a range.
  struct Limit {
    Polynomial form;
    Interval allowed;
  };

  bool variesOtherwise(const Polynomial &form) const;
  Value getBinomial(Value n, unsigned k);
  Value sumOverLoop(Polynomial term);
  Value scaleRepeatedly(Value start, unsigned shift, bool divides);
  Polynomial expandExactDivisions(Value value, SmallVectorImpl<Limit> &limits);
  std::array<Value, 2> evaluateEnds(const Polynomial &form, Value last);

  scf::ForOp loop;
  Value counter;
  IntBuilder builder;
  Expander expander;
};
} // namespace

bool Solver::variesOtherwise(const Polynomial &form) const {
  return form.uses(
      [&](Value leaf) { return leaf != counter && isDefinedIn(leaf, loop); });
}

/// Modulo 2^32: the twos of k! are shifted out, and the rest has an inverse.
Value Solver::getBinomial(Value n, unsigned k) {
  if (k == 1)
    return n;
  Value wide = builder.zeroExtend(n, builder.getI64Type());
  Value product = wide;
  uint64_t factorial = 1;
  for (unsigned i = 1; i < k; ++i) {
    product = builder.mul(product, builder.sub(wide, i));
    factorial *= i + 1;
  }
  int twos = llvm::countr_zero(factorial);
  return builder.mul(
      builder.toI32(builder.shiftRightUnsigned(product, twos)),
      APInt(32, factorial >> twos).multiplicativeInverse().getSExtValue());
}

/// Newton's formula, from the differences at the first iteration.
Value Solver::sumOverLoop(Polynomial term) {
  Value trips = countTrips(builder, loop);
  Value sum = builder.constant(0);
  for (unsigned k = 1; !(term == 0); ++k) {
    Polynomial first =
        term.substitute(counter, Polynomial(loop.getLowerBound()));
    if (!first.isValid())
      return nullptr;
    sum = builder.add(
        builder.mul(getBinomial(trips, k), builder.evaluate(first)), sum);
    term =
        (term.substitute(counter, Polynomial(counter) + getStep(loop)) - term)
            .wrap();
  }
  return sum;
}

Value Solver::scaleRepeatedly(Value start, unsigned shift, bool divides) {
  Value distance =
      builder.mul(builder.minUnsigned(countTrips(builder, loop), 32), shift);
  Value kept = builder.select(builder.less(distance, 32), -1, 0);
  distance = builder.min(distance, 31);
  if (!divides)
    return builder.bitAnd(builder.shiftLeft(start, distance), kept);
  Value bias = builder.bitAnd(builder.shiftRight(start, 31),
                              builder.sub(builder.shiftLeft(1, distance), 1));
  return builder.bitAnd(builder.shiftRight(builder.add(start, bias), distance),
                        kept);
}

bool Solver::solve(unsigned number) {
  Value carried = loop.getRegionIterArg(number);
  Value start = loop.getInitArgs()[number];
  Value next = loop.getYieldedValues()[number];
  Value result = loop.getResult(number);
  if (!carried.getType().isInteger(32) || next == carried)
    return false;
  Polynomial form = expander.expand(next);
  Polynomial added = form - Polynomial(carried);
  auto [factor, rest] = form.divide(carried);
  auto quotient = next.getDefiningOp<arith::DivSIOp>();
  int64_t divisor = quotient && quotient.getLhs() == carried
                        ? getConstant(quotient.getRhs()).value_or(0)
                        : 0;

  bool isLinear =
      !variesOtherwise(added) && !added.uses(counter) && getStep(loop) == 1;
  if (!isLinear && result.use_empty())
    return false;
  Value end;
  if (!variesOtherwise(added)) {
    if (Value sum = sumOverLoop(added))
      end = builder.add(start, sum);
  } else if (llvm::all_equal(carried.getUsers())) {
    int64_t multiplier = rest == 0 ? factor.getIfConstant().value_or(0) : 0;
    if (int64_t scale = std::max(multiplier, divisor);
        scale > 0 && llvm::isPowerOf2_64(scale))
      end = scaleRepeatedly(start, llvm::Log2_64(scale), divisor > 0);
  }
  if (!end)
    return false;
  if (!result.use_empty())
    remarkApplied(next.getLoc(), "closed-forms",
                  "the final value is computed without the loop");
  result.replaceAllUsesWith(end);
  if (!isLinear)
    return false;
  IntBuilder inner(&loop.getBody()->front());
  carried.replaceAllUsesWith(
      inner.add(start, inner.mul(inner.sub(counter, loop.getLowerBound()),
                                 builder.evaluate(added))));
  loop.getBody()->getTerminator()->setOperand(number, carried);
  return true;
}

/// Also sees through `c * x / c`, which is `x` if the product does not wrap.
Polynomial Solver::expandExactDivisions(Value value,
                                        SmallVectorImpl<Limit> &limits) {
  Polynomial form = expander.expand(value);
  for (const Polynomial::Term &term :
       SmallVector<Polynomial::Term>(form.getTerms())) {
    auto division = term.factors.front().getDefiningOp<arith::DivSIOp>();
    int64_t divisor = division && loop->isAncestor(division)
                          ? getConstant(division.getRhs()).value_or(0)
                          : 0;
    if (divisor <= 0 || limits.size() > 8)
      continue;
    auto [quotient, rest] =
        expandExactDivisions(division.getLhs(), limits).divide(divisor);
    if (!(rest == 0))
      return Polynomial::invalid();
    limits.push_back({quotient, {INT32_MIN / divisor, INT32_MAX / divisor}});
    form = form.substitute(division, quotient).wrap();
  }
  return form;
}

/// The values of a linear form in the first and the last iteration, in 64 bits.
std::array<Value, 2> Solver::evaluateEnds(const Polynomial &form, Value last) {
  auto [slope, rest] = form.divide(counter);
  Value wideSlope = builder.toI64(builder.evaluate(slope));
  Value wideRest = builder.toI64(builder.evaluate(rest));
  auto at = [&](Value i) {
    return builder.add(builder.mul(builder.toI64(i), wideSlope), wideRest);
  };
  return {at(loop.getLowerBound()), at(last)};
}

void Solver::solveModularSum() {
  auto remainder =
      loop.getYieldedValues().front().getDefiningOp<arith::RemSIOp>();
  if (!remainder || !remainder.getType().isInteger(32) ||
      isDefinedIn(remainder.getRhs(), loop))
    return;
  SmallVector<Limit> limits;
  Polynomial term = expandExactDivisions(remainder.getLhs(), limits) -
                    Polynomial(loop.getRegionIterArg(0));
  limits.push_back({term, {0, INT32_MAX}});
  if (llvm::any_of(limits, [&](const Limit &limit) {
        return variesOtherwise(limit.form) ||
               limit.form.divide(counter).first.uses(counter);
      }))
    return;

  Value start = loop.getInitArgs().front();
  Value modulus = remainder.getRhs();
  Value trips = countTrips(builder, loop);
  Value last = builder.add(loop.getLowerBound(),
                           builder.mul(builder.sub(trips, 1), getStep(loop)));
  Value applies =
      builder.bitAnd(builder.atMost(0, start), builder.less(0, modulus));
  auto require = [&](Value condition) {
    applies = builder.bitAnd(applies, condition);
  };
  require(builder.less(loop.getLowerBound(), loop.getUpperBound()));
  for (const Limit &limit : limits)
    for (Value end : evaluateEnds(limit.form, last)) {
      require(builder.atMost(limit.allowed.min, end));
      require(builder.atMost(end, limit.allowed.max));
    }
  std::array<Value, 2> ends = evaluateEnds(term, last);
  Value greatest = builder.toI64(builder.max(start, builder.sub(modulus, 1)));
  require(builder.atMost(builder.add(greatest, builder.max(ends[0], ends[1])),
                         INT32_MAX));

  remarkApplied(
      loop, "closed-forms",
      "the modular sum is computed without the loop, if nothing wraps");
  addShortcut(loop, applies, [&](IntBuilder &inner) {
    Value twice = inner.mul(inner.zeroExtend(trips, inner.getI64Type()),
                            inner.add(ends[0], ends[1]));
    Value total =
        inner.add(inner.shiftRightUnsigned(twice, 1), inner.toI64(start));
    return SmallVector<Value>{
        inner.toI32(inner.remUnsigned(total, inner.toI64(modulus)))};
  });
}

namespace {
struct ClosedForms : sysy::impl::ClosedFormsBase<ClosedForms> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    bool is64Bit = Tuning::of(getOperation()).is64Bit;
    for (scf::ForOp loop : collectLoops(getOperation())) {
      // A value that turns into a function of the counter may let others
      // follow.
      for (bool changed = true; changed;) {
        changed = false;
        Solver solver(loop);
        for (unsigned number : llvm::seq(loop.getNumResults()))
          changed |= solver.solve(number);
      }
      if (is64Bit && loop.getNumResults() == 1 && !loop->use_empty() &&
          program.getEffects(loop).onlyReads())
        Solver(loop).solveModularSum();
    }
  }
};
} // namespace
