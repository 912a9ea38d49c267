// Executes structured and branching control flow, memory and arithmetic.

#include "Interpreter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "sysy/Analysis/Uses.h"

using namespace mlir;
using namespace mlir::sysy;

static int64_t toInteger(const Interpreter::Slot &slot) {
  return cast<IntegerAttr>(slot.scalar).getValue().getSExtValue();
}

Interpreter::Array &Interpreter::addArray(Object object) {
  return *(named[object] = &arrays.emplace_back());
}

/// Values from outside what is run must be constants or addresses.
FailureOr<Interpreter::Slot> Interpreter::get(Value value) {
  if (auto found = frame.find(value); found != frame.end())
    return found->second;
  if (Array *array = named.lookup(value))
    return Slot{nullptr, array};
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() > 0 || !isMemoryEffectFree(op) ||
      failed(run(op)))
    return failure();
  return frame[value];
}

FailureOr<Interpreter::Slots> Interpreter::get(ValueRange values) {
  Slots slots;
  for (Value value : values) {
    FailureOr<Slot> slot = get(value);
    if (failed(slot))
      return failure();
    slots.push_back(*slot);
  }
  return slots;
}

LogicalResult Interpreter::run(Operation *op) {
  if (--steps < 0)
    return failure();
  FailureOr<Slots> slots = get(op->getOperands());
  if (failed(slots) || failed(slots = execute(op, std::move(*slots))))
    return failure();
  for (auto [result, slot] : llvm::zip(op->getResults(), *slots))
    frame[result] = slot;
  return success();
}

FailureOr<Interpreter::Slots> Interpreter::runRegion(Region &region,
                                                     Slots arguments) {
  for (Block *block = region.empty() ? nullptr : &region.front();
       block && --steps >= 0;) {
    for (auto [argument, slot] : llvm::zip(block->getArguments(), arguments))
      frame[argument] = slot;
    for (Operation &op : block->without_terminator())
      if (failed(run(&op)))
        return failure();
    Operation *end = block->getTerminator();
    FailureOr<Slots> passed = get(end->getOperands());
    if (failed(passed) || end->getNumSuccessors() == 0)
      return passed;
    if (!isa<cf::BranchOp, cf::CondBranchOp>(end))
      return failure();
    unsigned taken =
        isa<cf::CondBranchOp>(end) && toInteger(passed->front()) == 0;
    block = end->getSuccessor(taken);
    arguments = get(cast<BranchOpInterface>(end)
                        .getSuccessorOperands(taken)
                        .getForwardedOperands())
                    .value_or(Slots());
  }
  if (region.empty())
    return Slots();
  return failure();
}

FailureOr<Interpreter::Slots> Interpreter::runFor(scf::ForOp loop,
                                                  const Slots &operands) {
  int64_t lower = toInteger(operands[0]);
  int64_t upper = toInteger(operands[1]);
  int64_t step = toInteger(operands[2]);
  auto size = static_cast<int64_t>(loop.getBody()->getOperations().size());
  if (loop.getUnsignedCmp() || step <= 0 ||
      (upper - lower) / step > steps / size)
    return failure();
  FailureOr<Slots> carried = Slots(llvm::drop_begin(operands, 3));
  for (int64_t i = lower; i < upper && succeeded(carried); i += step) {
    carried->insert(carried->begin(),
                    {IntegerAttr::get(loop.getInductionVar().getType(), i)});
    carried = runRegion(loop.getRegion(), std::move(*carried));
  }
  return carried;
}

FailureOr<Interpreter::Slots> Interpreter::runWhile(scf::WhileOp loop,
                                                    Slots carried) {
  while (true) {
    FailureOr<Slots> passed = runRegion(loop.getBefore(), std::move(carried));
    if (failed(passed))
      return failure();
    bool goesOn = toInteger(passed->front()) != 0;
    passed->erase(passed->begin());
    if (!goesOn ||
        failed(passed = runRegion(loop.getAfter(), std::move(*passed))))
      return passed;
    carried = std::move(*passed);
  }
}

FailureOr<Interpreter::Slots> Interpreter::runCall(func::CallOp call,
                                                   const Slots &arguments) {
  func::FuncOp callee = program.getCallee(call);
  if (!callee || callee.isExternal())
    return failure();
  DenseMap<Value, Slot> caller = std::exchange(frame, DenseMap<Value, Slot>());
  FailureOr<Slots> results = runRegion(callee.getBody(), arguments);
  frame = std::move(caller);
  return results;
}

FailureOr<Interpreter::Slots>
Interpreter::runMemoryOp(Operation *op, ArrayRef<Slot> operands) {
  if (isa<memref::AllocaOp>(op))
    return Slots{{nullptr, &arrays.emplace_back()}};
  if (isa<memref::CastOp, memref::CollapseShapeOp>(op))
    return Slots(operands);
  if (auto address = dyn_cast<memref::GetGlobalOp>(op)) {
    Attribute name = address.getNameAttr().getAttr();
    auto global = symbols.lookup<memref::GlobalOp>(address.getName());
    if (!named.contains(name) && global && global.getConstant())
      addArray(name).initial = global;
    if (!named.contains(name))
      return failure();
    return Slots{{nullptr, named[name]}};
  }

  auto view = dyn_cast<memref::SubViewOp>(op);
  if (!view && !isa<memref::LoadOp, memref::StoreOp>(op))
    return failure();
  unsigned first = isa<memref::StoreOp>(op);
  Slot place = operands[first];
  const Slot *index = &operands[first] + 1;
  for (auto [i, stride] :
       llvm::enumerate(cast<MemRefType>(op->getOperand(first).getType())
                           .getStridesAndOffset()
                           .first)) {
    if (ShapedType::isDynamic(stride))
      return failure();
    place.offset +=
        stride * (view && !view.isDynamicOffset(i) ? view.getStaticOffset(i)
                                                   : toInteger(*index++));
  }
  if (view)
    return Slots{place};
  if (place.offset < 0 || place.offset > INT32_MAX)
    return failure();
  if (isa<memref::StoreOp>(op)) {
    place.array->written[place.offset] = operands.front().scalar;
    return Slots();
  }
  Attribute value = place.array->written.lookup(place.offset);
  if (!value && place.array->initial)
    value = getInitialElement(place.array->initial, place.offset);
  if (!value)
    return failure();
  return Slots{{value}};
}

FailureOr<Interpreter::Slots> Interpreter::fold(Operation *op,
                                                const Slots &operands) {
  SmallVector<OpFoldResult, 1> results;
  auto constants = llvm::map_to_vector<3>(
      operands, [](const Slot &slot) { return slot.scalar; });
  if (!isMemoryEffectFree(op) || failed(op->fold(constants, results)) ||
      results.size() != 1)
    return failure();
  if (auto value = dyn_cast<Value>(results.front()))
    return get(ValueRange(value));
  auto result = cast<Attribute>(results.front());
  if (!isa<IntegerAttr, FloatAttr>(result))
    return failure();
  return Slots{{result}};
}

FailureOr<Interpreter::Slots> Interpreter::execute(Operation *op,
                                                   Slots operands) {
  if (isa<scf::IfOp>(op))
    return runRegion(op->getRegion(toInteger(operands.front()) == 0), {});
  if (isa<scf::ExecuteRegionOp>(op))
    return runRegion(op->getRegion(0), {});
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return runFor(loop, operands);
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return runWhile(loop, std::move(operands));
  if (auto call = dyn_cast<func::CallOp>(op))
    return runCall(call, operands);
  if (isa<memref::MemRefDialect>(op->getDialect()))
    return runMemoryOp(op, operands);
  return fold(op, operands);
}
