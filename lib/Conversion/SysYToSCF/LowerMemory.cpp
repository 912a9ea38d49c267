// Lowers variables, views and accesses to memref.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Transforms/DialectConversion.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Dialect/SysYOps.h"
#include "sysy/Support/FunctionPatterns.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERMEMORY
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// A global's value is spelt out if it has at most this many elements, or this
/// many for each one that the initialiser names.
static constexpr int64_t maxDenseElements = 4096;
static constexpr int64_t maxDenseGrowth = 8;

/// Accesses name the variable itself, and not its cast to the view type.
static Value skipCast(Value view) {
  auto cast = view.getDefiningOp<memref::CastOp>();
  return cast ? cast.getSource() : view;
}

static void replaceWithView(Operation *op, Value memref,
                            ConversionPatternRewriter &rewriter) {
  MemRefType type = cast<RefType>(op->getResult(0).getType()).getViewType();
  if (memref.getType() != type)
    memref = memref::CastOp::create(rewriter, op->getLoc(), type, memref);
  rewriter.replaceOp(op, memref);
}

static SmallVector<Value> toIndices(OpBuilder &builder, Location loc,
                                    ValueRange subscripts) {
  return llvm::map_to_vector(subscripts, [&](Value subscript) {
    return builder.createOrFold<arith::IndexCastOp>(loc, builder.getIndexType(),
                                                    subscript);
  });
}

static IntegerAttr getAlignment(RefType type) {
  RecordType record = type.getRecord();
  return record ? Builder(type.getContext())
                      .getI64IntegerAttr(record.getAlignment())
                : nullptr;
}

/// Replaces `op` with a view of `bytes` from `offset` on.
static void replaceWithPart(Operation *op, Value bytes, Value offset,
                            ConversionPatternRewriter &rewriter) {
  MemRefType type = cast<RefType>(op->getResult(0).getType()).getObjectType();
  replaceWithView(op,
                  memref::ViewOp::create(rewriter, op->getLoc(), type,
                                         skipCast(bytes), offset, ValueRange()),
                  rewriter);
}

static ElementsAttr getInitialValue(GlobalOp op) {
  MemRefType ref = op.getType().getObjectType();
  auto type = RankedTensorType::get(ref.getShape(), ref.getElementType());
  Builder builder(op);
  Attribute zero = builder.getZeroAttr(ref.getElementType());
  SparseAttr given = op.getInitializerAttr();
  if (type.getNumElements() == 0)
    return DenseElementsAttr::get(type, ArrayRef<Attribute>());
  if (!given || given.getPositions().empty())
    return DenseElementsAttr::get(type, zero);

  int64_t count = given.getValues().size();
  if (type.getNumElements() <=
      std::max(maxDenseElements, count * maxDenseGrowth)) {
    SmallVector<Attribute> values(type.getNumElements(), zero);
    for (auto [position, value] : llvm::zip(
             given.getPositions(), given.getValues().getValues<Attribute>()))
      values[position] = value;
    return DenseElementsAttr::get(type, values);
  }

  SmallVector<int64_t> strides = computeStrides(type.getShape());
  SmallVector<int64_t> indices;
  for (int64_t position : given.getPositions())
    indices.append(delinearize(position, strides));
  auto indicesType =
      RankedTensorType::get({count, type.getRank()}, builder.getI64Type());
  return SparseElementsAttr::get(
      type, DenseIntElementsAttr::get(indicesType, indices), given.getValues());
}

static LogicalResult lowerGlobal(GlobalOp op, GlobalOp::Adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &) {
  rewriter.replaceOpWithNewOp<memref::GlobalOp>(
      op, op.getSymName(), rewriter.getStringAttr("private"),
      op.getType().getObjectType(), getInitialValue(op), op.getConstant(),
      getAlignment(op.getType()));
  return success();
}

static LogicalResult lowerAddressOf(AddressOfOp op, AddressOfOp::Adaptor,
                                    ConversionPatternRewriter &rewriter,
                                    const TypeConverter &) {
  replaceWithView(op,
                  memref::GetGlobalOp::create(rewriter, op.getLoc(),
                                              op.getType().getObjectType(),
                                              op.getGlobalAttr()),
                  rewriter);
  return success();
}

static LogicalResult lowerVar(VarOp op, VarOp::Adaptor,
                              ConversionPatternRewriter &rewriter,
                              const TypeConverter &) {
  RefType type = op.getType();
  Location loc = NameLoc::get(op.getNameAttr(), op.getLoc());
  Value object = memref::AllocaOp::create(rewriter, loc, type.getObjectType(),
                                          getAlignment(type));
  if (type.getRank() == 0 && !type.getRecord()) {
    Value zero = arith::ConstantOp::create(
        rewriter, op.getLoc(), rewriter.getZeroAttr(type.getElementType()));
    memref::StoreOp::create(rewriter, op.getLoc(), zero, object);
  }
  replaceWithView(op, object, rewriter);
  return success();
}

static LogicalResult lowerLoad(LoadOp op, LoadOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &) {
  rewriter.replaceOpWithNewOp<memref::LoadOp>(
      op, skipCast(adaptor.getRef()),
      toIndices(rewriter, op.getLoc(), adaptor.getIndices()));
  return success();
}

static LogicalResult lowerStore(StoreOp op, StoreOp::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter,
                                const TypeConverter &) {
  rewriter.replaceOpWithNewOp<memref::StoreOp>(
      op, adaptor.getValue(), skipCast(adaptor.getRef()),
      toIndices(rewriter, op.getLoc(), adaptor.getIndices()));
  return success();
}

static LogicalResult lowerMember(MemberOp op, MemberOp::Adaptor adaptor,
                                 ConversionPatternRewriter &rewriter,
                                 const TypeConverter &) {
  MemberAttr member =
      op.getRef().getType().getRecord().getMember(op.getNameAttr());
  replaceWithPart(
      op, adaptor.getRef(),
      arith::ConstantIndexOp::create(rewriter, op.getLoc(), member.getOffset()),
      rewriter);
  return success();
}

static LogicalResult lowerView(ViewOp op, ViewOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &) {
  replaceWithPart(op, adaptor.getRef(),
                  arith::ConstantIndexOp::create(rewriter, op.getLoc(),
                                                 op.getOffsetAttr().getInt()),
                  rewriter);
  return success();
}

static Value getByteOffset(ImplicitLocOpBuilder builder, RefType type,
                           ValueRange subscripts) {
  Value offset = arith::ConstantIndexOp::create(builder, 0);
  for (auto [i, index] :
       llvm::enumerate(toIndices(builder, builder.getLoc(), subscripts))) {
    Value stride = arith::ConstantIndexOp::create(
        builder, type.dropFront(i + 1).getBytes());
    offset = builder.createOrFold<arith::AddIOp>(
        builder.createOrFold<arith::MulIOp>(index, stride), offset);
  }
  return offset;
}

static LogicalResult lowerSubarray(SubarrayOp op, SubarrayOp::Adaptor adaptor,
                                   ConversionPatternRewriter &rewriter,
                                   const TypeConverter &) {
  if (RefType type = op.getRef().getType(); type.getRecord()) {
    replaceWithPart(
        op, adaptor.getRef(),
        getByteOffset({op.getLoc(), rewriter}, type, adaptor.getIndices()),
        rewriter);
    return success();
  }
  // Offsets stay values even if constant: the verifier would refuse one that
  // leaves its row, which the language allows.
  SmallVector<OpFoldResult> offsets;
  for (Value subscript : adaptor.getIndices())
    offsets.push_back(arith::IndexCastOp::create(rewriter, op.getLoc(),
                                                 rewriter.getIndexType(),
                                                 subscript)
                          .getResult());
  OpFoldResult one = rewriter.getIndexAttr(1);
  SmallVector<OpFoldResult> sizes(offsets.size(), one);
  for (int64_t extent : op.getType().getShape()) {
    offsets.push_back(rewriter.getIndexAttr(0));
    sizes.push_back(rewriter.getIndexAttr(extent));
  }
  rewriter.replaceOpWithNewOp<memref::SubViewOp>(
      op, op.getType().getViewType(), skipCast(adaptor.getRef()), offsets,
      sizes, SmallVector<OpFoldResult>(sizes.size(), one));
  return success();
}

static LogicalResult lowerDecay(DecayOp op, DecayOp::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter,
                                const TypeConverter &) {
  Value view = skipCast(adaptor.getRef());
  auto rank = static_cast<int64_t>(op.getRef().getType().getRank());
  if (op.getType().getRank() == 1 && rank > 1 && !op.getType().getRecord()) {
    ReassociationIndices all = llvm::to_vector<2>(llvm::seq(rank));
    view = memref::CollapseShapeOp::create(rewriter, op.getLoc(), view,
                                           ArrayRef<ReassociationIndices>{all});
  }
  replaceWithView(op, view, rewriter);
  return success();
}

/// An earlier pass that needed a memref has left a cast to it.
static LogicalResult lowerCast(UnrealizedConversionCastOp op,
                               UnrealizedConversionCastOp::Adaptor adaptor,
                               ConversionPatternRewriter &rewriter,
                               const TypeConverter &) {
  rewriter.replaceOp(op, adaptor.getInputs());
  return success();
}

namespace {
struct LowerMemory : sysy::impl::LowerMemoryBase<LowerMemory> {
  void runOnOperation() override {
    TypeConverter types;
    types.addConversion([](Type type) { return type; });
    types.addConversion([](RefType type) { return type.getViewType(); });

    RewritePatternSet patterns(&getContext());
    addPatterns(patterns, types, lowerGlobal, lowerAddressOf, lowerVar,
                lowerLoad, lowerStore, lowerMember, lowerView, lowerSubarray,
                lowerDecay, lowerCast);
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                   types);
    populateCallOpTypeConversionPattern(patterns, types);

    DenseSet<Operation *> castsToMemRef;
    getOperation().walk([&](UnrealizedConversionCastOp op) {
      if (!types.isLegal(op.getInputs().getTypes()))
        castsToMemRef.insert(op);
    });
    ConversionTarget target(getContext());
    target.addIllegalDialect<SysYDialect>();
    target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
      return types.isSignatureLegal(op.getFunctionType());
    });
    target.addDynamicallyLegalOp<func::CallOp>(
        [&](func::CallOp op) { return types.isLegal(op); });
    target.addDynamicallyLegalOp<UnrealizedConversionCastOp>(
        [&](Operation *op) { return !castsToMemRef.contains(op); });
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });

    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns), withoutRollback())))
      return signalPassFailure();
    getOperation().walk([](memref::CastOp op) {
      if (op->use_empty())
        op.erase();
    });
  }
};
} // namespace
