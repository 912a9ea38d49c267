// Lowers copies and initialisers of records to accesses of scalars.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Dialect/SysYOps.h"
#include "sysy/Support/ByteRanges.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_LOWERRECORDS
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Up to this size, separate stores beat a loop.
static constexpr int64_t maxSeparateBytes = 96;

/// Appends the scalars and the arrays of scalars in an object of `type`.
static void collectParts(RefType type, int64_t offset,
                         SmallVectorImpl<ByteRange> &parts) {
  RecordType record = type.getRecord();
  if (type.getBytes() == 0)
    return;
  if (!record) {
    parts.push_back({offset, type.getBytes(), type});
    return;
  }
  for (int64_t i : llvm::seq(type.getNumElements()))
    for (MemberAttr member : record.getMembers())
      collectParts(cast<RefType>(member.getType()),
                   offset + i * record.getSize() + member.getOffset(), parts);
}

/// Unions of unions have exponentially many parts, so this looks no deeper
/// than the first overlap.
static bool hasSeparableMembers(RefType type, DenseSet<Type> &checked) {
  RecordType record = type.getRecord();
  if (!record || !checked.insert(record).second)
    return true;
  SmallVector<ByteRange> ranges;
  for (MemberAttr member : record.getMembers()) {
    auto part = cast<RefType>(member.getType());
    if (!hasSeparableMembers(part, checked) ||
        (part.getRecord() && !ranges.empty() &&
         ranges.back().offset == member.getOffset()))
      return false;
    ranges.push_back({member.getOffset(), part.getBytes(), part});
  }
  return areSeparable(ranges);
}

static bool isWrittenByMember(RefType type) {
  DenseSet<Type> checked;
  return type.getBytes() <= maxSeparateBytes &&
         hasSeparableMembers(type, checked);
}

using ScalarMaker = function_ref<Value(const ByteRange &part, int64_t offset,
                                       ValueRange indices)>;

/// Stores what `make` returns in each scalar of `target`.
static void writeByMember(ImplicitLocOpBuilder &builder,
                          TypedValue<RefType> target, ScalarMaker make) {
  SmallVector<ByteRange> parts;
  collectParts(target.getType(), 0, parts);
  for (const ByteRange &part : parts) {
    auto type = cast<RefType>(part.type);
    Value view = ViewOp::create(builder, type, target, part.offset);
    for (int64_t i : llvm::seq(type.getNumElements())) {
      SmallVector<Value> indices;
      if (type.getRank() > 0)
        for (int64_t index : delinearize(i, computeStrides(type.getShape())))
          indices.push_back(arith::ConstantIntOp::create(builder, index, 32));
      Value value =
          make(part, part.offset + i * type.getElementBytes(), indices);
      StoreOp::create(builder, value, view, indices);
    }
  }
}

static void lowerCopy(CopyOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  RefType type = op.getTarget().getType();
  if (isWrittenByMember(type))
    return writeByMember(
        builder, op.getTarget(),
        [&](const ByteRange &part, int64_t, ValueRange indices) {
          Value view =
              ViewOp::create(builder, part.type, op.getSource(), part.offset);
          return LoadOp::create(builder, view, indices);
        });

  int64_t unitBytes = type.getRecord().getAlignment() >= 4 ? 4 : 1;
  auto units = RefType::get(type.getBytes() / unitBytes,
                            builder.getIntegerType(unitBytes * 8));
  Value source = ViewOp::create(builder, units, op.getSource(), 0);
  Value target = ViewOp::create(builder, units, op.getTarget(), 0);
  auto constant = [&](int64_t value) {
    return arith::ConstantIntOp::create(builder, value, 32);
  };
  auto loop = scf::ForOp::create(builder, constant(0),
                                 constant(units.getNumElements()), constant(1));
  builder.setInsertionPointToStart(loop.getBody());
  Value unit = LoadOp::create(builder, source, loop.getInductionVar());
  StoreOp::create(builder, unit, target, loop.getInductionVar());
}

static void lowerInit(InitOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  RefType type = op.getRef().getType();
  SparseAttr constants = op.getConstants();
  if (!isWrittenByMember(type)) {
    Value bytes = ViewOp::create(
        builder, RefType::get(type.getBytes(), builder.getI8Type()),
        op.getRef(), 0);
    InitOp::create(builder, bytes, constants, ArrayRef<int64_t>(),
                   ValueRange());
    return;
  }

  APInt image = APInt::getZero(maxSeparateBytes * 8);
  for (auto [position, byte] : llvm::zip(
           constants.getPositions(), constants.getValues().getValues<APInt>()))
    image.insertBits(byte, position * 8);
  writeByMember(
      builder, op.getRef(),
      [&](const ByteRange &part, int64_t offset, ValueRange) {
        Type scalar = cast<RefType>(part.type).getElementType();
        APInt bits =
            image.extractBits(scalar.getIntOrFloatBitWidth(), offset * 8);
        if (auto real = dyn_cast<FloatType>(scalar))
          return arith::ConstantOp::create(
              builder, builder.getFloatAttr(
                           real, APFloat(real.getFloatSemantics(), bits)));
        return arith::ConstantOp::create(builder,
                                         builder.getIntegerAttr(scalar, bits));
      });
}

namespace {
struct LowerRecords : sysy::impl::LowerRecordsBase<LowerRecords> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (auto copy = dyn_cast<CopyOp>(op))
        lowerCopy(copy);
      else if (auto init = dyn_cast<InitOp>(op);
               init && init.getRef().getType().getRecord())
        lowerInit(init);
      else
        return;
      op->erase();
    });
  }
};
} // namespace
