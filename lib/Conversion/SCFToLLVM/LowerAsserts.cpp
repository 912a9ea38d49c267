// Lowers cf.assert to calls of write and exit.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/Globals.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERASSERTS
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int standardError = 2;
/// What a shell reports after abort().
static constexpr int failureStatus = 134;

/// Creates the function that takes a message and its length, and stops.
static func::FuncOp createFailure(SymbolInserter &symbols, Location loc) {
  ImplicitLocOpBuilder builder(loc, loc.getContext());
  Type i32 = builder.getI32Type();
  Type size = builder.getIndexType();
  Type text = MemRefType::get(ShapedType::kDynamic, builder.getI8Type());
  func::FuncOp write =
      createFunction(symbols, loc, "write", {i32, text, size}, size);
  func::FuncOp exit = createFunction(symbols, loc, "exit", i32, {});
  func::FuncOp fail =
      createFunction(symbols, loc, "check.fail", {text, size}, {});
  fail.setNoInline(true);

  builder.setInsertionPointToStart(fail.addEntryBlock());
  Value file = arith::ConstantIntOp::create(builder, i32, standardError);
  func::CallOp::create(
      builder, write,
      ValueRange{file, fail.getArgument(0), fail.getArgument(1)});
  Value status = arith::ConstantIntOp::create(builder, i32, failureStatus);
  func::CallOp::create(builder, exit, status);
  func::ReturnOp::create(builder);
  return fail;
}

namespace {
struct LowerAsserts : sysy::impl::LowerAssertsBase<LowerAsserts> {
  void runOnOperation() override {
    SymbolInserter symbols(getOperation());
    func::FuncOp fail;
    getOperation().walk([&](cf::AssertOp op) {
      Location loc = op.getLoc();
      if (!fail)
        fail = createFailure(symbols, loc);
      ImplicitLocOpBuilder builder(loc, op);
      auto choice =
          scf::IfOp::create(builder, op.getArg(), /*withElseRegion=*/true);
      builder.setInsertionPointToStart(choice.elseBlock());
      Value text =
          getText(builder, loc,
                  createString(symbols, loc, "check.message", op.getMsg()));
      Value size = arith::ConstantIndexOp::create(
          builder, static_cast<int64_t>(op.getMsg().size()));
      func::CallOp::create(builder, fail, ValueRange{text, size});
      op.erase();
    });
  }
};
} // namespace
