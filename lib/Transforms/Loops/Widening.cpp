// Emits the vector form of a loop's body, with masks for its conditions.

#include "Widening.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "sysy/Support/RegionOps.h"
#include "sysy/Transforms/Utils/Loops.h"

using namespace mlir;
using namespace mlir::sysy;

static bool isAddressArithmetic(Operation *op) {
  return isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp,
                         arith::IndexCastOp>(op);
}

/// The values of which `isInside` holds, and that the address of `access`
/// needs. Null unless all of them are address arithmetic.
static std::optional<SetVector<Value>>
traceAddress(Operation *access, function_ref<bool(Value)> isInside) {
  SetVector<Value> needed;
  needed.insert_range(
      llvm::make_filter_range(getAddressOperands(access), isInside));
  for (size_t i = 0; i < needed.size(); ++i) {
    Operation *op = needed[i].getDefiningOp();
    if (!isAddressArithmetic(op))
      return std::nullopt;
    needed.insert_range(llvm::make_filter_range(op->getOperands(), isInside));
  }
  return needed;
}

bool sysy::hasFirstLane(Operation *access, scf::ForOp loop,
                        const Lanes &lanes) {
  return traceAddress(access,
                      [&](Value value) {
                        return lanes.varies(value) &&
                               value != loop.getInductionVar();
                      })
      .has_value();
}

static void mergeLastStores(scf::IfOp choice) {
  Expander expander;
  auto getLastStore = [&](Block *arm) -> std::optional<Access> {
    Operation *last = arm ? arm->getTerminator()->getPrevNode() : nullptr;
    return isa_and_present<memref::StoreOp>(last) ? Access::of(last, expander)
                                                  : std::nullopt;
  };
  std::optional<Access> kept = getLastStore(choice.thenBlock());
  std::optional<Access> other = getLastStore(choice.elseBlock());
  if (!kept || !other || !kept->isComparableWith(*other) ||
      kept->subscripts != other->subscripts)
    return;
  std::optional<SetVector<Value>> address = traceAddress(
      kept->op, [&](Value value) { return isDefinedIn(value, choice); });
  if (!address)
    return;
  for (Operation &op : llvm::make_early_inc_range(*choice.thenBlock()))
    if (op.getNumResults() == 1 && address->contains(op.getResult(0)))
      op.moveBefore(choice);
  for (Operation *store : {kept->op, other->op}) {
    Operation *yield = store->getNextNode();
    yield->insertOperands(yield->getNumOperands(), store->getOperand(0));
  }
  Operation *merged = rebuildWith(choice, choice.getCondition(),
                                  choice.thenYield().getResults().getTypes());
  choice.replaceAllUsesWith(merged->getResults().drop_back());
  choice.erase();
  other->op->erase();
  kept->op->moveAfter(merged);
  kept->op->setOperand(0, merged->getResults().back());
}

void sysy::mergeStores(scf::ForOp loop) {
  SmallVector<scf::IfOp> choices;
  loop.walk([&](scf::IfOp choice) { choices.push_back(choice); });
  llvm::for_each(choices, mergeLastStores);
}

namespace {
class Widener {
public:
  Widener(const Nest &nest, const Lanes &lanes, int64_t width)
      : nest(nest), lanes(lanes), width(width) {}

  /// Runs the body for the iterations from `first` on; if `count` is not null,
  /// only for that many, which is at least one.
  void run(IntBuilder &builder, Value first, Value count);

private:
  VectorType widen(Type type) const { return VectorType::get(width, type); }
  Value getSteps(IntBuilder &builder, int64_t stride);
  Value getVector(IntBuilder &builder, Value value);
  SmallVector<Value> getVectors(IntBuilder &builder, ValueRange values);

  // A null mask has all lanes on.
  SmallVector<Value> widenBlock(IntBuilder &builder, Block &block, Value mask);
  void widenArithmetic(IntBuilder &builder, Operation *op, Value mask);
  void widenAccess(IntBuilder &builder, Operation *op, Value mask);
  void widenLoop(IntBuilder &builder, scf::ForOp loop, Value mask);
  void widenIf(IntBuilder &builder, scf::IfOp choice, Value mask);
  SmallVector<Value> widenMaskedArm(IntBuilder &builder, Region &arm,
                                    Value mask);

  const Nest &nest;
  const Lanes &lanes;
  int64_t width;
  /// Shared values, and addresses in the first lane.
  IRMapping scalars;
  IRMapping vectors;
};
} // namespace

Value Widener::getSteps(IntBuilder &builder, int64_t stride) {
  auto steps = llvm::map_to_vector(llvm::seq(width), [&](int64_t lane) {
    return static_cast<int32_t>(lane * stride);
  });
  return arith::ConstantOp::create(builder, builder.getI32VectorAttr(steps));
}

Value Widener::getVector(IntBuilder &builder, Value value) {
  if (lanes.varies(value))
    return vectors.lookup(value);
  return builder.createOrFold<vector::BroadcastOp>(
      widen(value.getType()), scalars.lookupOrDefault(value));
}

SmallVector<Value> Widener::getVectors(IntBuilder &builder, ValueRange values) {
  return llvm::map_to_vector(
      values, [&](Value value) { return getVector(builder, value); });
}

void Widener::widenArithmetic(IntBuilder &builder, Operation *op, Value mask) {
  if (isAddressArithmetic(op) &&
      llvm::all_of(op->getOperands(), [&](Value operand) {
        return !lanes.varies(operand) || scalars.contains(operand);
      }))
    builder.clone(*op, scalars);
  SmallVector<Value> operands = getVectors(builder, op->getOperands());
  if (mask && !canSpeculate(op))
    operands.back() = builder.select(mask, operands.back(), 1);
  Operation *wide = builder.cloneWithoutRegions(*op);
  wide->setOperands(operands);
  for (Value result : wide->getResults())
    result.setType(widen(result.getType()));
  vectors.map(op->getResults(), wide->getResults());
}

void Widener::widenAccess(IntBuilder &builder, Operation *op, Value mask) {
  auto address =
      llvm::map_to_vector(getAddressOperands(op), [&](Value operand) {
        return scalars.lookupOrDefault(operand);
      });
  Value base = address.front();
  ValueRange indices = ValueRange(address).drop_front();
  if (auto store = dyn_cast<memref::StoreOp>(op)) {
    Value value = getVector(builder, store.getValue());
    if (mask)
      vector::MaskedStoreOp::create(builder, base, indices, mask, value);
    else
      vector::StoreOp::create(builder, value, base, indices);
    return;
  }
  const Access *access = llvm::find_if(
      nest.getAccesses(), [&](const Access &other) { return other.op == op; });
  int64_t stride = getStride(*access, nest.getLoop()).getConstantTerm();
  VectorType type = widen(op->getResult(0).getType());
  // Lanes that are off are never looked at.
  Value unused = ub::PoisonOp::create(builder, type);
  Value loaded;
  if (stride != 1)
    loaded = vector::GatherOp::create(
        builder, type, base, indices, getSteps(builder, stride),
        mask ? mask : builder.constant(1, widen(builder.getI1Type())), unused);
  else if (mask)
    loaded = vector::MaskedLoadOp::create(builder, type, base, indices, mask,
                                          unused);
  else
    loaded = vector::LoadOp::create(builder, type, base, indices);
  vectors.map(op->getResult(0), loaded);
}

void Widener::widenLoop(IntBuilder &builder, scf::ForOp loop, Value mask) {
  auto wide = scf::ForOp::create(
      builder, scalars.lookupOrDefault(loop.getLowerBound()),
      scalars.lookupOrDefault(loop.getUpperBound()),
      scalars.lookupOrDefault(loop.getStep()),
      getVectors(builder, loop.getInitArgs()),
      [&](OpBuilder &nested, Location loc, Value counter, ValueRange carried) {
        scalars.map(loop.getInductionVar(), counter);
        vectors.map(loop.getRegionIterArgs(), carried);
        IntBuilder inner(loc, nested);
        SmallVector<Value> next = widenBlock(inner, *loop.getBody(), mask);
        scf::YieldOp::create(nested, loc, next);
      });
  setRole(wide, Role::Remainder);
  vectors.map(loop.getResults(), wide.getResults());
}

SmallVector<Value> Widener::widenMaskedArm(IntBuilder &builder, Region &arm,
                                           Value mask) {
  if (arm.empty())
    return {};
  // A shared op that may fault needs a lane that would have run it.
  bool needsLane =
      arm.walk([&](Operation *op) {
           bool isRisky = isa<scf::ForOp>(op) ||
                          (lanes.isShared(op) && !isa<scf::YieldOp>(op) &&
                           !canSpeculate(op));
           return isRisky ? WalkResult::interrupt() : WalkResult::advance();
         })
          .wasInterrupted();
  if (!needsLane)
    return widenBlock(builder, arm.front(), mask);
  Value isAnyOn =
      vector::ReductionOp::create(builder, vector::CombiningKind::OR, mask);
  return buildIf(
             builder, isAnyOn,
             [&](IntBuilder &inner) {
               return widenBlock(inner, arm.front(), mask);
             },
             [&](IntBuilder &inner) {
               return llvm::map_to_vector(arm.getParentOp()->getResultTypes(),
                                          [&](Type type) -> Value {
                                            return ub::PoisonOp::create(
                                                inner, widen(type));
                                          });
             })
      .getResults();
}

void Widener::widenIf(IntBuilder &builder, scf::IfOp choice, Value mask) {
  if (!lanes.varies(choice.getCondition())) {
    scf::IfOp wide = buildIf(
        builder, scalars.lookupOrDefault(choice.getCondition()),
        [&](IntBuilder &arm) {
          return widenBlock(arm, *choice.thenBlock(), mask);
        },
        [&](IntBuilder &arm) {
          return choice.elseBlock() ? widenBlock(arm, *choice.elseBlock(), mask)
                                    : SmallVector<Value>();
        });
    return vectors.map(choice.getResults(), wide.getResults());
  }
  Value condition = getVector(builder, choice.getCondition());
  // Unlike `and`, `select` keeps the poison of lanes that are off out of a
  // mask.
  auto restrict = [&](Value holds) {
    return mask ? builder.select(mask, holds, 0) : holds;
  };
  SmallVector<Value> onTrue =
      widenMaskedArm(builder, choice.getThenRegion(), restrict(condition));
  SmallVector<Value> onFalse = widenMaskedArm(
      builder, choice.getElseRegion(), restrict(builder.bitNot(condition)));
  for (auto [result, a, b] : llvm::zip(choice.getResults(), onTrue, onFalse))
    vectors.map(result, builder.select(condition, a, b));
}

SmallVector<Value> Widener::widenBlock(IntBuilder &builder, Block &block,
                                       Value mask) {
  for (Operation &op : block.without_terminator()) {
    builder.setLoc(op.getLoc());
    if (lanes.isShared(&op))
      builder.clone(op, scalars);
    else if (isa<memref::LoadOp, memref::StoreOp>(op))
      widenAccess(builder, &op, mask);
    else if (auto loop = dyn_cast<scf::ForOp>(op))
      widenLoop(builder, loop, mask);
    else if (auto choice = dyn_cast<scf::IfOp>(op))
      widenIf(builder, choice, mask);
    else
      widenArithmetic(builder, &op, mask);
  }
  return getVectors(builder, block.getTerminator()->getOperands());
}

void Widener::run(IntBuilder &builder, Value first, Value count) {
  scf::ForOp loop = nest.getLoop();
  Value steps = getSteps(builder, 1);
  auto spread = [&](Value value) -> Value {
    return vector::BroadcastOp::create(builder, steps.getType(), value);
  };
  scalars.map(loop.getInductionVar(), first);
  vectors.map(loop.getInductionVar(), builder.add(spread(first), steps));
  widenBlock(
      builder, *loop.getBody(),
      count ? builder.compare(arith::CmpIPredicate::ult, steps, spread(count))
            : Value());
}

// Around an inner loop a mask costs little, so one masked body does for all.
void sysy::widen(const Nest &nest, const Lanes &lanes, int64_t width) {
  scf::ForOp loop = nest.getLoop();
  IntBuilder builder(loop);
  Value trips = countTrips(builder, loop);
  bool hasOwnTail =
      isInnermost(loop) || getConstantTrips(loop).value_or(1) % width == 0;
  Value groups = hasOwnTail
                     ? builder.divUnsigned(trips, width)
                     : countChunks(builder, trips, builder.constant(width));
  auto runGroup = [&](IntBuilder &inner, Value number, bool isMasked) {
    Value skipped = inner.mul(number, width);
    Widener(nest, lanes, width)
        .run(inner, inner.add(loop.getLowerBound(), skipped),
             isMasked ? inner.sub(trips, skipped) : Value());
    return SmallVector<Value>();
  };
  auto wide = scf::ForOp::create(builder, builder.constant(0), groups,
                                 builder.constant(1));
  IntBuilder body(wide.getBody()->getTerminator());
  runGroup(body, wide.getInductionVar(), !hasOwnTail);
  setRole(wide, Role::Remainder);
  if (hasOwnTail)
    buildIf(
        builder, builder.less(0, builder.remUnsigned(trips, width)),
        [&](IntBuilder &tail) { return runGroup(tail, groups, true); },
        [](IntBuilder &) { return SmallVector<Value>(); });
  loop.erase();
}
