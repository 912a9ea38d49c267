// Renames the program's private functions and globals.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PREFIXSYMBOLS
#include "sysy/Conversion/SCFToLLVM/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

namespace {
struct PrefixSymbols : sysy::impl::PrefixSymbolsBase<PrefixSymbols> {
  void runOnOperation() override {
    DenseMap<StringRef, StringAttr> newNames;
    for (auto symbol : getOperation().getOps<SymbolOpInterface>()) {
      if (!isa<func::FuncOp, memref::GlobalOp>(*symbol) ||
          !symbol.isPrivate() || symbol.isDeclaration())
        continue;
      auto name = StringAttr::get(&getContext(), "sy." + symbol.getName());
      newNames[symbol.getName()] = name;
      symbol.setName(name);
    }
    // SymbolTable::rename would walk the module once for each symbol.
    getOperation().walk([&](Operation *op) {
      if (!isa<func::CallOp, func::ConstantOp, memref::GetGlobalOp>(op))
        return;
      for (NamedAttribute attribute : op->getAttrs())
        if (auto use = dyn_cast<FlatSymbolRefAttr>(attribute.getValue()))
          if (StringAttr name = newNames.lookup(use.getValue()))
            op->setAttr(attribute.getName(), FlatSymbolRefAttr::get(name));
    });
  }
};
} // namespace
