// Lowers sysy.putf to calls of one declaration per list of argument types.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Dialect/SysYOps.h"
#include "sysy/Support/Globals.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERPUTF
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct LowerPutf : sysy::impl::LowerPutfBase<LowerPutf> {
  void runOnOperation() override {
    SymbolInserter symbols(getOperation());
    DenseMap<StringAttr, memref::GlobalOp> formats;
    DenseMap<FunctionType, func::FuncOp> declarations;
    getOperation().walk([&](PutfOp op) {
      Location loc = op.getLoc();
      ImplicitLocOpBuilder builder(loc, op);
      memref::GlobalOp &format = formats[op.getFormatAttr()];
      if (!format)
        format = createString(symbols, loc, "putf.format", op.getFormat());
      SmallVector<Value> arguments = {getText(builder, loc, format)};
      for (Value argument : op.getArguments()) {
        if (argument.getType().isF32())
          argument =
              arith::ExtFOp::create(builder, builder.getF64Type(), argument);
        arguments.push_back(argument);
      }

      SmallVector<Type> types(ValueRange(arguments).getTypes());
      func::FuncOp &putf = declarations[builder.getFunctionType(types, {})];
      if (!putf) {
        putf = createFunction(symbols, loc, "putf.call", types, {});
        putf->setAttr("sysy.variadic", builder.getStringAttr("putf"));
      }
      func::CallOp::create(builder, putf, arguments);
      op.erase();
    });
  }
};
} // namespace
