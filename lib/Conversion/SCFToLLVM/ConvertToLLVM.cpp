// Converts a module without structured control flow to the LLVM dialect.

#include "Patterns.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/FunctionPatterns.h"
#include "sysy/Support/Tuning.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_CONVERTTOLLVM
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static bool hasConstantStrides(MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return succeeded(type.getStridesAndOffset(strides, offset)) &&
         ShapedType::isStaticShape(strides);
}

namespace {
struct ConvertToLLVM : sysy::impl::ConvertToLLVMBase<ConvertToLLVM> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    MLIRContext *context = &getContext();
    LowerToLLVMOptions options(context);
    options.overrideIndexBitwidth(Tuning::of(module).is64Bit ? 64 : 32);
    LLVMTypeConverter types(context, options);
    types.addConversion([&](MemRefType type) -> Type {
      return hasConstantStrides(type) ? LLVM::LLVMPointerType::get(context)
                                      : Type();
    });

    RewritePatternSet patterns(context);
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    arith::populateArithToLLVMConversionPatterns(types, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
    populateMathToLLVMConversionPatterns(types, patterns);
    ub::populateUBToLLVMConversionPatterns(types, patterns);
    if (context->getLoadedDialect("vector"))
      populateVectorToLLVMConversionPatterns(types, patterns);
    populateMemRefPatterns(patterns, types);
    populateFunctionPatterns(patterns, types, module);

    LLVMConversionTarget target(*context);
    target.addLegalOp<ModuleOp>();
    if (failed(applyFullConversion(module, target, std::move(patterns),
                                   withoutRollback())))
      return signalPassFailure();
    SmallVector<UnrealizedConversionCastOp> casts;
    module.walk([&](UnrealizedConversionCastOp op) { casts.push_back(op); });
    reconcileUnrealizedCasts(casts);
  }
};
} // namespace
