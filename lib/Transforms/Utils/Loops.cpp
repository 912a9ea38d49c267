// Counts, copies, splits and guards loops.

#include "sysy/Transforms/Utils/Loops.h"

#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Analysis/Access.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr StringLiteral remainderMark = "sysy.remainder";
static constexpr StringLiteral fallbackMark = "sysy.fallback";
static constexpr StringLiteral unrollMark = "sysy.unroll";

Role sysy::getRole(Operation *loop) {
  if (loop->getDiscardableAttr(fallbackMark))
    return Role::Fallback;
  return loop->getDiscardableAttr(remainderMark) ? Role::Remainder : Role::Main;
}

void sysy::setRole(Operation *op, Role role) {
  op->walk([&](Operation *inner) {
    if (inner == op || isa<LoopLikeOpInterface>(inner))
      inner->setDiscardableAttr(role == Role::Fallback ? fallbackMark
                                                       : remainderMark,
                                UnitAttr::get(op->getContext()));
  });
}

std::optional<int64_t> sysy::getUnrollHint(Operation *loop) {
  auto copies = loop->getAttrOfType<IntegerAttr>(unrollMark);
  return copies ? std::optional(copies.getValue().getSExtValue())
                : std::nullopt;
}

void sysy::setUnrollHint(Operation *loop, int64_t copies) {
  loop->setDiscardableAttr(unrollMark, Builder(loop).getI64IntegerAttr(copies));
}

SmallVector<scf::ForOp> sysy::collectLoops(Operation *op) {
  SmallVector<scf::ForOp> loops;
  op->walk([&](scf::ForOp loop) {
    if (getRole(loop) != Role::Fallback && !loop.getUnsignedCmp() &&
        loop.getInductionVar().getType().isInteger(32) && getStep(loop) > 0)
      loops.push_back(loop);
  });
  return loops;
}

bool sysy::isInnermost(Operation *loop) {
  return !loop->walk([&](Operation *op) {
                bool isLoop =
                    isa<LoopLikeOpInterface, scf::ExecuteRegionOp>(op);
                return isLoop && op != loop ? WalkResult::interrupt()
                                            : WalkResult::advance();
              })
              .wasInterrupted();
}

scf::ForOp sysy::getOnlyInnerLoop(scf::ForOp loop) {
  auto inner = dyn_cast_if_present<scf::ForOp>(
      loop.getBody()->getTerminator()->getPrevNode());
  bool isAlone =
      llvm::all_of(loop.getBody()->without_terminator(), [&](Operation &op) {
        return &op == inner || (op.getNumRegions() == 0 && isPure(&op));
      });
  return isAlone ? inner : nullptr;
}

scf::ForOp sysy::getNextLoop(Operation *op) {
  do
    op = op->getNextNode();
  while (op && op->getNumRegions() == 0);
  return dyn_cast_if_present<scf::ForOp>(op);
}

int64_t sysy::getStep(scf::ForOp loop) {
  return getConstant(loop.getStep()).value_or(0);
}

std::optional<int64_t> sysy::getConstantTrips(scf::ForOp loop) {
  Expander expander;
  Polynomial lower = expander.expand(loop.getLowerBound());
  Polynomial upper = expander.expand(loop.getUpperBound());
  std::optional<int64_t> distance = (upper - lower).getIfConstant();
  if (!distance || getStep(loop) <= 0)
    return std::nullopt;
  if (Ranges ranges(loop);
      !ranges.get(lower).fitsInt() || !ranges.get(upper).fitsInt())
    return std::nullopt;
  return llvm::divideCeilSigned(std::max<int64_t>(*distance, 0), getStep(loop));
}

Value sysy::countTrips(IntBuilder &builder, scf::ForOp loop) {
  Value lower = loop.getLowerBound();
  Value distance = builder.sub(builder.max(loop.getUpperBound(), lower), lower);
  // The counter does not wrap, so neither does this.
  return builder.divUnsigned(builder.add(distance, getStep(loop) - 1),
                             getStep(loop));
}

Value sysy::countChunks(IntBuilder &builder, Value trips, Value length) {
  Value hasRest = builder.compare(arith::CmpIPredicate::ne,
                                  builder.remUnsigned(trips, length), 0);
  return builder.add(builder.divUnsigned(trips, length),
                     builder.zeroExtend(hasRest, trips.getType()));
}

void sysy::restrictToChunk(IntBuilder &builder, scf::ForOp loop, Value trips,
                           Value number, Value length) {
  Value skipped = builder.mul(number, length);
  Value lower =
      builder.add(loop.getLowerBound(), builder.mul(skipped, getStep(loop)));
  Value upper = builder.add(
      lower,
      builder.mul(builder.minUnsigned(builder.sub(trips, skipped), length),
                  getStep(loop)));
  // The old bounds change nothing, but the analyses learn from them.
  loop.setLowerBound(builder.max(lower, loop.getLowerBound()));
  loop.setUpperBound(builder.min(upper, loop.getUpperBound()));
}

int64_t sysy::countOps(Operation *op) {
  int64_t count = 0;
  op->walk([&](Operation *inner) {
    count += !isa<arith::ConstantOp, arith::IndexCastOp, scf::YieldOp>(inner) &&
             llvm::none_of(inner->getResultTypes(), llvm::IsaPred<MemRefType>);
  });
  return count;
}

SmallVector<Value> sysy::cloneBody(OpBuilder &builder, Block &block,
                                   IRMapping &mapping) {
  for (Operation &op : block.without_terminator())
    builder.clone(op, mapping);
  return llvm::map_to_vector(
      block.getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

SmallVector<Value> sysy::cloneBody(OpBuilder &builder, Block &block,
                                   ValueRange arguments) {
  IRMapping mapping;
  mapping.map(block.getArguments(), arguments);
  return cloneBody(builder, block, mapping);
}

scf::ExecuteRegionOp sysy::wrapBody(OpBuilder &builder, Location loc,
                                    Region &body, TypeRange results) {
  auto wrapper = scf::ExecuteRegionOp::create(builder, loc, results);
  wrapper.getRegion().takeBody(body);
  for (Block &block : wrapper.getRegion())
    if (auto end = dyn_cast<func::ReturnOp>(block.getTerminator()))
      IRRewriter(end).replaceOpWithNewOp<scf::YieldOp>(end, end.getOperands());
  return wrapper;
}

scf::IfOp sysy::buildIf(IntBuilder &builder, Value condition, ValueMaker onTrue,
                        ValueMaker onFalse) {
  auto fill = [](ValueMaker make) {
    return [make](OpBuilder &inner, Location loc) {
      IntBuilder arm(loc, inner);
      SmallVector<Value> results = make(arm);
      scf::YieldOp::create(arm, results);
    };
  };
  return scf::IfOp::create(builder, condition, fill(onTrue), fill(onFalse));
}

/// Puts `op` into one arm of an `scf.if`, whose other arm `other` fills.
static scf::IfOp wrapInIf(Operation *op, Value condition, bool runsIfTrue,
                          ValueMaker other) {
  IntBuilder builder(op);
  auto choice =
      scf::IfOp::create(builder, op->getResultTypes(), condition, true, true);
  op->replaceAllUsesWith(choice);
  Block *own = runsIfTrue ? choice.thenBlock() : choice.elseBlock();
  op->moveBefore(own, own->end());
  builder.setInsertionPointToEnd(own);
  scf::YieldOp::create(builder, op->getResults());
  builder.setInsertionPointToEnd(runsIfTrue ? choice.elseBlock()
                                            : choice.thenBlock());
  SmallVector<Value> results = other(builder);
  scf::YieldOp::create(builder, results);
  return choice;
}

scf::IfOp sysy::guard(Operation *op, Value condition, ValueMaker otherwise) {
  return wrapInIf(op, condition, /*runsIfTrue=*/true, otherwise);
}

void sysy::guardAgainstNoTrips(scf::ForOp loop) {
  Value lower = loop.getLowerBound();
  Value upper = loop.getUpperBound();
  if (!Ranges(loop)
           .decide(arith::CmpIPredicate::slt, lower, upper)
           .value_or(false))
    guard(loop, IntBuilder(loop).less(lower, upper),
          [&](IntBuilder &) { return SmallVector<Value>(loop.getInitArgs()); });
}

void sysy::addFallback(Operation *loop, ArrayRef<Polynomial> assumptions) {
  if (assumptions.empty())
    return;
  guard(loop, IntBuilder(loop).areNonNegative(assumptions),
        [&](IntBuilder &builder) {
          Operation *copy = builder.clone(*loop);
          setRole(copy, Role::Fallback);
          return SmallVector<Value>(copy->getResults());
        });
}

void sysy::addShortcut(Operation *op, Value condition, ValueMaker shortcut) {
  setRole(op, Role::Fallback);
  wrapInIf(op, condition, /*runsIfTrue=*/false, shortcut);
}

bool sysy::canSpeculate(Operation *op) {
  if (op->getNumRegions() > 0)
    return false;
  // Upstream takes a remainder to be harmless.
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op))
    return getConstant(op->getOperand(1)).value_or(0) > 0;
  Expander expander;
  std::optional<Access> access = Access::of(op, expander);
  if (!access)
    return isPure(op);
  // Only what holds everywhere counts, not the conditions that lead to `op`.
  Ranges anywhere(&op->getParentOfType<func::FuncOp>().front());
  return !access->isWrite &&
         llvm::all_of(access->subscripts,
                      [](const Polynomial &subscript) {
                        return subscript.getIfConstant();
                      }) &&
         access->isInBounds(anywhere);
}

SetVector<Value> sysy::getInputs(Operation *op) {
  SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  return inputs;
}
