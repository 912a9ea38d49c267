// Derives polynomials on demand, following only the branches that are taken.

#include "SymbolicStep.h"

#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

static std::optional<StepLoop> describe(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && getStep(loop) > 0 &&
      loop.getInductionVar().getType().isInteger(32))
    return StepLoop{op,
                    loop.getInitArgs(),
                    loop.getRegionIterArgs(),
                    loop.getYieldedValues(),
                    nullptr,
                    {},
                    loop.getResults()};
  auto loop = dyn_cast<scf::WhileOp>(op);
  if (!loop ||
      !llvm::equal(loop.getBeforeArguments(), loop.getConditionOp().getArgs()))
    return std::nullopt;
  return StepLoop{op,
                  loop.getInits(),
                  loop.getAfterArguments(),
                  loop.getYieldedValues(),
                  loop.getConditionOp().getCondition(),
                  ValueRange(loop.getBeforeArguments()),
                  loop.getResults()};
}

std::vector<StepLoop> StepLoop::collect(Operation *op,
                                        const ProgramAnalysis &program) {
  std::vector<StepLoop> loops;
  op->walk([&](Operation *inner) {
    std::optional<StepLoop> loop = describe(inner);
    if (loop && getRole(inner) == Role::Main && isInnermost(inner) &&
        countOps(inner) <= maxStepOps && program.getEffects(inner).onlyReads())
      loops.push_back(*loop);
  });
  return loops;
}

bool sysy::isHalf(Value next, Value value) {
  for (int64_t bit : {0, 1}) {
    SymbolicStep step(value.getParentRegion()->getParentOp());
    step.setHalved(value, bit);
    if (!(step.get(next) == Polynomial(value)))
      return false;
  }
  return true;
}

void SymbolicStep::setHalved(Value value, int64_t bit, int64_t leastHalf) {
  set(value, Polynomial(value) * 2 + bit);
  setRange(value, {leastHalf, INT32_MAX / 2});
}

void SymbolicStep::setModulus(const Polynomial &form) {
  modulus = form;
  for (const Polynomial::Term &term : form.getTerms())
    setRange(term.factors.front(), {1, maxModulus});
}

Polynomial SymbolicStep::addResidue(Value unknown,
                                    const Polynomial &congruent) {
  residues.emplace_back(unknown, congruent);
  return values[unknown] = Polynomial(unknown);
}

Interval SymbolicStep::getRange(const Polynomial &form) {
  if (!form.isLinear())
    return {};
  auto findEnd = [&](bool greatest) {
    Polynomial end = form;
    for (auto &[residue, congruent] : residues) {
      int64_t slope = form.divide(residue).first.getConstantTerm();
      end = end.substitute(residue, (slope > 0) == greatest ? modulus - 1
                                                            : Polynomial(0));
    }
    Interval sum = {end.getConstantTerm(), end.getConstantTerm()};
    for (const Polynomial::Term &term : end.getTerms())
      sum = sum + Interval{term.coefficient, term.coefficient} *
                      ranges.lookup_or(term.factors.front(),
                                       Interval{INT32_MIN, INT32_MAX});
    return end.isValid() ? sum : Interval();
  };
  return {findEnd(false).min, findEnd(true).max};
}

bool SymbolicStep::isBelow(const Polynomial &form, int64_t multiple) {
  return Interval{0, INT32_MAX}.contains(getRange(form)) &&
         getRange(modulus * multiple - form).min > 0;
}

bool SymbolicStep::areCongruent(const Polynomial &a,
                                const Polynomial &b) const {
  Polynomial difference = a - b;
  for (const auto &[residue, congruent] : llvm::reverse(residues))
    difference = difference.substitute(residue, congruent);
  if (std::optional<int64_t> constant = modulus.getIfConstant())
    return difference.divide(*constant).second == 0;
  return difference.divide(modulus.getTerms().front().factors.front()).second ==
         0;
}

Polynomial SymbolicStep::divide(Operation *op) {
  Polynomial lhs = get(op->getOperand(0));
  Polynomial rhs = get(op->getOperand(1));
  if (!Interval{0, INT32_MAX}.contains(getRange(lhs)))
    return Polynomial::invalid();
  if (isa<arith::RemSIOp>(op) && rhs == modulus)
    return addResidue(op->getResult(0), lhs);
  int64_t divisor = rhs.getIfConstant().value_or(0);
  if (divisor <= 0)
    return Polynomial::invalid();
  int64_t remainder = llvm::mod(lhs.getConstantTerm(), divisor);
  auto [quotient, rest] = (lhs - remainder).divide(divisor);
  if (!(rest == 0))
    return Polynomial::invalid();
  return isa<arith::RemSIOp>(op) ? remainder : quotient;
}

Polynomial SymbolicStep::compare(arith::CmpIOp op) {
  Polynomial lhs = get(op.getLhs());
  Polynomial rhs = get(op.getRhs());
  if (!op.getLhs().getType().isInteger(32) || !getRange(lhs).fitsInt() ||
      !getRange(rhs).fitsInt() || op.getPredicate() > Predicate::sge)
    return Polynomial::invalid();
  Interval difference = getRange(lhs - rhs);
  auto holdsAt = [&](int64_t value) {
    return arith::applyCmpPredicate(
        op.getPredicate(), APInt(64, value, /*isSigned=*/true), APInt(64, 0));
  };
  bool holds = holdsAt(difference.min);
  if (holds != holdsAt(difference.max) ||
      holds != holdsAt(std::clamp<int64_t>(0, difference.min, difference.max)))
    return Polynomial::invalid();
  return holds;
}

Polynomial SymbolicStep::choose(Value result, Value condition, Value onTrue,
                                Value onFalse) {
  if (std::optional<int64_t> holds = get(condition).getIfConstant())
    return get(*holds != 0 ? onTrue : onFalse);
  // `x >= m ? x - m : x` takes a remainder, if x is below twice m.
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  if (!test || !modulus.isValid() || test.getPredicate() < Predicate::slt ||
      test.getPredicate() > Predicate::sge)
    return Polynomial::invalid();
  Polynomial lhs = get(test.getLhs());
  Polynomial rhs = get(test.getRhs());
  if (!getRange(lhs).fitsInt() || !getRange(rhs).fitsInt())
    return Polynomial::invalid();
  Predicate predicate = test.getPredicate();
  Polynomial excess =
      (predicate >= Predicate::sgt ? lhs - rhs : rhs - lhs) -
      (predicate == Predicate::slt || predicate == Predicate::sgt);
  Polynomial reduced = get(onTrue);
  Polynomial whole = get(onFalse);
  if (reduced - whole == modulus) {
    std::swap(reduced, whole);
    excess = excess * -1 - 1;
  }
  if (whole - reduced == modulus && excess == reduced && isBelow(whole, 2))
    return addResidue(result, whole);
  return Polynomial::invalid();
}

Polynomial SymbolicStep::run(OpResult result) {
  Operation *op = result.getOwner();
  if (auto choice = dyn_cast<scf::IfOp>(op))
    return choose(result, choice.getCondition(),
                  choice.thenYield().getOperand(result.getResultNumber()),
                  choice.elseYield().getOperand(result.getResultNumber()));
  if (isa<arith::SelectOp>(op))
    return choose(result, op->getOperand(0), op->getOperand(1),
                  op->getOperand(2));
  if (auto call = dyn_cast<func::CallOp>(op); call && onCall)
    return onCall(call);
  if (auto test = dyn_cast<arith::CmpIOp>(op))
    return compare(test);
  if (isa<arith::ExtUIOp>(op) && op->getOperand(0).getType().isInteger(1))
    return get(op->getOperand(0));
  if (op->getNumOperands() != 2 || !isa<arith::ArithDialect>(op->getDialect()))
    return Polynomial::invalid();

  Polynomial lhs = get(op->getOperand(0));
  Polynomial rhs = get(op->getOperand(1));
  if (result.getType().isInteger(1)) {
    if (isa<arith::AndIOp>(op))
      return lhs * rhs;
    return isa<arith::OrIOp, arith::XOrIOp>(op)
               ? lhs + rhs - lhs * rhs * (isa<arith::OrIOp>(op) ? 1 : 2)
               : Polynomial::invalid();
  }
  if (isa<arith::DivSIOp, arith::RemSIOp>(op))
    return divide(op);
  if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return (isa<arith::AddIOp>(op)   ? lhs + rhs
            : isa<arith::SubIOp>(op) ? lhs - rhs
                                     : lhs * rhs)
        .wrap();
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op) && lhs.getIfConstant() &&
      rhs.getIfConstant())
    return (lhs.getConstantTerm() < rhs.getConstantTerm()) ==
                   isa<arith::MinSIOp>(op)
               ? lhs
               : rhs;
  return Polynomial::invalid();
}

Polynomial SymbolicStep::get(Value value) {
  if (auto found = values.find(value); found != values.end())
    return found->second;
  if (!value.getType().isInteger(32) && !value.getType().isInteger(1))
    return Polynomial::invalid();
  if (std::optional<int64_t> constant = getConstant(value))
    return *constant;
  auto result = dyn_cast<OpResult>(value);
  if (!result || !isDefinedIn(value, scope))
    return value.getType().isInteger(32) ? Polynomial(value)
                                         : Polynomial::invalid();
  Polynomial form = run(result);
  return values[value] = form;
}
