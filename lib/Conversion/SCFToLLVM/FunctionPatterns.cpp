// Lowers functions, calls and returns.

#include "sysy/Support/FunctionPatterns.h"
#include "Patterns.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::sysy;

static LogicalResult lowerFunction(func::FuncOp op, func::FuncOp::Adaptor,
                                   ConversionPatternRewriter &rewriter,
                                   const TypeConverter &types) {
  SmallVector<Type> inputs;
  SmallVector<Type> results;
  if (failed(types.convertTypes(op.getArgumentTypes(), inputs)) ||
      failed(types.convertTypes(op.getResultTypes(), results)) ||
      results.size() > 1)
    return failure();
  Type result = results.empty() ? rewriter.getType<LLVM::LLVMVoidType>()
                                : results.front();
  bool isInternal = op.isPrivate() && !op.isExternal();
  auto function = LLVM::LLVMFuncOp::create(
      rewriter, op.getLoc(), op.getName(),
      LLVM::LLVMFunctionType::get(result, inputs),
      isInternal ? LLVM::Linkage::Internal : LLVM::Linkage::External);
  function.setArgAttrsAttr(op.getArgAttrsAttr());
  function.setNoInline(op.getNoInline());
  rewriter.inlineRegionBefore(op.getBody(), function.getBody(), function.end());
  if (!function.isExternal() &&
      failed(rewriter.convertRegionTypes(&function.getBody(), types)))
    return failure();
  rewriter.eraseOp(op);
  return success();
}

static LogicalResult lowerReturn(func::ReturnOp op,
                                 func::ReturnOp::Adaptor adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &) {
  rewriter.replaceOpWithNewOp<LLVM::ReturnOp>(op, adaptor.getOperands());
  return success();
}

static LogicalResult lowerAddress(func::ConstantOp op,
                                  func::ConstantOp::Adaptor,
                                  ConversionPatternRewriter &rewriter,
                                  const TypeConverter &types) {
  rewriter.replaceOpWithNewOp<LLVM::AddressOfOp>(
      op, types.convertType(op.getType()), op.getValue());
  return success();
}

namespace {
using Variadics = DenseMap<StringAttr, LLVM::LLVMFuncOp>;

struct CallLowering : OpConversionPattern<func::CallOp> {
  CallLowering(const TypeConverter &types, MLIRContext *context,
               Variadics variadics)
      : OpConversionPattern(types, context), variadics(std::move(variadics)) {}

  LogicalResult
  matchAndRewrite(func::CallOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> results;
    if (failed(
            getTypeConverter()->convertTypes(op.getResultTypes(), results)) ||
        results.size() > 1)
      return failure();
    if (LLVM::LLVMFuncOp callee =
            variadics.lookup(op.getCalleeAttr().getAttr()))
      rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, callee,
                                                adaptor.getOperands());
    else
      rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, results, op.getCalleeAttr(),
                                                adaptor.getOperands());
    return success();
  }

  Variadics variadics;
};
} // namespace

/// Returns the variadic function that each marked declaration stood for.
static Variadics replaceVariadicDeclarations(ModuleOp module) {
  Variadics variadics;
  DenseMap<StringAttr, LLVM::LLVMFuncOp> byName;
  for (auto declaration :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>())) {
    auto name = declaration->getAttrOfType<StringAttr>("sysy.variadic");
    if (!name)
      continue;
    OpBuilder builder(declaration);
    LLVM::LLVMFuncOp &function = byName[name];
    if (!function)
      function = LLVM::LLVMFuncOp::create(
          builder, declaration.getLoc(), name,
          LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                      builder.getType<LLVM::LLVMPointerType>(),
                                      /*isVarArg=*/true));
    variadics[declaration.getNameAttr()] = function;
    declaration.erase();
  }
  return variadics;
}

void sysy::populateFunctionPatterns(RewritePatternSet &patterns,
                                    const TypeConverter &types,
                                    ModuleOp module) {
  addPatterns(patterns, types, lowerFunction, lowerReturn, lowerAddress);
  patterns.add<CallLowering>(types, patterns.getContext(),
                             replaceVariadicDeclarations(module));
}
