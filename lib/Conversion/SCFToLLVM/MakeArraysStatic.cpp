// Turns large local arrays into globals.

#include "sysy/Analysis/Effects.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Support/Globals.h"
#include "sysy/Support/Tuning.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_MAKEARRAYSSTATIC
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static constexpr int64_t minElements = 1 << 16;
/// Code reaches its globals within 2 GiB.
static constexpr int64_t maxGlobalElements = 1 << 28;

namespace {
struct MakeArraysStatic : sysy::impl::MakeArraysStaticBase<MakeArraysStatic> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<memref::AllocaOp> arrays;
    module.walk([&](memref::AllocaOp array) {
      MemRefType type = array.getType();
      if (type.hasStaticShape() && type.getLayout().isIdentity() &&
          type.getElementType().isIntOrFloat() &&
          type.getNumElements() >= minElements)
        arrays.push_back(array);
    });
    if (arrays.empty() || Tuning::of(module).parallel)
      return;
    const auto &program = getAnalysis<ProgramAnalysis>();
    SymbolInserter symbols(module);
    int64_t total = 0;
    for (auto global : module.getOps<memref::GlobalOp>())
      total += global.getType().getNumElements();
    for (memref::AllocaOp array : arrays) {
      auto function = array->getParentOfType<func::FuncOp>();
      if (!function || program.isRecursive(function) ||
          (total += array.getType().getNumElements()) > maxGlobalElements)
        continue;
      OpBuilder builder(array);
      array.replaceAllUsesWith(getAddress(
          builder, array.getLoc(),
          createZeroGlobal(symbols, array.getLoc(),
                           function.getName() + ".local", array.getType())));
      array.erase();
    }
  }
};
} // namespace
