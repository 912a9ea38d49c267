// Layout and spelling of types.

#include "Types.h"

using namespace mlir::sysy::ast;
using llvm::ArrayRef;
using llvm::StringRef;

llvm::SmallVector<int64_t> Type::getShape() const {
  llvm::SmallVector<int64_t> shape;
  for (const Type *type = this; type->isArray(); type = type->element)
    shape.push_back(type->extent);
  return shape;
}

int64_t Type::countLeaves() const {
  return isArray() ? extent * element->countLeaves() : 1;
}

int64_t Type::countParts() const {
  return isArray() ? extent : static_cast<int64_t>(members.size());
}

const Type *Type::getPart(int64_t index) const {
  return isArray() ? element : members[index].type;
}

static int64_t roundUp(int64_t value, int64_t unit) {
  return (value + unit - 1) / unit * unit;
}

void Type::addMember(Member member, std::optional<unsigned> width) {
  int64_t unitBits = member.type->alignment * 8;
  int64_t bits = width ? *width : member.type->size * 8;
  int64_t start = kind == Union ? 0 : usedBits;
  if (!width || bits == 0 || start % unitBits + bits > unitBits)
    start = roundUp(start, unitBits);
  usedBits = std::max(usedBits, start + bits);
  if (member.name.empty())
    return;

  member.bitOffset = start % unitBits;
  member.bitWidth = width.value_or(0);
  member.offset = (start - member.bitOffset) / 8;
  alignment = std::max(alignment, member.type->alignment);
  depth = std::max(depth, member.type->depth + 1);
  hasConstMember |= member.isConst || member.type->getLeaf()->hasConstMember;
  memberIndices[member.name] = members.size();
  members.push_back(member);
}

void Type::completeRecord() {
  size = roundUp(usedBits, alignment * 8) / 8;
  isComplete = true;
}

std::string Type::str() const {
  static constexpr std::array<const char *, 8> keywords = {
      "<error>", "void", "char", "int", "float", "", "struct", "union"};
  const Type *leaf = getLeaf();
  std::string text = isTensor ? "'tensor " : "'";
  text += keywords[leaf->kind];
  if (leaf->isRecord())
    text += " " + (leaf->tag.empty() ? "(unnamed)" : leaf->tag.str());
  for (int64_t size : getShape())
    text += "[" + (size == unknownExtent ? "" : std::to_string(size)) + "]";
  return text + "'";
}

const Type *TypeTable::getArray(const Type *element, int64_t extent,
                                bool isTensor) {
  Type &type = arrays.try_emplace({element, extent, isTensor}, Type::Array)
                   .first->second;
  type.element = element;
  type.extent = extent;
  type.isTensor = isTensor;
  type.isComplete = extent != Type::unknownExtent;
  type.size = type.isComplete ? extent * element->size : 0;
  type.alignment = element->alignment;
  type.depth = element->depth + 1;
  return &type;
}

const Type *TypeTable::getTensor(ArrayRef<int64_t> shape, const Type *leaf) {
  for (int64_t extent : llvm::reverse(shape))
    leaf = getArray(leaf, extent, /*isTensor=*/true);
  return leaf;
}

Type *TypeTable::createRecord(Type::Kind kind, StringRef tag, Span span) {
  Type &record = records.emplace_back(kind);
  record.tag = tag;
  record.span = span;
  record.isComplete = false;
  return &record;
}
