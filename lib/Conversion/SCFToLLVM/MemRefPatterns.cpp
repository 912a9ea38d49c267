// Lowers memref ops, with each memref as a pointer to its first element.

#include "Patterns.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "sysy/Support/FunctionPatterns.h"

using namespace mlir;
using namespace mlir::sysy;

/// A local array up to this size starts as zeros, which LLVM can keep in
/// registers.
static constexpr int64_t maxZeroedBytes = 64;
/// Arrays of this size and more start on a cache line.
static constexpr int64_t minAlignedBytes = 1024;
static constexpr int64_t cacheLineBytes = 64;

static Type getPointerType(Builder &builder) {
  return builder.getType<LLVM::LLVMPointerType>();
}

static int64_t getBytes(MemRefType type, const TypeConverter &types) {
  Type element = types.convertType(type.getElementType());
  return type.getNumElements() *
         static_cast<int64_t>(DataLayout().getTypeSize(element));
}

static Value createIndex(OpBuilder &builder, Location loc,
                         const TypeConverter &types, int64_t value) {
  return LLVM::ConstantOp::create(
      builder, loc, types.convertType(builder.getIndexType()), value);
}

/// Only the sum of the subscripts' steps is known to stay in the array.
static Value
getElementAddress(OpBuilder &builder, Location loc, const TypeConverter &types,
                  MemRefType type, Value base, ValueRange indices,
                  LLVM::GEPNoWrapFlags flags = LLVM::GEPNoWrapFlags::inbounds) {
  Value offset;
  for (auto [index, stride] :
       llvm::zip(indices, type.getStridesAndOffset().first)) {
    Value step = index;
    if (stride != 1)
      step = LLVM::MulOp::create(builder, loc, index,
                                 createIndex(builder, loc, types, stride));
    offset = offset ? LLVM::AddOp::create(builder, loc, offset, step) : step;
  }
  if (!offset)
    return base;
  return LLVM::GEPOp::create(builder, loc, base.getType(),
                             types.convertType(type.getElementType()), base,
                             offset, flags);
}

static LogicalResult lowerLoad(memref::LoadOp op,
                               memref::LoadOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &types) {
  Value address =
      getElementAddress(rewriter, op.getLoc(), types, op.getMemRefType(),
                        adaptor.getMemref(), adaptor.getIndices());
  rewriter.replaceOpWithNewOp<LLVM::LoadOp>(op, types.convertType(op.getType()),
                                            address);
  return success();
}

static LogicalResult lowerStore(memref::StoreOp op,
                                memref::StoreOp::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter,
                                const TypeConverter &types) {
  Value address =
      getElementAddress(rewriter, op.getLoc(), types, op.getMemRefType(),
                        adaptor.getMemref(), adaptor.getIndices());
  rewriter.replaceOpWithNewOp<LLVM::StoreOp>(op, adaptor.getValue(), address);
  return success();
}

/// The first lane of a vector may be off, and outside the array.
template <typename OpT>
static Value getVectorAddress(OpT op, typename OpT::Adaptor adaptor,
                              OpBuilder &builder, const TypeConverter &types,
                              ValueRange indices) {
  return getElementAddress(
      builder, op.getLoc(), types, cast<MemRefType>(op.getBase().getType()),
      adaptor.getBase(), indices, LLVM::GEPNoWrapFlags::none);
}

static unsigned getElementAlignment(VectorType type) {
  return llvm::divideCeil(
      type.getElementType().isIndex() ? 32 : type.getElementTypeBitWidth(), 8);
}

static LogicalResult lowerVectorLoad(vector::LoadOp op,
                                     vector::LoadOp::Adaptor adaptor,
                                     ConversionPatternRewriter &rewriter,
                                     const TypeConverter &types) {
  rewriter.replaceOpWithNewOp<LLVM::LoadOp>(
      op, types.convertType(op.getType()),
      getVectorAddress(op, adaptor, rewriter, types, adaptor.getIndices()),
      getElementAlignment(op.getVectorType()));
  return success();
}

static LogicalResult lowerVectorStore(vector::StoreOp op,
                                      vector::StoreOp::Adaptor adaptor,
                                      ConversionPatternRewriter &rewriter,
                                      const TypeConverter &types) {
  rewriter.replaceOpWithNewOp<LLVM::StoreOp>(
      op, adaptor.getValueToStore(),
      getVectorAddress(op, adaptor, rewriter, types, adaptor.getIndices()),
      getElementAlignment(op.getVectorType()));
  return success();
}

static LogicalResult lowerMaskedLoad(vector::MaskedLoadOp op,
                                     vector::MaskedLoadOp::Adaptor adaptor,
                                     ConversionPatternRewriter &rewriter,
                                     const TypeConverter &types) {
  rewriter.replaceOpWithNewOp<LLVM::MaskedLoadOp>(
      op, types.convertType(op.getType()),
      getVectorAddress(op, adaptor, rewriter, types, adaptor.getIndices()),
      adaptor.getMask(), adaptor.getPassThru(),
      getElementAlignment(op.getVectorType()));
  return success();
}

static LogicalResult lowerMaskedStore(vector::MaskedStoreOp op,
                                      vector::MaskedStoreOp::Adaptor adaptor,
                                      ConversionPatternRewriter &rewriter,
                                      const TypeConverter &types) {
  rewriter.replaceOpWithNewOp<LLVM::MaskedStoreOp>(
      op, adaptor.getValueToStore(),
      getVectorAddress(op, adaptor, rewriter, types, adaptor.getIndices()),
      adaptor.getMask(), getElementAlignment(op.getVectorType()));
  return success();
}

static LogicalResult lowerGather(vector::GatherOp op,
                                 vector::GatherOp::Adaptor adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &types) {
  auto type = cast<VectorType>(types.convertType(op.getType()));
  Value addresses = LLVM::GEPOp::create(
      rewriter, op.getLoc(),
      VectorType::get(type.getShape(), getPointerType(rewriter)),
      type.getElementType(),
      getVectorAddress(op, adaptor, rewriter, types, adaptor.getOffsets()),
      adaptor.getIndices());
  rewriter.replaceOpWithNewOp<LLVM::masked_gather>(
      op, type, addresses, adaptor.getMask(), adaptor.getPassThru(),
      rewriter.getI32IntegerAttr(
          static_cast<int32_t>(getElementAlignment(type))));
  return success();
}

static LogicalResult lowerAtomic(memref::AtomicRMWOp op,
                                 memref::AtomicRMWOp::Adaptor adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &types) {
  using Kind = arith::AtomicRMWKind;
  if (!llvm::is_contained({Kind::addi, Kind::mins, Kind::maxs}, op.getKind()))
    return failure();
  auto kind = op.getKind() == Kind::addi   ? LLVM::AtomicBinOp::add
              : op.getKind() == Kind::mins ? LLVM::AtomicBinOp::min
                                           : LLVM::AtomicBinOp::max;
  Value address =
      getElementAddress(rewriter, op.getLoc(), types, op.getMemRefType(),
                        adaptor.getMemref(), adaptor.getIndices());
  rewriter.replaceOpWithNewOp<LLVM::AtomicRMWOp>(
      op, kind, address, adaptor.getValue(), LLVM::AtomicOrdering::acq_rel);
  return success();
}

// A row may lie outside the array while its element is inside.
static LogicalResult lowerSubView(memref::SubViewOp op,
                                  memref::SubViewOp::Adaptor adaptor,
                                  ConversionPatternRewriter &rewriter,
                                  const TypeConverter &types) {
  SmallVector<Value> offsets;
  auto dynamic = adaptor.getOffsets().begin();
  for (int64_t offset : op.getStaticOffsets())
    offsets.push_back(ShapedType::isDynamic(offset)
                          ? *dynamic++
                          : createIndex(rewriter, op.getLoc(), types, offset));
  rewriter.replaceOp(op,
                     getElementAddress(rewriter, op.getLoc(), types,
                                       op.getSourceType(), adaptor.getSource(),
                                       offsets, LLVM::GEPNoWrapFlags::none));
  return success();
}

static LogicalResult lowerView(memref::ViewOp op,
                               memref::ViewOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &) {
  rewriter.replaceOpWithNewOp<LLVM::GEPOp>(
      op, getPointerType(rewriter), rewriter.getI8Type(), adaptor.getSource(),
      adaptor.getByteShift());
  return success();
}

template <typename OpT>
static LogicalResult keepAddress(OpT op, typename OpT::Adaptor adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &) {
  rewriter.replaceOp(op, adaptor.getOperands().front());
  return success();
}

static LogicalResult lowerCopy(memref::CopyOp op,
                               memref::CopyOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &types) {
  auto isContiguous = [](Value memref) {
    auto type = dyn_cast<MemRefType>(memref.getType());
    return type && type.hasStaticShape() &&
           type.areTrailingDimsContiguous(type.getRank());
  };
  if (!llvm::all_of(op->getOperands(), isContiguous))
    return failure();
  Value size =
      createIndex(rewriter, op.getLoc(), types,
                  getBytes(cast<MemRefType>(op.getSource().getType()), types));
  rewriter.replaceOpWithNewOp<LLVM::MemcpyOp>(
      op, adaptor.getTarget(), adaptor.getSource(), size, /*isVolatile=*/false);
  return success();
}

/// Reading fresh memory gives `undef`, and a branch on that is undefined. An
/// empty assembly statement that may write the array makes its values unknown.
static void giveArbitraryValues(ImplicitLocOpBuilder builder, Value array,
                                int64_t bytes) {
  if (bytes <= maxZeroedBytes) {
    LLVM::MemsetOp::create(
        builder, array,
        LLVM::ConstantOp::create(builder, builder.getI8Type(), 0),
        LLVM::ConstantOp::create(builder, builder.getI32Type(), bytes),
        /*isVolatile=*/false);
    return;
  }
  LLVM::InlineAsmOp::create(
      builder, TypeRange(), array, "", "r", /*has_side_effects=*/false,
      /*is_align_stack=*/false, LLVM::tailcallkind::TailCallKind::None, nullptr,
      nullptr);
}

static LogicalResult lowerAlloca(memref::AllocaOp op, memref::AllocaOp::Adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &types) {
  MemRefType type = op.getType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity())
    return failure();
  Value count =
      createIndex(rewriter, op.getLoc(), types, type.getNumElements());
  Value array =
      LLVM::AllocaOp::create(rewriter, op.getLoc(), getPointerType(rewriter),
                             types.convertType(type.getElementType()), count,
                             op.getAlignment().value_or(0));
  giveArbitraryValues({op.getLoc(), rewriter}, array, getBytes(type, types));
  rewriter.replaceOp(op, array);
  return success();
}

static LogicalResult lowerGlobal(memref::GlobalOp op, memref::GlobalOp::Adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &types) {
  MemRefType type = op.getType();
  Type storage = types.convertType(type.getElementType());
  auto contents =
      dyn_cast_if_present<DenseElementsAttr>(op.getInitialValueAttr());
  if (!contents && !op.isExternal() && !op.isUninitialized())
    return failure();
  bool isZero = !contents || llvm::all_of(contents.getRawData(),
                                          [](char byte) { return byte == 0; });
  Attribute value;
  if (type.getRank() > 0)
    storage = LLVM::LLVMArrayType::get(storage, type.getNumElements());
  if (!isZero && type.getRank() > 0)
    value = contents.reshape(contents.getType().clone(type.getNumElements()));
  else if (!isZero)
    value = contents.getSplatValue<Attribute>();

  bool isInternal = op.isPrivate() && !op.isExternal();
  int64_t bytes = getBytes(type, types);
  // A constant would take its full size in the file, even if it is zero.
  bool isConstant = op.getConstant() && !(isZero && bytes >= minAlignedBytes);
  auto global = LLVM::GlobalOp::create(
      rewriter, op.getLoc(), storage, isConstant,
      isInternal ? LLVM::Linkage::Internal : LLVM::Linkage::External,
      op.getName(), value,
      op.getAlignment().value_or(bytes >= minAlignedBytes ? cacheLineBytes
                                                          : 0));
  if (isZero && !op.isExternal()) {
    rewriter.createBlock(&global.getInitializerRegion());
    LLVM::ReturnOp::create(
        rewriter, op.getLoc(),
        LLVM::ZeroOp::create(rewriter, op.getLoc(), storage));
  }
  rewriter.eraseOp(op);
  return success();
}

static LogicalResult lowerGetGlobal(memref::GetGlobalOp op,
                                    memref::GetGlobalOp::Adaptor,
                                    ConversionPatternRewriter &rewriter,
                                    const TypeConverter &) {
  rewriter.replaceOpWithNewOp<LLVM::AddressOfOp>(op, getPointerType(rewriter),
                                                 op.getName());
  return success();
}

void sysy::populateMemRefPatterns(RewritePatternSet &patterns,
                                  const TypeConverter &types) {
  addPatterns(patterns, types, lowerLoad, lowerStore, lowerSubView, lowerView,
              lowerCopy, lowerAlloca, lowerGlobal, lowerGetGlobal, lowerAtomic,
              lowerVectorLoad, lowerVectorStore, lowerMaskedLoad,
              lowerMaskedStore, lowerGather, keepAddress<memref::CastOp>,
              keepAddress<memref::CollapseShapeOp>,
              keepAddress<memref::ExpandShapeOp>);
}
