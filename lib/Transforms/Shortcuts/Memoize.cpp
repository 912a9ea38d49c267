// Puts a table of results in front of the recursive part of a function.

#include "sysy/Analysis/Recursion.h"
#include "sysy/Support/Globals.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_MEMOIZE
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t tableEntries = int64_t{1} << 20;
/// Near the table's size over the golden ratio, so that rows of neighbouring
/// arguments spread evenly, while each row stays together in memory.
static constexpr int64_t rowDistance = 648055;
static constexpr int64_t floatScrambler = 0x61C88647;

// A miss costs one credit and a hit earns some. Without any, the table is off.
static constexpr int32_t firstCredit = 4096;
static constexpr int32_t creditPerHit = 8;
static constexpr int32_t maxCredit = 1 << 16;

static bool isKey(Type type) {
  return type.isF32() ||
         (type.isInteger() && type.getIntOrFloatBitWidth() <= 32);
}

static StringRef findObstacle(func::FuncOp function,
                              const ProgramAnalysis &program) {
  if (function.getNumResults() != 1 ||
      !program.getEffects(function).onlyReads())
    return "it has effects";
  if (!program.areAllCallsKnown(function))
    return "it may be called from elsewhere";
  if (!isKey(function.getResultTypes().front()))
    return "its result is too wide";
  for (func::CallOp call : collectSelfCalls(function))
    for (auto [parameter, argument] :
         llvm::zip(function.getArguments(), call.getOperands()))
      if (parameter != argument && !isKey(parameter.getType()))
        return "it passes different arrays to itself";
  return "";
}

/// The innermost block that holds all self calls and yields the function's
/// result. Base cases then need no table.
static Block *findRecursivePart(func::FuncOp function,
                                ArrayRef<func::CallOp> calls) {
  if (!function.getBody().hasOneBlock()) {
    Region body;
    body.takeBody(function.getBody());
    auto builder = OpBuilder::atBlockEnd(function.addEntryBlock());
    for (auto [old, parameter] :
         llvm::zip(body.getArguments(), function.getArguments()))
      old.replaceAllUsesWith(parameter);
    body.front().eraseArguments(0, body.getNumArguments());
    func::ReturnOp::create(
        builder, function.getLoc(),
        wrapBody(builder, function.getLoc(), body, function.getResultTypes())
            .getResults());
  }
  for (Block *block = &function.front();;) {
    auto choice =
        block->getTerminator()->getOperand(0).getDefiningOp<scf::IfOp>();
    if (!choice || choice.getNumResults() != 1)
      return block;
    Region *arm = llvm::find_if(choice->getRegions(), [&](Region &region) {
      return llvm::all_of(calls, [&](Operation *call) {
        return region.isAncestor(call->getParentRegion());
      });
    });
    if (arm == choice->getRegions().end())
      return block;
    block = &arm->front();
  }
}

/// The op in front of which the entries must be given up for the sake of
/// `call`: the outermost one around it that leaves its inputs alone. Null if it
/// has no inputs but its keys.
static Operation *findRenewal(func::CallOp call,
                              const ProgramAnalysis &program) {
  if (!llvm::all_of(call.getOperandTypes(), isKey))
    return call;
  Effects::Objects reads = program.getEffects(call).reads;
  if (reads.empty())
    return nullptr;
  Operation *place = call;
  while (
      !isa<func::FuncOp>(place->getParentOp()) &&
      !program.mayAlias(reads, program.getEffects(place->getParentOp()).writes))
    place = place->getParentOp();
  return place;
}

namespace {
/// Each entry is a generation, a result and the keys, all as i32.
class MemoTable {
public:
  MemoTable(func::FuncOp function, SymbolInserter &symbols);

  void addLookup();
  void startGenerationBefore(Operation *op);

private:
  Value load(IntBuilder &builder, memref::GlobalOp global,
             ValueRange indices = {});
  void store(IntBuilder &builder, Value value, memref::GlobalOp global,
             ValueRange indices = {});
  SmallVector<Value> lookUpOrRun(IntBuilder &builder, Value left, Block &part);

  func::FuncOp function;
  func::FuncOp plain;
  SmallVector<Value> keys;
  memref::GlobalOp table;
  memref::GlobalOp generation;
  memref::GlobalOp credit;
};
} // namespace

MemoTable::MemoTable(func::FuncOp function, SymbolInserter &symbols)
    : function(function), plain(function.clone()) {
  SmallVector<func::CallOp> plainCalls = collectSelfCalls(plain);
  plain.setName((function.getName() + ".plain").str());
  symbols.insert(plain);
  for (func::CallOp call : plainCalls)
    call.setCallee(plain.getName());

  Builder builder(function);
  Location loc = function.getLoc();
  auto createCounter = [&](StringRef suffix, int32_t start) {
    return createGlobal(
        symbols, loc, function.getName() + suffix,
        DenseElementsAttr::get(RankedTensorType::get({}, builder.getI32Type()),
                               start),
        /*isConstant=*/false);
  };
  generation = createCounter(".generation", 1);
  credit = createCounter(".credit", firstCredit);
  auto width = static_cast<int64_t>(llvm::PowerOf2Ceil(
      llvm::count_if(function.getArgumentTypes(), isKey) + 2));
  table = createZeroGlobal(
      symbols, loc, function.getName() + ".results",
      MemRefType::get({tableEntries, width}, builder.getI32Type()));
}

Value MemoTable::load(IntBuilder &builder, memref::GlobalOp global,
                      ValueRange indices) {
  return memref::LoadOp::create(
      builder, getAddress(builder, builder.getLoc(), global), indices);
}

void MemoTable::store(IntBuilder &builder, Value value, memref::GlobalOp global,
                      ValueRange indices) {
  memref::StoreOp::create(
      builder, value, getAddress(builder, builder.getLoc(), global), indices);
}

static Value reinterpret(IntBuilder &builder, Value value, Type type) {
  if (value.getType().isF32() != type.isF32())
    return arith::BitcastOp::create(builder, type, value);
  return builder.convert(value, type);
}

/// `part` has been taken out of the function, and is put back for a miss.
SmallVector<Value> MemoTable::lookUpOrRun(IntBuilder &builder, Value left,
                                          Block &part) {
  Value hash = builder.constant(0);
  for (Value parameter : function.getArguments()) {
    if (!isKey(parameter.getType()))
      continue;
    Value key = keys.emplace_back(
        reinterpret(builder, parameter, builder.getI32Type()));
    if (parameter.getType().isF32())
      key = builder.shiftRightUnsigned(builder.mul(key, floatScrambler), 12);
    hash = builder.add(builder.mul(hash, rowDistance), key);
  }
  Value entry = builder.toIndex(builder.bitAnd(hash, tableEntries - 1));
  keys.insert(keys.begin(), load(builder, generation));
  auto at = [&](IntBuilder &inner, size_t field) {
    return SmallVector<Value>{entry, inner.constant(static_cast<int64_t>(field),
                                                    inner.getIndexType())};
  };
  Value isHit = builder.boolean(true);
  for (auto [field, key] : llvm::enumerate(keys))
    isHit = builder.bitAnd(
        builder.equal(load(builder, table, at(builder, field)), key), isHit);

  auto onHit = [&](IntBuilder &inner) {
    store(inner, inner.min(inner.add(left, creditPerHit), maxCredit), credit);
    return SmallVector<Value>{
        reinterpret(inner, load(inner, table, at(inner, keys.size())),
                    function.getResultTypes().front())};
  };
  auto onMiss = [&](IntBuilder &inner) {
    store(inner, inner.sub(left, 1), credit);
    Value result = part.back().getOperand(0);
    part.back().erase();
    Block *block = inner.getInsertionBlock();
    block->getOperations().splice(block->end(), part.getOperations());
    for (auto [field, key] : llvm::enumerate(keys))
      store(inner, key, table, at(inner, field));
    store(inner, reinterpret(inner, result, inner.getI32Type()), table,
          at(inner, keys.size()));
    return SmallVector<Value>{result};
  };
  return buildIf(builder, isHit, onHit, onMiss).getResults();
}

void MemoTable::addLookup() {
  Block *block = findRecursivePart(function, collectSelfCalls(function));
  Block part;
  part.getOperations().splice(part.end(), block->getOperations());
  IntBuilder builder(function.getLoc(), OpBuilder::atBlockEnd(block));
  Operation *end = builder.clone(part.back());
  builder.setInsertionPoint(end);
  Value left = load(builder, credit);
  end->setOperands(
      buildIf(
          builder, builder.less(0, left),
          [&](IntBuilder &inner) { return lookUpOrRun(inner, left, part); },
          [&](IntBuilder &inner) {
            return SmallVector<Value>(
                func::CallOp::create(inner, plain, function.getArguments())
                    .getResults());
          })
          .getResults());
}

/// Once the generations run out, the table is off for good.
void MemoTable::startGenerationBefore(Operation *op) {
  IntBuilder builder(op);
  Value next = builder.add(load(builder, generation), 1);
  store(builder, next, generation);
  store(builder,
        builder.select(builder.less(0, next), load(builder, credit), 0),
        credit);
}

namespace {
struct Memoize : sysy::impl::MemoizeBase<Memoize> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    SmallVector<func::FuncOp> chosen;
    for (func::FuncOp function : program.getFunctions()) {
      if (!program.isRecursive(function) || !isTreeRecursive(function))
        continue;
      if (StringRef obstacle = findObstacle(function, program);
          !obstacle.empty())
        remarkMissed(function, "memoize",
                     "'" + function.getName() +
                         "' is not memoised: " + obstacle);
      else
        chosen.push_back(function);
    }
    if (chosen.empty())
      return;

    // Where each function's entries grow old is found before any gains effects.
    DenseMap<Operation *, SetVector<Operation *>> renewals;
    getOperation().walk([&](func::CallOp call) {
      func::FuncOp callee = program.getCallee(call);
      if (llvm::is_contained(chosen, callee) && !callee->isAncestor(call))
        if (Operation *place = findRenewal(call, program))
          renewals[callee].insert(place);
    });
    SymbolInserter symbols(getOperation());
    for (func::FuncOp function : chosen) {
      remarkApplied(function, "memoize",
                    "memoised '" + function.getName() + "'");
      MemoTable table(function, symbols);
      table.addLookup();
      for (Operation *place : renewals[function])
        table.startGenerationBefore(place);
    }
  }
};
} // namespace
