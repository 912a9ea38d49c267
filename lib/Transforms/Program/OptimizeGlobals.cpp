// Acts on variables that are never written, never read, or used by main alone.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "sysy/Analysis/Access.h"
#include "sysy/Analysis/Uses.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Program/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_OPTIMIZEGLOBALS
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Removes a view or an address that has no users but other views.
static void eraseIfUnused(Value address) {
  for (Operation *user : llvm::to_vector(address.getUsers()))
    if (isa<ViewLikeOpInterface>(user))
      eraseIfUnused(user->getResult(0));
  if (address.use_empty())
    address.getDefiningOp()->erase();
}

static bool eraseStores(Uses &uses) {
  size_t before = uses.users.size();
  llvm::erase_if(uses.users, [](Operation *user) {
    bool isStore = isa<memref::StoreOp>(user);
    if (isStore)
      user->erase();
    return isStore;
  });
  return uses.users.size() < before;
}

static void foldLoads(memref::GlobalOp global, Uses &uses) {
  llvm::erase_if(uses.users, [&](Operation *user) {
    Expander expander;
    std::optional<Access> load = Access::of(user, expander);
    if (!load || !load->base ||
        !load->base.getDefiningOp<memref::GetGlobalOp>())
      return false;
    TypedAttr value =
        getInitialElement(global, load->offset.getIfConstant().value_or(-1));
    if (!value)
      return false;
    IRRewriter(user).replaceOpWithNewOp<arith::ConstantOp>(user, value);
    return true;
  });
}

static void makeLocal(memref::GlobalOp global, SmallVector<Value> &addresses,
                      func::FuncOp main) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(global.getLoc(), &main.front());
  Value local = memref::AllocaOp::create(builder, global.getType());
  memref::StoreOp::create(
      builder, arith::ConstantOp::create(builder, getInitialElement(global, 0)),
      local);
  for (Value address : addresses)
    address.replaceAllUsesWith(local);
}

namespace {
struct OptimizeGlobals : sysy::impl::OptimizeGlobalsBase<OptimizeGlobals> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    auto main = getOperation().lookupSymbol<func::FuncOp>("main");
    getOperation().walk([&](func::CallOp call) {
      if (program.getCallee(call) == main)
        main = nullptr;
    });

    for (auto &[global, addresses] : collectGlobalAddresses(getOperation())) {
      Uses uses;
      for (Value address : addresses)
        uses.add(address, program);
      auto remark = [global = global](StringRef fact) mutable {
        remarkApplied(global, "optimize-globals",
                      "'" + global.getName() + "' " + fact);
      };
      if (!uses.isRead) {
        if (eraseStores(uses))
          remark("is never read");
      } else if (!uses.isWritten) {
        if (!global.getConstant())
          remark("is never written");
        global.setConstant(true);
        foldLoads(global, uses);
      } else if (main && global.getType().getRank() == 0 &&
                 getInitialElement(global, 0) &&
                 llvm::all_of(uses.users, [&](Operation *user) {
                   return main->isAncestor(user);
                 })) {
        remark("is used by main alone");
        makeLocal(global, addresses, main);
        uses.users.clear();
      }
      if (!uses.users.empty())
        continue;
      llvm::for_each(addresses, eraseIfUnused);
      global.erase();
    }

    SmallVector<memref::AllocaOp> arrays;
    getOperation().walk(
        [&](memref::AllocaOp array) { arrays.push_back(array); });
    for (memref::AllocaOp array : arrays) {
      Uses uses;
      uses.add(array, program);
      if (!uses.isRead)
        eraseStores(uses);
    }
  }
};
} // namespace
