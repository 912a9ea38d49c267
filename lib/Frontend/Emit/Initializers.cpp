// Splits a fully braced initialiser into constants and stores that must run.

#include "Emitter.h"

using namespace mlir;
using namespace mlir::sysy;

/// Positions count elements, or bytes if the object holds records.
struct Emitter::SplitInitializer {
  void add(const ast::Initializer &initializer, const ast::Type &type,
           int64_t offset, const ast::Member *member);

  bool countsBytes = false;
  /// Those that are not zero, in memory order.
  SmallVector<std::pair<int64_t, ast::Constant>> constants;
  SmallVector<std::pair<int64_t, const ast::Expr *>> runTime;
};

void Emitter::SplitInitializer::add(const ast::Initializer &initializer,
                                    const ast::Type &type, int64_t offset,
                                    const ast::Member *member) {
  const ast::Expr *expr = initializer.value;
  if (!expr) {
    for (auto [index, part] : initializer.parts) {
      member = type.isRecord() ? &type.members[index] : nullptr;
      add(*part, *type.getPart(index),
          offset + (member ? member->offset : index * type.element->size),
          member);
    }
    return;
  }
  if (!expr->value) {
    runTime.emplace_back(offset / type.size, expr);
    return;
  }
  uint32_t bits = expr->value->getBits();
  if (!countsBytes) {
    if (bits != 0)
      constants.emplace_back(offset / type.size, *expr->value);
    return;
  }
  if (member && member->bitWidth > 0)
    bits = (bits & llvm::maskTrailingOnes<uint32_t>(member->bitWidth))
           << member->bitOffset;
  for (; bits != 0; bits >>= 8, ++offset) {
    uint32_t byte = bits & 0xFF;
    // Neighbouring bit-fields can share a byte.
    if (byte != 0 && !constants.empty() && constants.back().first == offset)
      byte |= constants.pop_back_val().second.getBits();
    if (byte != 0)
      constants.emplace_back(offset, ast::Constant::ofInt(byte));
  }
}

Emitter::SplitInitializer Emitter::split(const ast::Initializer &initializer,
                                         const ast::Type &type) {
  SplitInitializer parts;
  parts.countsBytes = type.getLeaf()->isRecord();
  parts.add(initializer, type, 0, nullptr);
  return parts;
}

SparseAttr Emitter::getConstants(const ast::Initializer &initializer,
                                 const ast::Type &type) {
  SplitInitializer parts = split(initializer, type);
  const ast::Type &element =
      parts.countsBytes ? program.types.charType : *type.getLeaf();
  SmallVector<int64_t> positions;
  SmallVector<Attribute> values;
  for (auto [position, value] : parts.constants) {
    positions.push_back(position);
    values.push_back(getAttribute(value, element));
  }
  return SparseAttr::get(getValueType(element), positions, values);
}

void Emitter::emitZeroFill(const ast::Type &type, const Place &place) {
  InitOp::create(builder, getRef(place), getConstants({}, type),
                 ArrayRef<int64_t>(), ValueRange());
}

static bool hasRunTimeParts(const ast::Initializer &initializer) {
  if (initializer.value)
    return !initializer.value->value;
  return llvm::any_of(initializer.parts,
                      [](auto part) { return hasRunTimeParts(*part.second); });
}

/// `overridesValue` says that a whole record was just copied here, over the
/// constants and the zeros.
void Emitter::storeRunTimeParts(const ast::Initializer &initializer,
                                const ast::Type &type, const Place &place,
                                bool overridesValue) {
  if (initializer.value)
    store(emitSource(*initializer.value), place, type);
  else if (overridesValue && initializer.isBraced)
    emitZeroFill(type, place);
  overridesValue |= initializer.value != nullptr;
  for (auto [index, part] : initializer.parts) {
    if (!overridesValue && !hasRunTimeParts(*part))
      continue;
    Place inner = place;
    if (type.isRecord())
      inner = selectMember(place, type.members[index]);
    else
      inner.indices.push_back(constant(index, builder.getI32Type()));
    storeRunTimeParts(*part, *type.getPart(index), inner, overridesValue);
  }
}

void Emitter::emitInitializer(const ast::Initializer &initializer,
                              const ast::Type &type, const Place &place,
                              bool readsItself) {
  Location loc = builder.getLoc();
  if (initializer.value) {
    Value value = emitSource(*initializer.value);
    builder.setLoc(loc);
    return store(value, place, type);
  }

  bool storesLater = readsItself || type.getLeaf()->isRecord();
  SmallVector<int64_t> positions;
  SmallVector<Value> values;
  if (!storesLater)
    for (auto [position, expr] : split(initializer, type).runTime) {
      positions.push_back(position);
      values.push_back(emitValue(*expr));
    }
  InitOp::create(builder, loc, place.ref, getConstants(initializer, type),
                 positions, values);
  if (storesLater)
    storeRunTimeParts(initializer, type, place, /*overridesValue=*/false);
}
