// Reads and writes the module's `sysy.tuning` attribute.

#include "sysy/Support/Tuning.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr StringLiteral attributeName = "sysy.tuning";

template <typename TuningT, typename Visitor>
static void forEachField(TuningT &tuning, Visitor visit) {
  visit("intRegisters", tuning.intRegisters);
  visit("floatRegisters", tuning.floatRegisters);
  visit("vectorBits", tuning.vectorBits);
  visit("l1CacheBytes", tuning.l1CacheBytes);
  visit("l2CacheBytes", tuning.l2CacheBytes);
  visit("is64Bit", tuning.is64Bit);
  visit("hasBitManip", tuning.hasBitManip);
  visit("outOfOrder", tuning.outOfOrder);
  visit("ignoreCostModels", tuning.ignoreCostModels);
  visit("parallel", tuning.parallel);
}

Tuning Tuning::of(Operation *op) {
  Tuning tuning;
  Operation *module = isa<ModuleOp>(op) ? op : op->getParentOfType<ModuleOp>();
  if (auto fields = module->getAttrOfType<DictionaryAttr>(attributeName))
    forEachField(tuning, [&](StringRef name, auto &field) {
      if (auto value = fields.getAs<IntegerAttr>(name))
        field = value.getValue().getLimitedValue();
    });
  return tuning;
}

void Tuning::attachTo(ModuleOp module) const {
  Builder builder(module);
  NamedAttrList fields;
  forEachField(*this, [&](StringRef name, auto field) {
    if constexpr (std::is_same_v<decltype(field), bool>)
      fields.append(name, builder.getBoolAttr(field));
    else
      fields.append(name, builder.getI64IntegerAttr(field));
  });
  module->setAttr(attributeName, builder.getDictionaryAttr(fields));
}
