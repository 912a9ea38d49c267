// Derives what a loop does to each bit, and does it to whole words.

#include "SymbolicStep.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_BITSERIAL
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr size_t maxWords = 3;

namespace {
/// A number for each combination of one bit of each word.
using Table = SmallVector<int64_t, 8>;

/// A carried value to which each step adds `amounts`, times `weight` if that is
/// the number of a doubling value.
struct Sum {
  size_t number;
  std::optional<size_t> weight;
  Table amounts;
};

class BitLoop {
public:
  explicit BitLoop(StepLoop loop) : loop(std::move(loop)) {}

  bool analyze();
  void rewrite();

private:
  bool analyzeSum(size_t number);
  bool analyzeCondition();
  size_t countCombinations() const { return size_t{1} << words.size(); }
  Value countSteps(IntBuilder &builder);
  Value findBitsWhere(IntBuilder &builder, Table holds);
  SmallVector<Value> computeResults(IntBuilder &builder, Value steps);

  StepLoop loop;
  // The numbers of the carried values that are halved, and that are doubled.
  SmallVector<size_t> words;
  SmallVector<size_t> weights;
  SmallVector<Sum> sums;
  /// A `while` goes on as long as all, or any, of these words are not zero.
  size_t testedWords = 0;
  bool needsAll = false;
};
} // namespace

bool BitLoop::analyzeSum(size_t number) {
  SmallVector<Polynomial> added;
  for (size_t bits : llvm::seq(countCombinations())) {
    SymbolicStep step(loop.op);
    for (auto [i, word] : llvm::enumerate(words))
      step.setHalved(loop.carried[word], static_cast<int64_t>(bits >> i & 1));
    added.push_back(step.get(loop.next[number]) -
                    Polynomial(loop.carried[number]));
  }
  Sum sum = {number, std::nullopt, {}};
  for (size_t weight : weights)
    if (llvm::any_of(added, [&](const Polynomial &form) {
          return form.uses(loop.carried[weight]);
        }))
      sum.weight = weight;
  for (const Polynomial &form : added) {
    auto [amount, rest] = sum.weight ? form.divide(loop.carried[*sum.weight])
                                     : std::pair(form, Polynomial());
    if (!amount.getIfConstant() || !(rest == 0))
      return false;
    sum.amounts.push_back(amount.getConstantTerm());
  }
  sums.push_back(sum);
  return true;
}

bool BitLoop::analyzeCondition() {
  Table goesOn;
  for (size_t nonZero : llvm::seq(countCombinations())) {
    SymbolicStep step(loop.op);
    for (auto [i, word] : llvm::enumerate(words))
      step.setRange(loop.tested[word], (nonZero >> i & 1) != 0
                                           ? Interval{1, INT32_MAX}
                                           : Interval{0, 0});
    goesOn.push_back(step.get(loop.condition).getIfConstant().value_or(-1));
  }
  for (testedWords = 1; testedWords < countCombinations(); ++testedWords)
    for (bool all : {false, true}) {
      needsAll = all;
      if (llvm::all_of(llvm::seq(countCombinations()), [&](size_t nonZero) {
            return goesOn[nonZero] ==
                   (all ? (nonZero & testedWords) == testedWords
                        : (nonZero & testedWords) != 0);
          }))
        return true;
    }
  return false;
}

bool BitLoop::analyze() {
  SmallVector<size_t> others;
  for (auto [number, value] : llvm::enumerate(loop.carried)) {
    if (isHalf(loop.next[number], value))
      words.push_back(number);
    else if (SymbolicStep(loop.op).get(loop.next[number]) ==
             Polynomial(value) * 2)
      weights.push_back(number);
    else
      others.push_back(number);
  }
  return !words.empty() && words.size() <= maxWords && !others.empty() &&
         llvm::all_of(others,
                      [&](size_t number) { return analyzeSum(number); }) &&
         (!loop.condition || analyzeCondition());
}

Value BitLoop::countSteps(IntBuilder &builder) {
  if (auto counted = dyn_cast<scf::ForOp>(loop.op))
    return countTrips(builder, counted);
  Value longest;
  for (auto [i, word] : llvm::enumerate(words)) {
    Value value = loop.initial[word];
    if ((testedWords >> i & 1) != 0)
      longest = !longest   ? value
                : needsAll ? builder.min(longest, value)
                           : builder.bitOr(longest, value);
  }
  return builder.sub(
      32, math::CountLeadingZerosOp::create(builder, longest).getResult());
}

/// Spells the truth table as an exclusive or of conjunctions.
Value BitLoop::findBitsWhere(IntBuilder &builder, Table holds) {
  for (size_t i : llvm::seq(words.size()))
    for (size_t bits : llvm::seq(countCombinations()))
      if ((bits >> i & 1) != 0)
        holds[bits] ^= holds[bits ^ (size_t{1} << i)];
  Value result = builder.constant(0);
  for (size_t bits : llvm::seq(countCombinations())) {
    Value conjunction = builder.constant(-holds[bits]);
    for (auto [i, word] : llvm::enumerate(words))
      if ((bits >> i & 1) != 0)
        conjunction = builder.bitAnd(loop.initial[word], conjunction);
    result = builder.bitXor(conjunction, result);
  }
  return result;
}

SmallVector<Value> BitLoop::computeResults(IntBuilder &builder, Value steps) {
  Value power = builder.toI32(builder.shiftLeft(1, builder.toI64(steps)));
  Value mask = builder.sub(power, 1);
  bool seesEveryBit =
      loop.condition && !needsAll && testedWords + 1 == countCombinations();
  SmallVector<Value> results = loop.initial;
  for (size_t word : words)
    results[word] = builder.shiftRight(results[word], builder.min(steps, 31));
  for (size_t weight : weights)
    results[weight] = builder.mul(results[weight], power);
  for (const Sum &sum : sums)
    for (int64_t amount :
         SetVector<int64_t>(sum.amounts.begin(), sum.amounts.end())) {
      Value bits = findBitsWhere(
          builder,
          llvm::map_to_vector<8>(sum.amounts, [&](int64_t other) -> int64_t {
            return other == amount;
          }));
      if (!seesEveryBit || sum.amounts.front() == amount)
        bits = builder.bitAnd(bits, mask);
      Value total = sum.weight ? builder.mul(bits, loop.initial[*sum.weight])
                               : math::CtPopOp::create(builder, bits);
      results[sum.number] =
          builder.add(results[sum.number], builder.mul(total, amount));
    }
  return results;
}

void BitLoop::rewrite() {
  IntBuilder builder(loop.op);
  Value steps = countSteps(builder);
  Value signs = builder.constant(0);
  for (size_t word : words)
    signs = builder.bitOr(loop.initial[word], signs);
  Value applies = builder.atMost(0, signs);
  if (!loop.condition)
    applies = builder.bitAnd(
        applies, builder.compare(arith::CmpIPredicate::ule, steps, 32));
  remarkApplied(loop.op, "bit-serial",
                "done on whole words, unless one is negative");
  addShortcut(loop.op, applies,
              [&](IntBuilder &inner) { return computeResults(inner, steps); });
}

namespace {
struct BitSerial : sysy::impl::BitSerialBase<BitSerial> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (const StepLoop &loop : StepLoop::collect(getOperation(), program))
      if (BitLoop bits(loop); bits.analyze())
        bits.rewrite();
  }
};
} // namespace
