// Follows addresses to their loads and stores.

#include "sysy/Analysis/Uses.h"

using namespace mlir;
using namespace mlir::sysy;

void Uses::add(Value address, const ProgramAnalysis &program) {
  for (Operation *user : address.getUsers()) {
    if (isa<ViewLikeOpInterface>(user)) {
      add(user->getResult(0), program);
      continue;
    }
    users.push_back(user);
    if (!isa<func::CallOp, memref::LoadOp, memref::StoreOp>(user)) {
      isRead = isWritten = true;
      continue;
    }
    Effects effects = program.getEffects(user);
    isRead |= program.mayAlias(getObject(address), effects.reads);
    isWritten |= program.mayAlias(getObject(address), effects.writes);
  }
}

GlobalAddresses sysy::collectGlobalAddresses(ModuleOp module) {
  GlobalAddresses addresses;
  DenseMap<StringRef, memref::GlobalOp> byName;
  for (auto global : module.getOps<memref::GlobalOp>())
    if (global.isPrivate() && !global.isExternal())
      addresses[byName[global.getName()] = global];
  module.walk([&](memref::GetGlobalOp address) {
    if (memref::GlobalOp global = byName.lookup(address.getName()))
      addresses[global].push_back(address);
  });
  return addresses;
}

TypedAttr sysy::getInitialElement(memref::GlobalOp global, int64_t offset) {
  auto contents =
      dyn_cast_if_present<DenseElementsAttr>(global.getInitialValueAttr());
  if (!contents || offset < 0 || offset >= contents.getNumElements())
    return nullptr;
  return cast<TypedAttr>(*(contents.value_begin<Attribute>() + offset));
}
