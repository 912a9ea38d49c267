// Arithmetic on polynomials, and their extraction from arith ops.

#include "sysy/Analysis/Polynomial.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr size_t maxTerms = 16;
static constexpr size_t maxDegree = 4;

bool sysy::isDefinedIn(Value value, Operation *op) {
  return op->isAncestor(value.getParentRegion()->getParentOp());
}

std::optional<int64_t> sysy::getConstant(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  auto integer =
      constant ? dyn_cast<IntegerAttr>(constant.getValue()) : nullptr;
  if (!integer)
    return std::nullopt;
  // As in C, true is one.
  return value.getType().isInteger(1) ? integer.getValue().getBoolValue()
                                      : integer.getValue().trySExtValue();
}

Polynomial Polynomial::invalid() {
  Polynomial result;
  result.valid = false;
  return result;
}

std::optional<int64_t> Polynomial::getIfConstant() const {
  return valid && terms.empty() ? std::optional(constant) : std::nullopt;
}

bool Polynomial::uses(function_ref<bool(Value)> isWanted) const {
  return !valid || llvm::any_of(terms, [&](const Term &term) {
    return llvm::any_of(term.factors, isWanted);
  });
}

bool Polynomial::uses(Value value) const {
  return uses([&](Value factor) { return factor == value; });
}

bool Polynomial::isLinear() const {
  return valid && llvm::all_of(terms, [](const Term &term) {
           return term.factors.size() == 1;
         });
}

// Terms keep the order in which they came, so that output is reproducible.
void Polynomial::add(const Term &term) {
  if (term.factors.empty()) {
    valid &= !llvm::AddOverflow(constant, term.coefficient, constant);
    return;
  }
  auto *same = llvm::find_if(terms, [&](const Term &other) {
    return std::is_permutation(term.factors.begin(), term.factors.end(),
                               other.factors.begin(), other.factors.end());
  });
  if (same != terms.end()) {
    valid &= !llvm::AddOverflow(same->coefficient, term.coefficient,
                                same->coefficient);
    if (same->coefficient == 0)
      terms.erase(same);
  } else if (term.coefficient != 0) {
    valid &= terms.size() < maxTerms && term.factors.size() <= maxDegree;
    if (valid)
      terms.push_back(term);
  }
}

Polynomial Polynomial::operator+(const Polynomial &other) const {
  Polynomial sum = *this;
  sum.valid &= other.valid;
  sum.add({other.constant, {}});
  for (const Term &term : other.terms)
    sum.add(term);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial &other) const {
  Polynomial product;
  product.valid = valid && other.valid;
  auto addProduct = [&](Term term, const Term &with) {
    product.valid &= !llvm::MulOverflow(term.coefficient, with.coefficient,
                                        term.coefficient);
    term.factors.append(with.factors);
    product.add(term);
  };
  addProduct({constant, {}}, {other.constant, {}});
  for (const Term &term : terms) {
    addProduct(term, {other.constant, {}});
    for (const Term &with : other.terms)
      addProduct(term, with);
  }
  for (const Term &with : other.terms)
    addProduct({constant, {}}, with);
  return product;
}

std::pair<Polynomial, Polynomial> Polynomial::divide(Value factor) const {
  Polynomial quotient;
  Polynomial rest = constant;
  quotient.valid = rest.valid = valid;
  for (Term term : terms) {
    auto *found = llvm::find(term.factors, factor);
    bool isMultiple = found != term.factors.end();
    if (isMultiple)
      term.factors.erase(found);
    (isMultiple ? quotient : rest).add(term);
  }
  return {quotient, rest};
}

std::pair<Polynomial, Polynomial> Polynomial::divide(int64_t factor) const {
  Polynomial quotient =
      llvm::divideFloorSigned(constant + (factor - 1) / 2, factor);
  Polynomial rest = constant - quotient.constant * factor;
  quotient.valid = rest.valid = valid;
  for (const Term &term : terms) {
    if (term.coefficient % factor == 0)
      quotient.add({term.coefficient / factor, term.factors});
    else
      rest.add(term);
  }
  return {quotient, rest};
}

Polynomial Polynomial::substitute(Value value,
                                  const Polynomial &replacement) const {
  if (!valid || !uses(value))
    return *this;
  auto [quotient, rest] = divide(value);
  return quotient.substitute(value, replacement) * replacement + rest;
}

Polynomial Polynomial::wrap() const {
  Polynomial wrapped = static_cast<int32_t>(constant);
  wrapped.valid = valid;
  for (const Term &term : terms)
    wrapped.add({static_cast<int32_t>(term.coefficient), term.factors});
  return wrapped;
}

void sysy::addStrongest(SmallVectorImpl<Polynomial> &conditions,
                        const Polynomial &condition) {
  for (Polynomial &known : conditions)
    if (std::optional<int64_t> slack = (known - condition).getIfConstant()) {
      if (*slack > 0)
        known = condition;
      return;
    }
  conditions.push_back(condition);
}

Polynomial Expander::expandOp(Operation *op) {
  if (isa<arith::ShLIOp>(op))
    if (auto shift = getConstant(op->getOperand(1));
        shift && *shift >= 0 && *shift < 32)
      return expand(op->getOperand(0)) * (int64_t{1} << *shift);
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return Polynomial::invalid();
  Polynomial lhs = expand(op->getOperand(0));
  Polynomial rhs = expand(op->getOperand(1));
  if (!isa<arith::MulIOp>(op))
    return isa<arith::AddIOp>(op) ? lhs + rhs : lhs - rhs;

  auto varies = [&](Value value) { return scope && isDefinedIn(value, scope); };
  if (lhs.uses(varies) && !varies(op->getOperand(1)) && !rhs.getIfConstant())
    rhs = Polynomial(op->getOperand(1));
  else if (rhs.uses(varies) && !varies(op->getOperand(0)) &&
           !lhs.getIfConstant())
    lhs = Polynomial(op->getOperand(0));
  return lhs * rhs;
}

Polynomial Expander::expand(Value value) {
  if (std::optional<int64_t> constant = getConstant(value))
    return *constant;
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::IndexCastOp>(op) &&
      op->getOperand(0).getType().isInteger(32))
    return expand(op->getOperand(0));
  if (!op || !value.getType().isInteger(32))
    return Polynomial(value);
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Polynomial result = expandOp(op).wrap();
  return known[value] = result.isValid() ? result : Polynomial(value);
}
