// Decides one dependence query, as a system of integer constraints.
//
// Two accesses meet when their offsets are equal. That is tried first, as it
// needs no assumption. Then each subscript is taken to stay within one row's
// length of the other, which makes them equal dimension by dimension. A flat
// subscript such as `i * n + j` is split into dimensions the same way.

#include "mlir/Analysis/Presburger/IntegerRelation.h"
#include "mlir/Analysis/Presburger/Simplex.h"
#include "sysy/Analysis/Nest.h"

using namespace mlir;
using namespace mlir::sysy;

/// A smaller coefficient is not taken for the length of a row.
static constexpr int64_t minStride = 4;
static constexpr int64_t wrapDistance = int64_t{1} << 32;

class Nest::Query {
public:
  Query(Nest &nest, const Access &a, const Access &b, ArrayRef<Order> orders,
        std::optional<int64_t> minLead = std::nullopt)
      : nest(nest), a(a), b(b), orders(orders), minLead(minLead) {}

  bool mayDepend();

private:
  /// Commits the assumptions if they lead to a proof.
  bool provesIndependence();

  /// A coefficient for each unknown, and last a constant.
  struct Row {
    SmallVector<std::pair<unsigned, int64_t>, 4> terms;
    int64_t constant = 0;
  };

  bool isEmptyAsOffsets();
  bool isEmptyByDimension();
  void equate(const Polynomial &ofA, const Polynomial &ofB);
  bool require(const Polynomial &nonNegative);
  bool requireNear(const Polynomial &ofA, const Polynomial &ofB,
                   const Polynomial &distance);
  Polynomial getGreatestDifference(const Polynomial &ofA, const Polynomial &ofB,
                                   bool aMinusB);
  bool requireNoWrap(const Polynomial &ofA, const Polynomial &ofB);
  Value findSymbolicStride(const Polynomial &ofA, const Polynomial &ofB) const;

  bool addTo(Row &row, const Polynomial &form, unsigned side, int64_t scale);
  unsigned getUnknown(Value value, unsigned side);
  std::optional<bool> decideByDistance(const Row &row);
  bool isEmpty();

  Nest &nest;
  const Access &a;
  const Access &b;
  ArrayRef<Order> orders;
  /// How far the second counter of `a` is at least ahead of that of `b`.
  std::optional<int64_t> minLead;
  std::array<SmallVector<scf::ForOp>, 2> loops;
  /// A counter has one for each side; an invariant has one in all.
  SmallVector<std::pair<Value, unsigned>> unknowns;
  SmallVector<Row> equations;
  SmallVector<Polynomial> needed;
};

unsigned Nest::Query::getUnknown(Value value, unsigned side) {
  std::pair key(value, isDefinedIn(value, nest.root) ? side : 0);
  auto *found = llvm::find(unknowns, key);
  if (found != unknowns.end())
    return found - unknowns.begin();
  unknowns.push_back(key);
  return unknowns.size() - 1;
}

bool Nest::Query::addTo(Row &row, const Polynomial &form, unsigned side,
                        int64_t scale) {
  Polynomial scaled = form * scale;
  if (!scaled.isLinear() ||
      form.uses([&](Value leaf) { return !nest.isCounterOrInvariant(leaf); }))
    return false;
  for (const Polynomial::Term &term : scaled.getTerms()) {
    unsigned unknown = getUnknown(term.factors.front(), side);
    auto *same = llvm::find_if(
        row.terms, [&](auto entry) { return entry.first == unknown; });
    if (same == row.terms.end())
      row.terms.emplace_back(unknown, term.coefficient);
    else if ((same->second += term.coefficient) == 0)
      row.terms.erase(same);
  }
  row.constant += scaled.getConstantTerm();
  return true;
}

/// Settles `0 == c` and `k * (i - i') == c`, which most equations are. True if
/// there is no solution.
std::optional<bool> Nest::Query::decideByDistance(const Row &row) {
  if (row.terms.empty())
    return row.constant != 0;
  if (row.terms.size() != 2 || row.terms[0].second != -row.terms[1].second)
    return std::nullopt;
  auto [counter, side] = unknowns[row.terms[0].first];
  if (counter != unknowns[row.terms[1].first].first)
    return std::nullopt;
  int64_t slope = row.terms[side].second;
  if (row.constant % slope != 0)
    return true;
  int64_t bMinusA = row.constant / slope;
  size_t level = llvm::find(loops[0], scf::getForInductionVarOwner(counter)) -
                 loops[0].begin();
  if (level == 0 && bMinusA % getConstant(nest.root.getStep()).value_or(1) != 0)
    return true;
  Order order = level < orders.size() && level < loops[1].size() &&
                        loops[0][level] == loops[1][level]
                    ? orders[level]
                    : Order::Any;
  return order != Order::Any && order != (bMinusA > 0   ? Order::Earlier
                                          : bMinusA < 0 ? Order::Later
                                                        : Order::Same);
}

bool Nest::Query::isEmpty() {
  bool areAllDistances = true;
  for (const Row &row : equations) {
    std::optional<bool> hasNoSolution = decideByDistance(row);
    if (hasNoSolution.value_or(false))
      return true;
    areAllDistances &= hasNoSolution.has_value();
  }
  if (areAllDistances && !minLead)
    return false;

  SmallVector<Row> equal = equations;
  SmallVector<Row> nonNegative;
  auto addDifference = [&](SmallVector<Row> &rows, const Polynomial &more,
                           unsigned moreSide, const Polynomial &less,
                           unsigned lessSide) {
    if (Row row;
        addTo(row, more, moreSide, 1) && addTo(row, less, lessSide, -1))
      rows.push_back(row);
  };
  for (unsigned side : {0, 1})
    for (scf::ForOp loop : loops[side]) {
      Polynomial counter(loop.getInductionVar());
      const Bounds &ends = nest.getBounds(loop);
      for (const Polynomial &lower : ends.lower)
        addDifference(nonNegative, counter, side, lower, side);
      for (const Polynomial &upper : ends.upper)
        addDifference(nonNegative, upper, side, counter, side);
    }
  for (auto [order, loopOfA, loopOfB] : llvm::zip(orders, loops[0], loops[1])) {
    Polynomial ofA(loopOfA.getInductionVar());
    Polynomial ofB(loopOfB.getInductionVar());
    if (order == Order::Same)
      addDifference(equal, ofA, 0, ofB, 1);
    else if (order == Order::Earlier)
      addDifference(nonNegative, ofB, 1, ofA + 1, 0);
    else if (order == Order::Later)
      addDifference(nonNegative, ofA, 0, ofB + 1, 1);
  }
  if (minLead)
    addDifference(nonNegative, Polynomial(loops[0][1].getInductionVar()), 0,
                  Polynomial(loops[1][1].getInductionVar()) + *minLead, 1);

  presburger::IntegerPolyhedron system(
      presburger::PresburgerSpace::getSetSpace(unknowns.size()));
  auto spell = [&](const Row &row) {
    SmallVector<int64_t> dense(unknowns.size());
    for (auto [unknown, coefficient] : row.terms)
      dense[unknown] = coefficient;
    dense.push_back(row.constant);
    return dense;
  };
  for (const Row &row : equal)
    system.addEquality(spell(row));
  for (const Row &row : nonNegative)
    system.addInequality(spell(row));
  return system.isEmptyByGCDTest() || presburger::Simplex(system).isEmpty();
}

/// Fails if it cannot hold, or cannot be checked in 64 bits.
bool Nest::Query::require(const Polynomial &nonNegative) {
  Interval range = nest.outside.get(nonNegative);
  if (range.min >= 0)
    return true;
  if (!nest.mayAssume || range.max < 0 || !range.isBounded())
    return false;
  needed.push_back(nonNegative);
  return true;
}

Value Nest::Query::findSymbolicStride(const Polynomial &ofA,
                                      const Polynomial &ofB) const {
  Value best;
  for (const Polynomial &form : {ofA, ofB})
    for (const Polynomial::Term &term : form.getTerms())
      for (Value factor : term.factors)
        if (term.factors.size() > 1 && !isDefinedIn(factor, nest.root) &&
            (!best || (isCounter(best) && !isCounter(factor))))
          best = factor;
  return best;
}

Polynomial Nest::Query::getGreatestDifference(const Polynomial &ofA,
                                              const Polynomial &ofB,
                                              bool aMinusB) {
  Value stride = findSymbolicStride(ofA, ofB);
  if (!stride)
    return (nest.getExtreme(ofA, a.op, aMinusB) -
            nest.getExtreme(ofB, b.op, !aMinusB)) *
           (aMinusB ? 1 : -1);
  auto [rowA, restA] = ofA.divide(stride);
  auto [rowB, restB] = ofB.divide(stride);
  if (!require(Polynomial(stride)))
    return Polynomial::invalid();
  return getGreatestDifference(rowA, rowB, aMinusB) * Polynomial(stride) +
         getGreatestDifference(restA, restB, aMinusB);
}

bool Nest::Query::requireNear(const Polynomial &ofA, const Polynomial &ofB,
                              const Polynomial &distance) {
  if (std::optional<int64_t> limit = distance.getIfConstant()) {
    Interval difference = Ranges(a.op).get(ofA) - Ranges(b.op).get(ofB);
    if (Interval{1 - *limit, *limit - 1}.contains(difference))
      return true;
  }
  size_t before = needed.size();
  if (require(distance - 1 - getGreatestDifference(ofA, ofB, true)) &&
      require(distance - 1 - getGreatestDifference(ofA, ofB, false)))
    return true;
  needed.truncate(before);
  return false;
}

/// Subscripts that are equal modulo 2^32 are equal if they are near.
bool Nest::Query::requireNoWrap(const Polynomial &ofA, const Polynomial &ofB) {
  return (isExactAsSubscript(ofA) && isExactAsSubscript(ofB)) ||
         requireNear(ofA, ofB, wrapDistance);
}

static int64_t findConstantStride(const Polynomial &ofA,
                                  const Polynomial &ofB) {
  int64_t least = INT64_MAX;
  int64_t greatest = 0;
  for (const Polynomial &form : {ofA, ofB})
    for (const Polynomial::Term &term : form.getTerms()) {
      least = std::min(least, std::abs(term.coefficient));
      greatest = std::max(greatest, std::abs(term.coefficient));
    }
  return greatest / minStride >= least ? greatest : 0;
}

/// Adds what follows from the two being equal. It may be nothing.
void Nest::Query::equate(const Polynomial &ofA, const Polynomial &ofB) {
  auto splitBy = [&](auto stride) {
    auto [rowA, restA] = ofA.divide(stride);
    auto [rowB, restB] = ofB.divide(stride);
    if (!requireNear(restA, restB, Polynomial(stride)))
      return false;
    equate(rowA, rowB);
    equate(restA, restB);
    return true;
  };
  // What is the same on both sides says nothing, even if it is not linear.
  Polynomial shared;
  for (const Polynomial::Term &term : ofA.getTerms()) {
    Polynomial product = term.coefficient;
    for (Value factor : term.factors)
      product = product * Polynomial(factor);
    if (!product.uses(
            [&](Value leaf) { return isDefinedIn(leaf, nest.root); }) &&
        (ofB - product).getTerms().size() < ofB.getTerms().size())
      shared = shared + product;
  }
  if (!shared.getTerms().empty())
    return equate(ofA - shared, ofB - shared);
  if (Value stride = findSymbolicStride(ofA, ofB); stride && splitBy(stride))
    return;
  if (Row row; addTo(row, ofA, 0, 1) && addTo(row, ofB, 1, -1))
    equations.push_back(row);
  // A large coefficient need not be a row's length, as in `a[4 * n + j]`.
  if (int64_t stride = findConstantStride(ofA, ofB); stride != 0 && !isEmpty())
    splitBy(stride);
}

bool Nest::Query::isEmptyAsOffsets() {
  Row row;
  for (auto [ofA, ofB, stride] :
       llvm::zip(a.subscripts, b.subscripts,
                 a.base.getType().getStridesAndOffset().first))
    if (!addTo(row, ofA, 0, stride) || !addTo(row, ofB, 1, -stride) ||
        !requireNoWrap(ofA, ofB))
      return false;
  equations = {row};
  return isEmpty();
}

bool Nest::Query::isEmptyByDimension() {
  equations.clear();
  needed.clear();
  ArrayRef<int64_t> shape = a.base.getType().getShape();
  SmallVector<int64_t> strides = a.base.getType().getStridesAndOffset().first;
  for (size_t dimension : llvm::reverse(llvm::seq(shape.size()))) {
    const Polynomial &ofA = a.subscripts[dimension];
    const Polynomial &ofB = b.subscripts[dimension];
    if (dimension > 0 &&
        strides[dimension - 1] != strides[dimension] * shape[dimension])
      return false;
    if (dimension > 0 ? !requireNear(ofA, ofB, shape[dimension])
                      : !requireNoWrap(ofA, ofB))
      return false;
    equate(ofA, ofB);
    if (isEmpty())
      return true;
  }
  return false;
}

bool Nest::Query::provesIndependence() {
  loops = {nest.getLoopsAround(a.op), nest.getLoopsAround(b.op)};
  if (!isEmptyAsOffsets() && !isEmptyByDimension())
    return false;
  for (const Polynomial &assumption : needed)
    addStrongest(nest.assumptions, assumption);
  return true;
}

bool Nest::Query::mayDepend() {
  if ((!a.isWrite && !b.isWrite) ||
      !nest.program.mayAlias(a.object, b.object) ||
      nest.isPrivateToIteration(a, orders))
    return false;
  // A view that is made inside the loop may move from one iteration to the
  // next.
  bool isFixed = a.base && (!isDefinedIn(a.base, nest.root) ||
                            (a.object && a.base == getRoot(a.base)));
  return !a.isComparableWith(b) || !isFixed || !provesIndependence();
}

bool Nest::mayDepend(const Access &a, const Access &b, ArrayRef<Order> orders) {
  return Query(*this, a, b, orders).mayDepend();
}

bool Nest::mayDependFurtherThan(const Access &a, const Access &b,
                                int64_t distance) {
  return Query(*this, a, b, {}, distance + 1).mayDepend();
}
