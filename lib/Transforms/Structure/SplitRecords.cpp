// Replaces the views of a local record with separate variables.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "sysy/Support/ByteRanges.h"
#include "sysy/Transforms/Structure/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_SPLITRECORDS
#include "sysy/Transforms/Structure/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct Members {
  /// Fails if `bytes` is used in any way but through constant views.
  LogicalResult collect(Value bytes, int64_t offset);

  SmallVector<memref::ViewOp> views;
  SmallVector<ByteRange> ranges;
  /// The casts and views that lead to `views`, users first.
  SmallVector<Operation *> steps;
};
} // namespace

/// An array of `char` and a record are both bytes, but only one has views.
static bool hasViews(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    return isa<memref::ViewOp>(user) ||
           (isa<memref::CastOp>(user) && hasViews(user->getResult(0)));
  });
}

LogicalResult Members::collect(Value bytes, int64_t offset) {
  for (Operation *user : bytes.getUsers()) {
    auto view = dyn_cast<memref::ViewOp>(user);
    std::optional<int64_t> shift =
        view ? getConstantIntValue(view.getByteShift()) : 0;
    if (!isa<memref::ViewOp, memref::CastOp>(user) || !shift)
      return failure();
    if (view && !hasViews(view)) {
      MemRefType type = view.getType();
      if (!type.hasStaticShape() || !type.getElementType().isIntOrFloat())
        return failure();
      views.push_back(view);
      ranges.push_back(
          {offset + *shift,
           type.getNumElements() * type.getElementTypeBitWidth() / 8, type});
      continue;
    }
    if (failed(collect(user->getResult(0), offset + *shift)))
      return failure();
    steps.push_back(user);
  }
  return success();
}

static void split(memref::AllocaOp record) {
  Members members;
  if (!record.getType().getElementType().isInteger(8) ||
      failed(members.collect(record, 0)) || !areSeparable(members.ranges))
    return;
  OpBuilder builder(record);
  DenseMap<int64_t, Value> variables;
  for (auto [view, range] : llvm::zip(members.views, members.ranges)) {
    Value &variable = variables[range.offset];
    if (!variable)
      variable = memref::AllocaOp::create(
          builder, record.getLoc(), view.getType(), record.getAlignmentAttr());
    view.replaceAllUsesWith(variable);
    view.erase();
  }
  for (Operation *step : members.steps)
    step->erase();
  record.erase();
}

namespace {
struct SplitRecords : sysy::impl::SplitRecordsBase<SplitRecords> {
  void runOnOperation() override {
    SmallVector<memref::AllocaOp> records;
    getOperation().walk([&](memref::AllocaOp op) { records.push_back(op); });
    llvm::for_each(records, split);
  }
};
} // namespace
