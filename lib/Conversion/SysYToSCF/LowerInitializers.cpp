// Lowers sysy.init to stores, loops and constant tables.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Dialect/SysYOps.h"
#include "sysy/Support/Symbols.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERINITIALIZERS
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Up to this many elements, separate stores beat a loop.
static constexpr int64_t maxSeparateStores = 32;
/// A table may hold this many elements, zeros included, for each constant.
static constexpr int64_t maxTableGrowth = 4;

namespace {
class InitLowering {
public:
  InitLowering(InitOp op, SymbolInserter &symbols)
      : op(op), type(op.getRef().getType()), constants(op.getConstants()),
        symbols(symbols), builder(op.getLoc(), op) {}

  void run();

private:
  bool isReadOnlyTable();
  void storeEveryElement();
  void fillWithLoops();
  void storeConstants();

  Value createTable(const Twine &name, RefType tableType, SparseAttr contents);
  Value createList(DenseElementsAttr values);
  Value constant(Attribute value);
  Value subscript(int64_t value);
  void storeAt(int64_t position, Value value);
  /// Runs `body` for each i from `begin` up to `end`.
  void forEach(int64_t begin, int64_t end, function_ref<void(Value)> body);

  InitOp op;
  RefType type;
  SparseAttr constants;
  SymbolInserter &symbols;
  ImplicitLocOpBuilder builder;
};
} // namespace

Value InitLowering::constant(Attribute value) {
  return arith::ConstantOp::create(builder, cast<TypedAttr>(value));
}

Value InitLowering::subscript(int64_t value) {
  return arith::ConstantIntOp::create(builder, value, 32);
}

void InitLowering::storeAt(int64_t position, Value value) {
  SmallVector<Value> indices;
  if (type.getRank() > 0)
    for (int64_t index : delinearize(position, computeStrides(type.getShape())))
      indices.push_back(subscript(index));
  StoreOp::create(builder, value, op.getRef(), indices);
}

void InitLowering::forEach(int64_t begin, int64_t end,
                           function_ref<void(Value)> body) {
  if (begin >= end)
    return;
  auto loop = scf::ForOp::create(builder, subscript(begin), subscript(end),
                                 subscript(1));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  body(loop.getInductionVar());
}

Value InitLowering::createTable(const Twine &name, RefType tableType,
                                SparseAttr contents) {
  OpBuilder detached(op.getContext());
  auto global = GlobalOp::create(detached, op.getLoc(), name.str(), tableType,
                                 contents, /*constant=*/true);
  symbols.insert(global);
  return AddressOfOp::create(builder, tableType, global.getSymName());
}

Value InitLowering::createList(DenseElementsAttr values) {
  auto positions = llvm::to_vector(llvm::seq<int64_t>(values.size()));
  return createTable("init.table",
                     RefType::get(values.size(), values.getElementType()),
                     SparseAttr::get(op.getContext(), positions, values));
}

static bool isOnlyRead(Value ref, Operation *except = nullptr) {
  return llvm::all_of(ref.getUsers(), [&](Operation *user) {
    return user == except || isa<LoadOp>(user) ||
           (isa<SubarrayOp>(user) && isOnlyRead(user->getResult(0)));
  });
}

// A read before the initialiser gives an arbitrary value, so any will do.
bool InitLowering::isReadOnlyTable() {
  return op.getRef().getDefiningOp<VarOp>() && type.getRank() > 0 &&
         op.getValues().empty() && isOnlyRead(op.getRef(), op);
}

void InitLowering::storeEveryElement() {
  SmallVector<Value> elements(type.getNumElements());
  for (auto [position, value] :
       llvm::zip(constants.getPositions(),
                 constants.getValues().getValues<Attribute>()))
    elements[position] = constant(value);
  for (auto [position, value] : llvm::zip(op.getPositions(), op.getValues()))
    elements[position] = value;
  Value zero = constant(builder.getZeroAttr(type.getElementType()));
  for (auto [position, value] : llvm::enumerate(elements))
    storeAt(static_cast<int64_t>(position), value ? value : zero);
}

void InitLowering::fillWithLoops() {
  Value flat = op.getRef();
  if (type.getRank() > 1)
    flat = DecayOp::create(
        builder, RefType::get(ShapedType::kDynamic, type.getElementType()),
        flat);
  ArrayRef<int64_t> positions = constants.getPositions();
  auto count = static_cast<int64_t>(positions.size());
  bool isLong = count > maxSeparateStores;
  bool isDense = isLong && positions.back() < count * maxTableGrowth;

  int64_t copied = isDense ? positions.back() + 1 : 0;
  if (isDense) {
    Value table = createTable(
        "init.table", RefType::get(copied, type.getElementType()), constants);
    forEach(0, copied, [&](Value i) {
      StoreOp::create(builder, LoadOp::create(builder, table, i), flat, i);
    });
  }
  Value zero = constant(builder.getZeroAttr(type.getElementType()));
  forEach(copied, type.getNumElements(),
          [&](Value i) { StoreOp::create(builder, zero, flat, i); });

  if (!isLong) {
    storeConstants();
  } else if (!isDense) {
    Value places =
        createList(builder.getI32TensorAttr(SmallVector<int32_t>(positions)));
    Value values = createList(constants.getValues());
    forEach(0, count, [&](Value i) {
      Value place = LoadOp::create(builder, places, i);
      StoreOp::create(builder, LoadOp::create(builder, values, i), flat, place);
    });
  }
  for (auto [position, value] : llvm::zip(op.getPositions(), op.getValues()))
    storeAt(position, value);
}

void InitLowering::storeConstants() {
  for (auto [position, value] :
       llvm::zip(constants.getPositions(),
                 constants.getValues().getValues<Attribute>()))
    storeAt(position, constant(value));
}

void InitLowering::run() {
  if (isReadOnlyTable()) {
    auto variable = op.getRef().getDefiningOp<VarOp>();
    builder.setInsertionPoint(variable);
    variable.replaceAllUsesWith(
        createTable(variable.getName() + ".table", type, constants));
    variable.erase();
  } else if (type.getNumElements() <= maxSeparateStores) {
    storeEveryElement();
  } else {
    fillWithLoops();
  }
  op.erase();
}

namespace {
struct LowerInitializers
    : sysy::impl::LowerInitializersBase<LowerInitializers> {
  void runOnOperation() override {
    SymbolInserter symbols(getOperation());
    getOperation().walk([&](InitOp op) { InitLowering(op, symbols).run(); });
  }
};
} // namespace
