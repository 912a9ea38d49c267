// Moves the values of sparse globals into tables that main copies.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/Globals.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERSPARSEGLOBALS
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static void fillAtStart(memref::GlobalOp global, SparseElementsAttr contents,
                        SymbolInserter &symbols,
                        ImplicitLocOpBuilder &builder) {
  Location loc = global.getLoc();
  global.setInitialValueAttr(builder.getZeroAttr(contents.getType()));
  global.setConstant(false);
  auto createTable = [&](StringRef suffix, DenseElementsAttr table) {
    return getAddress(builder, loc,
                      createGlobal(symbols, loc, global.getName() + suffix,
                                   table, /*isConstant=*/true));
  };
  Value values = createTable(".values", contents.getValues());
  int64_t count = contents.getValues().size();
  int64_t rank = global.getType().getRank();
  Value places = createTable(
      ".places", contents.getIndices().reshape(RankedTensorType::get(
                     {count, rank}, builder.getI64Type())));

  auto index = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto loop = scf::ForOp::create(builder, index(0), index(count), index(1));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  Value i = loop.getInductionVar();
  SmallVector<Value> indices;
  for (int64_t dimension : llvm::seq(rank))
    indices.push_back(arith::IndexCastOp::create(
        builder, builder.getIndexType(),
        memref::LoadOp::create(builder, places,
                               ValueRange{i, index(dimension)})));
  Value value = memref::LoadOp::create(builder, values, i);
  memref::StoreOp::create(builder, value, getAddress(builder, loc, global),
                          indices);
}

namespace {
struct LowerSparseGlobals
    : sysy::impl::LowerSparseGlobalsBase<LowerSparseGlobals> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto sparse = llvm::filter_to_vector(
        module.getOps<memref::GlobalOp>(), [](memref::GlobalOp op) {
          return isa_and_present<SparseElementsAttr>(op.getInitialValueAttr());
        });
    auto main = module.lookupSymbol<func::FuncOp>("main");
    if (sparse.empty() || !main)
      return;

    // The old main may call itself, and must not fill the globals again.
    SymbolInserter symbols(module);
    func::FuncOp body =
        createFunction(symbols, main.getLoc(), "main.body",
                       main.getArgumentTypes(), main.getResultTypes());
    (void)SymbolTable::replaceAllSymbolUses(main, body.getNameAttr(), module);
    body.getBody().takeBody(main.getBody());
    auto builder =
        ImplicitLocOpBuilder::atBlockEnd(main.getLoc(), main.addEntryBlock());
    for (memref::GlobalOp global : sparse)
      fillAtStart(global,
                  cast<SparseElementsAttr>(global.getInitialValueAttr()),
                  symbols, builder);
    func::ReturnOp::create(
        builder,
        func::CallOp::create(builder, body, main.getArguments()).getResults());
  }
};
} // namespace
