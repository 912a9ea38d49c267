// Creates and recognises the mark of `while (1)`.

#include "sysy/Support/Endless.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

static constexpr StringLiteral intrinsic = "llvm.sideeffect";

void sysy::createEndlessMark(OpBuilder &builder, Location loc) {
  LLVM::CallIntrinsicOp::create(builder, loc, builder.getStringAttr(intrinsic),
                                ValueRange());
}

bool sysy::isEndlessMark(Operation *op) {
  auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
  return call && call.getIntrin() == intrinsic;
}
