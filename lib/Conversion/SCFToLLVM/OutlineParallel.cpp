// Outlines parallel loops onto GOMP_parallel.

#include "mlir/Transforms/RegionUtils.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/Globals.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_OUTLINEPARALLEL
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t slotBytes = 8;
static constexpr int64_t threadStackBytes = int64_t{512} << 20;
/// More than any pthread_attr_t needs.
static constexpr int64_t attributeBytes = 128;

static std::optional<arith::AtomicRMWKind> getAtomicKind(Region &reduction) {
  Operation &op = reduction.front().front();
  if (!llvm::hasNItems(reduction.front(), 2))
    return std::nullopt;
  if (isa<arith::AddIOp>(op))
    return arith::AtomicRMWKind::addi;
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op))
    return isa<arith::MinSIOp>(op) ? arith::AtomicRMWKind::mins
                                   : arith::AtomicRMWKind::maxs;
  return std::nullopt;
}

static bool canOutline(scf::ParallelOp loop) {
  return loop.getNumLoops() == 1 && getConstant(loop.getStep().front()) == 1 &&
         llvm::all_of(loop.getBody()->getTerminator()->getRegions(),
                      getAtomicKind);
}

namespace {
/// The threads share a frame with one slot for each of: the next iteration,
/// the end, the reductions, and the values that the body uses.
class Outliner {
public:
  Outliner(ModuleOp module, const ProgramAnalysis &program);

  void outline(scf::ParallelOp loop);
  void enlargeStacks(func::FuncOp main);

private:
  func::FuncOp createBody(scf::ParallelOp loop, SmallVector<Value> &captured);
  func::FuncOp createWorker(func::FuncOp body, ArrayRef<Type> slots,
                            size_t firstCaptured);

  const ProgramAnalysis &program;
  SymbolInserter symbols;
  MemRefType bytes;
  func::FuncOp fork;
};
} // namespace

Outliner::Outliner(ModuleOp module, const ProgramAnalysis &program)
    : program(program), symbols(module) {
  Builder builder(module);
  bytes = MemRefType::get(ShapedType::kDynamic, builder.getI8Type());
  Type i32 = builder.getI32Type();
  fork =
      createFunction(symbols, module.getLoc(), "GOMP_parallel",
                     {builder.getFunctionType(bytes, {}), bytes, i32, i32}, {});
}

static Value createBytes(IntBuilder &builder, int64_t size, MemRefType asType) {
  Value array = memref::AllocaOp::create(
      builder, MemRefType::get(size, builder.getI8Type()),
      builder.getI64IntegerAttr(slotBytes));
  return memref::CastOp::create(builder, asType, array);
}

static Value getSlot(IntBuilder &builder, Value frame, size_t number,
                     Type type) {
  return memref::ViewOp::create(
      builder, MemRefType::get({}, type), frame,
      builder.constant(static_cast<int64_t>(number) * slotBytes,
                       builder.getIndexType()),
      ValueRange());
}

/// The function takes the iteration, the frame, and then `captured`.
func::FuncOp Outliner::createBody(scf::ParallelOp loop,
                                  SmallVector<Value> &captured) {
  Effects effects = program.getEffects(loop);
  Block *block = loop.getBody();
  auto start = OpBuilder::atBlockBegin(block);
  SetVector<Value> inputs;
  getUsedValuesDefinedAbove(loop.getRegion(), inputs);
  for (Value input : inputs) {
    if (!isSameEverywhere(input))
      captured.push_back(input);
    replaceAllUsesInRegionWith(
        input,
        isSameEverywhere(input)
            ? recreate(start, input)
            : block->addArgument(input.getType(), input.getLoc()),
        loop.getRegion());
  }
  Value frame = block->insertArgument(1, bytes, loop.getLoc());
  func::FuncOp body = createFunction(symbols, loop.getLoc(), "parallel.body",
                                     block->getArgumentTypes(), {});
  body.getBody().takeBody(loop.getRegion());
  for (auto [i, input] : llvm::enumerate(captured)) {
    auto isSameObject = [&, input = input](Value other) {
      return isa<MemRefType>(other.getType()) &&
             getObject(other) == getObject(input);
    };
    if (isa<MemRefType>(input.getType()) &&
        isa_and_present<Value>(getObject(input)) &&
        llvm::count_if(captured, isSameObject) == 1 &&
        program.isExclusive(getObject(input), effects))
      body.setArgAttr(i + 2, "llvm.noalias", start.getUnitAttr());
  }

  Operation *reduce = block->getTerminator();
  IntBuilder builder(reduce);
  for (auto [i, value, region] :
       llvm::enumerate(reduce->getOperands(), reduce->getRegions()))
    memref::AtomicRMWOp::create(
        builder, getAtomicKind(region).value_or(arith::AtomicRMWKind::addi),
        value, getSlot(builder, frame, i + 2, value.getType()), ValueRange());
  func::ReturnOp::create(builder);
  reduce->erase();
  return body;
}

func::FuncOp Outliner::createWorker(func::FuncOp body, ArrayRef<Type> slots,
                                    size_t firstCaptured) {
  func::FuncOp worker =
      createFunction(symbols, body.getLoc(), "parallel.worker", bytes, {});
  IntBuilder builder(body.getLoc(),
                     OpBuilder::atBlockEnd(worker.addEntryBlock()));
  Value frame = worker.getArgument(0);
  auto load = [&](size_t slot) -> Value {
    return memref::LoadOp::create(builder,
                                  getSlot(builder, frame, slot, slots[slot]));
  };
  Value end = load(1);
  SmallVector<Value> arguments = {nullptr, frame};
  for (size_t slot : llvm::seq(firstCaptured, slots.size()))
    arguments.push_back(load(slot));
  auto loop = scf::WhileOp::create(builder, end.getType(), ValueRange(),
                                   nullptr, nullptr);
  func::ReturnOp::create(builder);

  builder.setInsertionPointToEnd(loop.getBeforeBody());
  Value next = memref::AtomicRMWOp::create(
      builder, arith::AtomicRMWKind::addi, builder.constant(1, end.getType()),
      getSlot(builder, frame, 0, end.getType()), ValueRange());
  scf::ConditionOp::create(builder, builder.less(next, end), next);
  builder.setInsertionPointToEnd(loop.getAfterBody());
  arguments.front() = builder.toIndex(loop.getAfterArguments().front());
  func::CallOp::create(builder, body, arguments);
  scf::YieldOp::create(builder);
  return worker;
}

void Outliner::outline(scf::ParallelOp loop) {
  SmallVector<Value> captured;
  func::FuncOp body = createBody(loop, captured);
  IntBuilder builder(loop);
  SmallVector<Value> slots = {builder.toI64(loop.getLowerBound().front()),
                              builder.toI64(loop.getUpperBound().front())};
  llvm::append_range(slots, loop.getInitVals());
  size_t firstCaptured = slots.size();
  llvm::append_range(slots, captured);
  func::FuncOp worker = createWorker(
      body, SmallVector<Type>(ValueRange(slots).getTypes()), firstCaptured);

  Value frame = createBytes(
      builder, static_cast<int64_t>(slots.size()) * slotBytes, bytes);
  for (auto [number, value] : llvm::enumerate(slots))
    memref::StoreOp::create(builder, value,
                            getSlot(builder, frame, number, value.getType()));
  auto onThreads = [&](IntBuilder &arm) {
    Value address = func::ConstantOp::create(arm, worker.getFunctionType(),
                                             SymbolRefAttr::get(worker));
    Value byDefault = arm.constant(0);
    func::CallOp::create(arm, fork,
                         ValueRange{address, frame, byDefault, byDefault});
    return SmallVector<Value>();
  };
  buildIf(builder, builder.less(1, builder.sub(slots[1], slots[0])), onThreads,
          [&](IntBuilder &arm) {
            func::CallOp::create(arm, worker, frame);
            return SmallVector<Value>();
          });
  for (auto [i, result] : llvm::enumerate(loop.getResults()))
    result.replaceAllUsesWith(memref::LoadOp::create(
        builder, getSlot(builder, frame, i + 2, result.getType())));
  loop.erase();
}

/// libgomp's threads get the default stack, which is too small for SysY.
void Outliner::enlargeStacks(func::FuncOp main) {
  IntBuilder builder(&main.front().front());
  Value attributes = createBytes(builder, attributeBytes, bytes);
  auto call = [&](StringRef name, ValueRange arguments) {
    func::CallOp::create(builder,
                         createFunction(symbols, main.getLoc(), name,
                                        arguments.getTypes(),
                                        builder.getI32Type()),
                         arguments);
  };
  call("pthread_attr_init", attributes);
  call("pthread_attr_setstacksize",
       {attributes, builder.constant(threadStackBytes, builder.getI64Type())});
  call("pthread_setattr_default_np", attributes);
}

namespace {
struct OutlineParallel : sysy::impl::OutlineParallelBase<OutlineParallel> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!Tuning::of(module).parallel)
      return;
    SmallVector<scf::ParallelOp> loops;
    module.walk<WalkOrder::PreOrder>([&](scf::ParallelOp loop) {
      if (canOutline(loop))
        loops.push_back(loop);
      return WalkResult::skip();
    });
    if (loops.empty())
      return;
    Outliner outliner(module, getAnalysis<ProgramAnalysis>());
    for (scf::ParallelOp loop : loops)
      outliner.outline(loop);
    if (auto main = module.lookupSymbol<func::FuncOp>("main");
        main && !main.isExternal())
      outliner.enlargeStacks(main);
  }
};
} // namespace
