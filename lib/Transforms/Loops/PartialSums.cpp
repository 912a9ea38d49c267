// Moves additions to the iteration that first has their operands.

#include "PartialSums.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr size_t minDelayedTerms = 3;
static constexpr size_t maxTerms = 64;

namespace {
/// Builds sums, each on top of the largest earlier one that is part of it.
class SharedSums {
public:
  explicit SharedSums(IntBuilder &builder) : builder(builder) {}

  Value add(ArrayRef<Value> terms);

private:
  IntBuilder &builder;
  SmallVector<std::pair<SmallVector<Value>, Value>> built;
};
} // namespace

Value SharedSums::add(ArrayRef<Value> terms) {
  Value sum = builder.constant(0);
  SmallVector<Value> fewest(terms);
  for (const auto &[parts, total] : built) {
    SmallVector<Value> rest(terms);
    for (Value part : parts)
      if (Value *found = llvm::find(rest, part); found != rest.end())
        rest.erase(found);
    if (rest.size() + parts.size() == terms.size() &&
        rest.size() < fewest.size())
      std::tie(fewest, sum) = std::tie(rest, total);
  }
  for (Value term : fewest)
    sum = builder.add(term, sum);
  built.emplace_back(terms, sum);
  return sum;
}

static bool isInnerAddition(Operation *op) {
  return isa_and_present<arith::AddIOp>(op) && op->hasOneUse() &&
         isa<arith::AddIOp>(*op->user_begin()) &&
         op->user_begin()->getBlock() == op->getBlock();
}

static SmallVector<Value> collectTerms(arith::AddIOp root) {
  SmallVector<Value> terms;
  SmallVector<Value> pending = root->getOperands();
  while (!pending.empty()) {
    Value term = pending.pop_back_val();
    if (isInnerAddition(term.getDefiningOp()) &&
        terms.size() + pending.size() < maxTerms)
      llvm::append_range(pending, term.getDefiningOp()->getOperands());
    else
      terms.push_back(term);
  }
  return terms;
}

/// The carried values that a loaded value passes through to become `term`, the
/// last one first, and that value. Empty if `term` is no such thing.
static SmallVector<Value> traceDelay(Value term, scf::ForOp loop) {
  SmallVector<Value> chain = {term};
  while (llvm::is_contained(loop.getRegionIterArgs(), chain.back()) &&
         chain.size() <= loop.getNumResults())
    chain.push_back(
        loop.getTiedLoopYieldedValue(cast<BlockArgument>(chain.back()))->get());
  return chain.back().getDefiningOp<memref::LoadOp>() ? chain
                                                      : SmallVector<Value>();
}

static scf::ForOp retime(arith::AddIOp root, scf::ForOp loop) {
  // byDelay[d] are the loads that the sum takes d iterations later. The partial
  // sum d holds all that it takes in d iterations, and is loaded already.
  SmallVector<SmallVector<Value>> byDelay(1);
  SmallVector<SmallVector<Value>> initial;
  SmallVector<Value> others;
  size_t delayed = 0;
  for (Value term : collectTerms(root)) {
    SmallVector<Value> chain = traceDelay(term, loop);
    if (chain.empty()) {
      others.push_back(term);
      continue;
    }
    size_t delay = chain.size() - 1;
    delayed += delay > 0;
    byDelay.resize(std::max(byDelay.size(), delay + 1));
    initial.resize(byDelay.size() - 1);
    byDelay[delay].push_back(chain.back());
    for (size_t ahead : llvm::seq(delay))
      initial[ahead].push_back(
          loop.getTiedLoopInit(cast<BlockArgument>(chain[ahead]))->get());
  }
  bool areLoaded = llvm::all_of(byDelay, [&](ArrayRef<Value> loads) {
    return llvm::all_of(loads, [&](Value load) {
      return load.getParentBlock() == root->getBlock() &&
             load.getDefiningOp()->isBeforeInBlock(root);
    });
  });
  if (delayed < minDelayedTerms || !areLoaded)
    return loop;

  remarkApplied(root, "reuse-loads",
                "partial sums are kept from one iteration to the next");
  IntBuilder outside(loop);
  auto starts = llvm::map_to_vector(initial, [&](ArrayRef<Value> terms) {
    return SharedSums(outside).add(terms);
  });
  IntBuilder builder(root);
  SharedSums sums(builder);
  auto order = llvm::to_vector(llvm::seq(byDelay.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(byDelay[a].size(), a) < std::pair(byDelay[b].size(), b);
  });
  SmallVector<Value> columns(byDelay.size());
  for (size_t delay : order)
    columns[delay] = sums.add(byDelay[delay]);

  IRRewriter rewriter(loop);
  return cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter, starts, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &, Location, ArrayRef<BlockArgument> partial) {
        for (auto [column, earlier] : llvm::zip(columns, partial))
          column = builder.add(column, earlier);
        others.push_back(columns.front());
        root.replaceAllUsesWith(sums.add(others));
        return llvm::to_vector(llvm::drop_begin(columns));
      }));
}

scf::ForOp sysy::carryPartialSums(scf::ForOp loop) {
  auto roots = llvm::filter_to_vector(
      loop.getBody()->getOps<arith::AddIOp>(), [](arith::AddIOp op) {
        return op.getType().isInteger(32) && !isInnerAddition(op);
      });
  for (arith::AddIOp root : roots)
    loop = retime(root, loop);
  return loop;
}
