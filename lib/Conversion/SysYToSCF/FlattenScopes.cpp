// Merges each sysy.scope into the block that holds it.

#include "Statements.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_FLATTENSCOPES
#include "sysy/Conversion/SysYToSCF/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// Replaces `scope` with its statements, and returns the op that comes first
/// in its place.
static Operation *flatten(ScopeOp scope) {
  inlineStatementsBefore(scope.getBody().front(), scope->getNextNode());
  Operation *first = scope->getNextNode();
  scope.erase();
  return first;
}

// Outer scopes go first, so that each op moves once.
static void flattenScopesIn(Operation *parent) {
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      for (Operation *op = block.empty() ? nullptr : &block.front(); op;) {
        if (auto scope = dyn_cast<ScopeOp>(op)) {
          op = flatten(scope);
          continue;
        }
        flattenScopesIn(op);
        op = op->getNextNode();
      }
}

namespace {
struct FlattenScopes : sysy::impl::FlattenScopesBase<FlattenScopes> {
  void runOnOperation() override { flattenScopesIn(getOperation()); }
};
} // namespace
