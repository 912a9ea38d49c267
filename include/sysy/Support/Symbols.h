// Adding compiler-made symbols to a module.

#ifndef SYSY_SUPPORT_SYMBOLS_H
#define SYSY_SUPPORT_SYMBOLS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::sysy {

/// Unlike SymbolTable::insert, takes constant time when thousands of symbols
/// ask for the same name.
class SymbolInserter {
public:
  explicit SymbolInserter(ModuleOp module) : table(module) {}

  /// Puts the detached `symbol` at the start of the module, and numbers its
  /// name if that is taken.
  void insert(Operation *symbol) {
    StringRef wanted = SymbolTable::getSymbolName(symbol);
    std::string name = wanted.str();
    while (table.lookup(name))
      name = (wanted + "." + Twine(++renamed)).str();
    SymbolTable::setSymbolName(symbol, name);
    table.insert(symbol, table.getOp()->getRegion(0).front().begin());
  }

private:
  SymbolTable table;
  unsigned renamed = 0;
};

} // namespace mlir::sysy

#endif // SYSY_SUPPORT_SYMBOLS_H
