// Interval arithmetic, refined by conditions and by induction over loops.

#include "sysy/Analysis/Ranges.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sysy;

using Predicate = arith::CmpIPredicate;

/// The values that one query may visit, and the blocks it may take facts from.
static constexpr int maxFuel = 96;
static constexpr unsigned maxBlocks = 24;
static constexpr int maxUsers = 24;

Interval Interval::of(Type type) {
  if (type.isInteger(1))
    return {0, 1};
  if (!type.isInteger() || type.getIntOrFloatBitWidth() >= 64)
    return {};
  unsigned width = type.getIntOrFloatBitWidth();
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

template <typename Combine>
static Interval combineEnds(Interval lhs, Interval rhs, Combine combine) {
  if (!lhs.isBounded() || !rhs.isBounded())
    return {};
  Interval result = {INT64_MAX, INT64_MIN};
  for (int64_t a : {lhs.min, lhs.max})
    for (int64_t b : {rhs.min, rhs.max}) {
      int64_t end = 0;
      if (combine(a, b, end))
        return {};
      result = result.unite({end, end});
    }
  return result;
}

Interval Interval::operator+(Interval other) const {
  return combineEnds(*this, other, llvm::AddOverflow<int64_t>);
}
Interval Interval::operator-(Interval other) const {
  return combineEnds(*this, other, llvm::SubOverflow<int64_t>);
}
Interval Interval::operator*(Interval other) const {
  return combineEnds(*this, other, llvm::MulOverflow<int64_t>);
}

/// Code where the two cannot both hold is dead, so either will do there.
static Interval intersect(Interval a, Interval b) {
  Interval both = {std::max(a.min, b.min), std::min(a.max, b.max)};
  return both.min <= both.max ? both : a;
}

Predicate sysy::mirror(Predicate predicate) {
  static constexpr std::array mirrored = {
      Predicate::eq,  Predicate::ne,  Predicate::sgt, Predicate::sge,
      Predicate::slt, Predicate::sle, Predicate::ugt, Predicate::uge,
      Predicate::ult, Predicate::ule};
  return mirrored[llvm::to_underlying(predicate)];
}

Ranges::Ranges(Block *block) { collectFacts(block); }

Ranges::Ranges(Block *block, Ranges &parent)
    : assumed(parent.assumed), fuel(parent.fuel) {
  collectFacts(block);
}

void Ranges::addFact(Predicate predicate, Value lhs, Value rhs) {
  if (lhs.getType().isInteger(1))
    return;
  facts.push_back({predicate, lhs, rhs});
  facts.push_back({mirror(predicate), rhs, lhs});
}

void Ranges::addCondition(Value condition, bool holds, unsigned depth) {
  Operation *op = condition.getDefiningOp();
  if (!op || depth > 8 || facts.size() > 64)
    return;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    addFact(holds ? compare.getPredicate()
                  : arith::invertPredicate(compare.getPredicate()),
            compare.getLhs(), compare.getRhs());
  else if (holds ? isa<arith::AndIOp>(op) : isa<arith::OrIOp>(op))
    for (Value operand : op->getOperands())
      addCondition(operand, holds, depth + 1);
  else if (isa<arith::XOrIOp>(op) && getConstant(op->getOperand(1)) == 1)
    addCondition(op->getOperand(0), !holds, depth + 1);
}

void Ranges::collectFacts(Block *block) {
  place = block->empty() ? nullptr : &block->front();
  for (unsigned count = 0; block && count < maxBlocks; ++count) {
    if (Block *predecessor = block->getSinglePredecessor()) {
      if (auto branch =
              dyn_cast<cf::CondBranchOp>(predecessor->getTerminator()))
        addCondition(branch.getCondition(), branch.getTrueDest() == block);
      block = predecessor;
      continue;
    }
    Operation *parent = block->getParentOp();
    if (auto choice = dyn_cast<scf::IfOp>(parent)) {
      addCondition(choice.getCondition(), block == choice.thenBlock());
    } else if (auto loop = dyn_cast<scf::ForOp>(parent);
               loop && !loop.getUnsignedCmp()) {
      addFact(Predicate::sge, loop.getInductionVar(), loop.getLowerBound());
      addFact(Predicate::slt, loop.getInductionVar(), loop.getUpperBound());
      addFact(Predicate::slt, loop.getLowerBound(), loop.getUpperBound());
    } else if (auto loop = dyn_cast<scf::WhileOp>(parent);
               loop && block == loop.getAfterBody()) {
      addCondition(loop.getConditionOp().getCondition(), true);
    }
    block = parent->hasTrait<OpTrait::IsIsolatedFromAbove>()
                ? nullptr
                : parent->getBlock();
  }
}

bool Ranges::wasSubscript(Value value) const {
  auto isEarlierAccess = [&](Operation *op) {
    if (!isa<memref::LoadOp, memref::StoreOp>(op))
      return false;
    if (auto loop = dyn_cast<scf::WhileOp>(op->getParentOp());
        loop && op->getBlock() == loop.getBeforeBody() &&
        loop.getAfter().findAncestorOpInRegion(*place))
      return true;
    Operation *later = op->getBlock()->findAncestorOpInBlock(*place);
    return later && op->isBeforeInBlock(later);
  };
  return place && value.getType().isInteger(32) &&
         !value.hasNUsesOrMore(maxUsers) &&
         llvm::any_of(value.getUsers(), [&](Operation *user) {
           return isa<arith::IndexCastOp>(user) &&
                  !user->getResult(0).hasNUsesOrMore(maxUsers) &&
                  llvm::any_of(user->getUsers(), isEarlierAccess);
         });
}

Interval Ranges::applyFacts(Value value, Interval range) {
  for (const Fact &fact : facts) {
    if (fact.lhs != value)
      continue;
    known[value] = range;
    Interval other = find(fact.rhs);
    Interval allowed;
    switch (fact.predicate) {
    case Predicate::eq:
      allowed = other;
      break;
    case Predicate::ne:
      if (other.isSingle() && range.isBounded())
        allowed = {range.min + (range.min == other.min),
                   range.max - (range.max == other.min)};
      break;
    case Predicate::slt:
    case Predicate::sle:
      allowed.max =
          other.max - (fact.predicate == Predicate::slt && other.isBounded());
      break;
    case Predicate::sgt:
    case Predicate::sge:
      allowed.min =
          other.min + (fact.predicate == Predicate::sgt && other.isBounded());
      break;
    case Predicate::ult:
    case Predicate::ule:
      if (other.min >= 0)
        allowed = {0, other.max - (fact.predicate == Predicate::ult &&
                                   other.isBounded())};
      break;
    default:
      break;
    }
    range = intersect(range, allowed);
  }
  return range;
}

Interval Ranges::findYielded(Operation *terminator, unsigned operand) {
  fuel -= 2;
  Ranges there(terminator->getBlock(), *this);
  there.place = terminator;
  return there.find(terminator->getOperand(operand));
}

/// First assumes nothing, which is enough after a `%`. Then tries whether the
/// value can be shown never to turn negative.
Interval Ranges::findCarried(BlockArgument argument, Value initial,
                             Operation *yield, unsigned operand) {
  Interval start = find(initial);
  auto findAssuming = [&](Interval hypothesis) {
    assumed.emplace_back(argument, hypothesis);
    Interval next = findYielded(yield, operand);
    assumed.pop_back();
    return start.unite(next);
  };
  Interval range = Interval::of(argument.getType());
  if (start.contains(range))
    return range;
  range = findAssuming(range);
  if (start.min < 0 || range.min >= 0)
    return range;
  Interval hypothesis = {0, range.max};
  Interval next = findAssuming(hypothesis);
  return hypothesis.contains(next) ? next : range;
}

Interval Ranges::findOfArgument(BlockArgument argument) {
  for (auto [value, range] : assumed)
    if (value == argument)
      return range;
  Operation *parent = argument.getOwner()->getParentOp();
  unsigned number = argument.getArgNumber();
  if (auto loop = dyn_cast<scf::ForOp>(parent)) {
    if (number > 0)
      return findCarried(argument, loop.getInitArgs()[number - 1],
                         loop.getBody()->getTerminator(), number - 1);
    if (loop.getUnsignedCmp())
      return {};
    Interval upper = find(loop.getUpperBound());
    int64_t lower = find(loop.getLowerBound()).min;
    return {lower, std::max(lower, upper.max - upper.isBounded())};
  }
  auto loop = dyn_cast<scf::WhileOp>(parent);
  if (!loop)
    return {};
  if (argument.getOwner() == loop.getBeforeBody())
    return findCarried(argument, loop.getInits()[number], loop.getYieldOp(),
                       number);
  return Ranges(argument.getOwner(), *this)
      .find(loop.getConditionOp().getArgs()[number]);
}

Interval Ranges::findUnwrapped(Operation *op) {
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  if (isa<arith::AddIOp>(op))
    return find(lhs) + find(rhs);
  if (isa<arith::MulIOp>(op))
    return find(lhs) * find(rhs);
  Interval difference = find(lhs) - find(rhs);
  for (const Fact &fact : facts)
    if (fact.lhs == lhs && fact.rhs == rhs &&
        llvm::is_contained({Predicate::sgt, Predicate::sge}, fact.predicate))
      difference =
          intersect(difference, {fact.predicate == Predicate::sgt, INT64_MAX});
  return difference;
}

static Interval findQuotient(Interval lhs, Interval rhs) {
  if (rhs.min < 0)
    return lhs.unite(Interval{0, 0} - lhs).unite({0, 0});
  return combineEnds(
      lhs, {std::max<int64_t>(rhs.min, 1), std::max<int64_t>(rhs.max, 1)},
      [](int64_t a, int64_t b, int64_t &quotient) {
        quotient = a / b;
        return false;
      });
}

static Interval findRemainder(Interval lhs, Interval rhs) {
  int64_t limit = rhs.isBounded()
                      ? std::max<int64_t>({-rhs.min, rhs.max, 1}) - 1
                      : INT64_MAX;
  return {std::clamp<int64_t>(lhs.min, -limit, 0),
          std::clamp<int64_t>(lhs.max, 0, limit)};
}

static Interval findOfBinary(Operation *op, Interval lhs, Interval rhs) {
  bool areNonNegative = lhs.min >= 0 && rhs.min >= 0;
  if (isa<arith::DivSIOp>(op) || (isa<arith::DivUIOp>(op) && areNonNegative))
    return findQuotient(lhs, rhs);
  if (isa<arith::RemSIOp>(op) || (isa<arith::RemUIOp>(op) && areNonNegative))
    return findRemainder(lhs, rhs);
  if (isa<arith::RemUIOp>(op) && rhs.min > 0)
    return {0, rhs.max - 1};
  if (isa<arith::MinSIOp>(op))
    return {std::min(lhs.min, rhs.min), std::min(lhs.max, rhs.max)};
  if (isa<arith::MaxSIOp>(op))
    return {std::max(lhs.min, rhs.min), std::max(lhs.max, rhs.max)};
  if (isa<arith::AndIOp, arith::MinUIOp>(op) && (lhs.min >= 0 || rhs.min >= 0))
    return {0, std::min(lhs.min >= 0 ? lhs.max : INT64_MAX,
                        rhs.min >= 0 ? rhs.max : INT64_MAX)};
  if (isa<arith::OrIOp, arith::XOrIOp>(op) && areNonNegative)
    return {0, static_cast<int64_t>(llvm::NextPowerOf2(lhs.max | rhs.max) - 1)};
  if (isa<arith::ShRSIOp>(op) || (isa<arith::ShRUIOp>(op) && lhs.min >= 0)) {
    int64_t least = std::clamp<int64_t>(rhs.min, 0, 62);
    return lhs.isBounded()
               ? Interval{lhs.min >> least, lhs.max >> least}.unite({0, 0})
               : Interval();
  }
  return {};
}

Interval Ranges::findOfOp(Operation *op, Value result) {
  unsigned number = cast<OpResult>(result).getResultNumber();
  return TypeSwitch<Operation *, Interval>(op)
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp>([&](auto binary) {
        Interval range = findUnwrapped(op);
        return binary.hasNoSignedWrap()
                   ? intersect(Interval::of(result.getType()), range)
                   : range;
      })
      .Case<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
            arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp, arith::AndIOp,
            arith::OrIOp, arith::XOrIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](auto binary) {
            Interval lhs = find(binary.getLhs());
            return findOfBinary(op, lhs, find(binary.getRhs()));
          })
      .Case<arith::ExtSIOp, arith::TruncIOp, arith::IndexCastOp>(
          [&](auto cast) {
            return cast.getIn().getType().isInteger(1) ? Interval()
                                                       : find(cast.getIn());
          })
      .Case([&](arith::ExtUIOp cast) {
        Interval range = find(cast.getIn());
        return range.min >= 0
                   ? range
                   : Interval{
                         0,
                         static_cast<int64_t>(llvm::maxUIntN(
                             cast.getIn().getType().getIntOrFloatBitWidth()))};
      })
      .Case<math::CtPopOp, math::CountLeadingZerosOp,
            math::CountTrailingZerosOp>([&](auto) {
        return Interval{0, result.getType().getIntOrFloatBitWidth()};
      })
      .Case([&](arith::SelectOp select) {
        auto findArm = [&](bool holds) {
          Ranges arm(op->getBlock(), *this);
          arm.addCondition(select.getCondition(), holds);
          return arm.find(holds ? select.getTrueValue()
                                : select.getFalseValue());
        };
        Interval onTrue = findArm(true);
        return onTrue.unite(findArm(false));
      })
      .Case([&](scf::IfOp choice) {
        Interval onTrue = findYielded(choice.thenYield(), number);
        return onTrue.unite(findYielded(choice.elseYield(), number));
      })
      .Case([&](scf::ForOp loop) {
        // Facts about this place do not hold in the loop's iterations.
        return Ranges(op->getBlock(), *this)
            .findOfArgument(loop.getRegionIterArg(number));
      })
      .Case([&](scf::WhileOp loop) {
        return findYielded(loop.getConditionOp(), number + 1);
      })
      .Default(Interval());
}

Interval Ranges::find(Value value) {
  if (std::optional<int64_t> constant = getConstant(value))
    return {*constant, *constant};
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Interval all = Interval::of(value.getType());
  if (--fuel < 0 || !value.getType().isIntOrIndex())
    return all;
  // The conditions come first, while there is fuel for them.
  Interval allowed = known[value] = applyFacts(
      value, wasSubscript(value) ? Interval{-maxSubscript, maxSubscript} : all);
  Operation *op = value.getDefiningOp();
  Interval range =
      op ? findOfOp(op, value) : findOfArgument(cast<BlockArgument>(value));
  return known[value] = all.contains(range)
                            ? applyFacts(value, intersect(allowed, range))
                            : allowed;
}

Interval Ranges::get(Value value) {
  fuel = maxFuel;
  return find(value);
}

Interval Ranges::get(const Polynomial &polynomial) {
  if (!polynomial.isValid())
    return {};
  Interval sum = {polynomial.getConstantTerm(), polynomial.getConstantTerm()};
  for (const Polynomial::Term &term : polynomial.getTerms()) {
    Interval product = {term.coefficient, term.coefficient};
    for (Value factor : term.factors)
      product = product * get(factor);
    sum = sum + product;
  }
  return sum;
}

bool Ranges::neverWraps(Operation *op) {
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) ||
      !op->getResult(0).getType().isInteger(32))
    return false;
  fuel = maxFuel;
  return cast<arith::ArithIntegerOverflowFlagsInterface>(op)
             .hasNoSignedWrap() ||
         findUnwrapped(op).fitsInt();
}

/// Which of less, equal and greater a signed predicate allows, as bits.
static unsigned getOutcomes(Predicate predicate) {
  static constexpr std::array<unsigned, 6> outcomes = {0b010, 0b101, 0b100,
                                                       0b110, 0b001, 0b011};
  auto index = llvm::to_underlying(predicate);
  return index < outcomes.size() ? outcomes[index] : 0b111;
}

static bool takesOperand(Operation *op, Value operand) {
  return llvm::is_contained(op->getOperands(), operand);
}

std::optional<bool> Ranges::decide(Predicate predicate, Value lhs, Value rhs) {
  if (!lhs.getType().isIntOrIndex() || lhs.getType().isInteger(1) ||
      getOutcomes(predicate) == 0b111)
    return std::nullopt;
  Interval a = get(lhs);
  Interval b = get(rhs);
  unsigned possible = (a.min < b.max ? 0b100 : 0) |
                      (a.min <= b.max && b.min <= a.max ? 0b010 : 0) |
                      (a.max > b.min ? 0b001 : 0);
  for (const Fact &fact : facts)
    if (fact.lhs == lhs && fact.rhs == rhs)
      possible &= getOutcomes(fact.predicate);
  if (auto greatest = lhs.getDefiningOp<arith::MaxSIOp>();
      greatest && takesOperand(greatest, rhs))
    possible &= getOutcomes(Predicate::sge);
  if ((possible & getOutcomes(predicate)) == 0)
    return false;
  if ((possible & ~getOutcomes(predicate)) == 0)
    return true;
  return std::nullopt;
}
