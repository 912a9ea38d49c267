// Conversion patterns written as plain functions.

#ifndef SYSY_SUPPORT_FUNCTIONPATTERNS_H
#define SYSY_SUPPORT_FUNCTIONPATTERNS_H

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::sysy {

/// It goes before upstream's pattern for the same op.
template <typename OpT>
class FunctionPattern : public OpConversionPattern<OpT> {
public:
  using Body = LogicalResult (*)(OpT, typename OpT::Adaptor,
                                 ConversionPatternRewriter &,
                                 const TypeConverter &);

  FunctionPattern(const TypeConverter &types, MLIRContext *context, Body body)
      : OpConversionPattern<OpT>(types, context, /*benefit=*/2), body(body) {}

  LogicalResult
  matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    return body(op, adaptor, rewriter, *this->getTypeConverter());
  }

private:
  Body body;
};

template <typename... OpTs>
void addPatterns(RewritePatternSet &patterns, const TypeConverter &types,
                 LogicalResult (*...bodies)(OpTs, typename OpTs::Adaptor,
                                            ConversionPatternRewriter &,
                                            const TypeConverter &)) {
  (patterns.add<FunctionPattern<OpTs>>(types, patterns.getContext(), bodies),
   ...);
}

/// Keeping the means to roll back makes a conversion quadratic.
inline ConversionConfig withoutRollback() {
  ConversionConfig config;
  config.allowPatternRollback = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return config;
}

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_FUNCTIONPATTERNS_H
