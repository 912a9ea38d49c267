// Changes the shape of global arrays whose layout nothing observes.

#include "Lanes.h"
#include "sysy/Analysis/Uses.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Tuning.h"
#include "sysy/Transforms/Loops/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_ARRAYLAYOUT
#include "sysy/Transforms/Loops/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t lineElements = 16;
/// Rows that are a multiple of this apart fall into few cache sets.
static constexpr int64_t conflictingElements = 256;
static constexpr int64_t manyRows = 64;

/// Whether inner loops walk the matrix by columns only.
static bool isWalkedByColumns(ArrayRef<Access> accesses) {
  bool byColumns = false;
  for (const Access &access : accesses) {
    scf::ForOp loop = getParentLoop(access.op);
    if (loop && access.subscripts.back().uses(loop.getInductionVar()))
      return false;
    byColumns |= loop && access.subscripts.front().uses(loop.getInductionVar());
  }
  return byColumns;
}

static void relayOut(memref::GlobalOp global, ArrayRef<Value> addresses) {
  MemRefType type = global.getType();
  Tuning tuning = Tuning::of(global);
  auto contents =
      dyn_cast_if_present<SplatElementsAttr>(global.getInitialValueAttr());
  if (type.getRank() < 2 || !contents ||
      (!tuning.ignoreCostModels &&
       type.getNumElements() * 4 <= tuning.l1CacheBytes))
    return;
  SmallVector<Access, 0> accesses;
  Expander expander;
  for (Value address : addresses)
    for (Operation *user : address.getUsers()) {
      std::optional<Access> access = Access::of(user, expander);
      if (Ranges ranges(user); !access || !access->isInBounds(ranges)) {
        if (type.getShape().back() % conflictingElements == 0)
          remarkMissed(user, "array-layout",
                       "'" + global.getName() +
                           "' is not padded: this may see it as flat");
        return;
      }
      accesses.push_back(*access);
    }

  SmallVector<int64_t> shape(type.getShape());
  bool transposes = type.getRank() == 2 && isWalkedByColumns(accesses);
  if (transposes) {
    std::swap(shape[0], shape[1]);
    for (const Access &access : accesses) {
      OperandRange indices = getAddressOperands(access.op).drop_front();
      access.op->setOperands(indices.getBeginOperandIndex(), 2,
                             SmallVector<Value>{indices[1], indices[0]});
    }
    remarkApplied(global, "array-layout",
                  "transposed '" + global.getName() + "'");
  }
  if (shape.back() % conflictingElements == 0 || tuning.ignoreCostModels) {
    shape.back() += lineElements;
    // So the next array starts in another cache set. One more row must be
    // cheap.
    if (shape.front() >= manyRows)
      shape.front() |= 1;
    remarkApplied(global, "array-layout",
                  "padded the rows of '" + global.getName() + "'");
  }
  auto newType = MemRefType::get(shape, type.getElementType());
  global.setType(newType);
  global.setInitialValueAttr(
      contents.resizeSplat(contents.getType().clone(shape)));
  for (Value address : addresses)
    address.setType(newType);
}

namespace {
struct ArrayLayout : sysy::impl::ArrayLayoutBase<ArrayLayout> {
  void runOnOperation() override {
    for (auto &[global, addresses] : collectGlobalAddresses(getOperation()))
      relayOut(global, addresses);
  }
};
} // namespace
