// The types of the source language, and their layout in memory.

#ifndef SYSY_FRONTEND_TYPES_H
#define SYSY_FRONTEND_TYPES_H

#include "Reporter.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <map>

namespace mlir::sysy::ast {

struct Type;

struct Member {
  StringRef name;
  Span span;
  const Type *type = nullptr;
  bool isConst = false;
  /// For a bit-field, that of the unit of `type` that holds it.
  int64_t offset = 0;
  unsigned bitOffset = 0;
  /// Zero unless this is a bit-field.
  unsigned bitWidth = 0;
};

/// Equal types are the same object. A tensor is an array with a mark.
struct Type {
  enum Kind : uint8_t { Error, Void, Char, Int, Float, Array, Struct, Union };
  static constexpr int64_t unknownExtent = -1;

  explicit Type(Kind kind, int64_t size = 0)
      : kind(kind), size(size), alignment(std::max<int64_t>(size, 1)) {}

  bool isInteger() const { return kind == Char || kind == Int; }
  bool isScalar() const { return isInteger() || kind == Float; }
  bool isArray() const { return kind == Array; }
  bool isRecord() const { return kind == Struct || kind == Union; }
  /// What is left after all subscripts.
  const Type *getLeaf() const { return isArray() ? element->getLeaf() : this; }
  SmallVector<int64_t> getShape() const;
  /// The number of leaves, which is the stride of a subscript.
  int64_t countLeaves() const;
  /// The number of elements or members, and the type of one of them.
  int64_t countParts() const;
  const Type *getPart(int64_t index) const;

  /// Places `member` as the RISC-V psABI says. A bit-field has a `width`, and
  /// is only padding if it has no name.
  void addMember(Member member, std::optional<unsigned> width);
  void completeRecord();

  /// As C spells it, in quotes.
  std::string str() const;

  Kind kind;
  int64_t size;
  int64_t alignment;
  bool isComplete = true;
  /// How many arrays and records lie inside one another.
  unsigned depth = 0;

  const Type *element = nullptr;
  int64_t extent = 0;
  bool isTensor = false;

  StringRef tag;
  Span span;
  std::vector<Member> members;
  llvm::StringMap<unsigned> memberIndices;
  bool hasConstMember = false;

private:
  int64_t usedBits = 0;
};

class TypeTable {
public:
  const Type *getArray(const Type *element, int64_t extent, bool isTensor);
  /// A tensor of `shape`, or `leaf` itself if that is empty.
  const Type *getTensor(ArrayRef<int64_t> shape, const Type *leaf);
  Type *createRecord(Type::Kind kind, StringRef tag, Span span);

  const Type errorType{Type::Error};
  const Type voidType{Type::Void};
  const Type charType{Type::Char, 1};
  const Type intType{Type::Int, 4};
  const Type floatType{Type::Float, 4};

private:
  std::map<std::tuple<const Type *, int64_t, bool>, Type> arrays;
  std::deque<Type> records;
};

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_TYPES_H
