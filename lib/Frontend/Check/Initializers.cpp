// Reshapes an initialiser list to its fully braced form, and digests each
// value into its element's type. Arrays, structs and unions share the code.

#include "Checker.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::Twine;

namespace {
class Reshaper {
public:
  Reshaper(Checker &checker, const Variable &variable)
      : checker(checker), reporter(checker.reporter), variable(variable) {}

  /// Initialises the object under the cursor, or the whole variable if there
  /// is no cursor yet, without eliding braces.
  bool fill(Initializer &object, const Type &type,
            const InitializerSyntax &syntax);

private:
  /// An aggregate that the cursor is in, and the part that it is at.
  struct Level {
    Initializer *object;
    const Type *type;
    int64_t index = 0;

    bool isFull() const {
      return type->isComplete && index >= type->countParts();
    }
    const Type &getPartType() const { return *type->getPart(index); }
  };

  bool fillList(Initializer &object, const Type &type,
                const InitializerSyntax &list);
  bool fillBracedScalar(Initializer &object, const Type &type,
                        const InitializerSyntax &list);
  bool fillString(Initializer &object, const Type &type, const Expr &string);
  bool placeItem(const InitializerSyntax &item, size_t listDepth);
  bool designate(const InitializerSyntax::Designator &designator);
  bool digest(Initializer &object, const Type &type, Expr *value);

  Initializer &getPart();
  void descend() {
    cursor.push_back({&getPart(), &cursor.back().getPartType()});
  }
  void advance(size_t listDepth);
  /// Names the object that the first `depth` levels of the cursor lead to.
  std::string describe(size_t depth) const;
  std::string describe() const { return describe(cursor.size()); }
  bool refuse(Span span, const Twine &message) {
    reporter.error(span, message);
    return false;
  }

  Checker &checker;
  Reporter &reporter;
  const Variable &variable;
  llvm::SmallVector<Level> cursor;
  bool hasWarnedOfBraces = false;
};
} // namespace

std::string Reshaper::describe(size_t depth) const {
  std::string path = variable.name.str();
  for (const Level &level : llvm::ArrayRef(cursor).take_front(depth))
    path += level.type->isArray()
                ? "[" + std::to_string(level.index) + "]"
                : "." + level.type->members[level.index].name.str();
  return "'" + path + "'";
}

Initializer &Reshaper::getPart() {
  const Level &level = cursor.back();
  auto &parts = level.object->parts;
  // A union holds the member that was named last.
  if (level.type->kind == Type::Union && !parts.contains(level.index))
    *level.object = {nullptr, {}, /*isBraced=*/true};
  Initializer *&part = parts[level.index];
  if (!part)
    part = &checker.program.initializers.emplace_back();
  return *part;
}

void Reshaper::advance(size_t listDepth) {
  while (true) {
    Level &level = cursor.back();
    level.index = level.type->kind == Type::Union ? level.type->countParts()
                                                  : level.index + 1;
    if (!level.isFull() || cursor.size() == listDepth)
      return;
    cursor.pop_back();
  }
}

bool Reshaper::digest(Initializer &object, const Type &type, Expr *value) {
  if (reporter.is(Standard::SysY2022) && !cursor.empty() && type.isInteger() &&
      value->type->kind == Type::Float)
    return refuse(value->span,
                  "SysY 2022 allows no float in the list of an int array");
  bool isPlain = value->type->isScalar() && type.isScalar();
  value = checker.convert(value, &type,
                          isPlain ? "" : "cannot initialise " + describe());
  bool isStatic = variable.storage != Variable::Local;
  bool mustBeConstant =
      isStatic || (variable.isConst && !reporter.is(Standard::Extended));
  if (value->isError() ||
      (mustBeConstant && !value->value &&
       !checker.requireConstant(value, "the initialiser of " + describe())))
    return false;

  if (value->value && !cursor.empty() && cursor.back().type->isRecord()) {
    const Member &member = cursor.back().type->members[cursor.back().index];
    if (member.bitWidth > 0)
      value = checker.makeLiteral(value->span, type,
                                  truncateToField(*value->value, member));
  }
  object = {value, {}};
  return true;
}

static bool isStringFor(const Expr *value, const Type &type) {
  return value && value->kind == Expr::String && type.isArray() &&
         type.element->kind == Type::Char;
}

bool Reshaper::fillString(Initializer &object, const Type &type,
                          const Expr &string) {
  auto length = static_cast<int64_t>(string.text.size());
  if (type.isComplete && length > type.extent)
    return refuse(string.span, "this string has " + Twine(length) +
                                   " characters, but " + describe() +
                                   " holds " + Twine(type.extent));
  object = {nullptr, {}, /*isBraced=*/true};
  cursor.push_back({&object, &type});
  // Only an array without a size needs the final zero spelt out.
  for (int64_t i = 0; i < length + (type.isComplete ? 0 : 1); ++i) {
    cursor.back().index = i;
    uint8_t byte = i < length ? string.text[i] : 0;
    getPart().value =
        checker.makeLiteral(string.span, *type.element, Constant::ofInt(byte));
  }
  cursor.pop_back();
  return true;
}

bool Reshaper::fillBracedScalar(Initializer &object, const Type &type,
                                const InitializerSyntax &list) {
  std::string situation =
      quote(list.span.getText()) + " falls on the scalar " + describe();
  if (reporter.is(Standard::SysY2022))
    return refuse(list.span,
                  situation + ", and SysY 2022 allows no braces there");
  if (list.items.empty())
    return digest(object, type,
                  checker.makeLiteral(list.span, checker.types.intType, {}));
  const InitializerSyntax &item = list.items.front();
  if (list.items.size() > 1 || !item.value || !item.designators.empty())
    return refuse(list.span,
                  situation + ", whose braces may hold one value only");
  return digest(object, type, item.value);
}

bool Reshaper::designate(const InitializerSyntax::Designator &designator) {
  Level &level = cursor.back();
  const Type &type = *level.type;
  auto object = [&] {
    return describe(cursor.size() - 1) + " of type " + type.str();
  };
  if (designator.index ? !type.isArray() : !type.isRecord())
    return refuse(designator.span, quote(designator.span.getText()) +
                                       " cannot designate a part of " +
                                       object());
  if (!designator.index) {
    const Member *member = checker.findMember(type, designator.member);
    level.index = member ? member - type.members.data() : 0;
    return member != nullptr;
  }
  std::optional<int32_t> index =
      checker.requireInteger(designator.index, "a designator");
  if (!index)
    return false;
  level.index = *index;
  return (*index >= 0 && !level.isFull()) ||
         refuse(designator.span,
                "element " + Twine(*index) + " is outside " + object());
}

/// Whether `value` initialises all of an object of `type`.
static bool givesWhole(const Expr *value, const Type &type) {
  return type.isScalar() || type.kind == Type::Error || value->isError() ||
         isStringFor(value, type) || (type.isRecord() && value->type == &type);
}

bool Reshaper::placeItem(const InitializerSyntax &item, size_t listDepth) {
  if (!item.designators.empty())
    cursor.truncate(listDepth);
  for (const auto &designator : item.designators) {
    if (&designator != item.designators.data())
      descend();
    if (!designate(designator))
      return false;
  }
  while (!cursor.back().isFull() && item.value &&
         !givesWhole(item.value, cursor.back().getPartType())) {
    if (!hasWarnedOfBraces &&
        !(item.value->value && item.value->value->getBits() == 0)) {
      hasWarnedOfBraces = true;
      reporter.warn(Warning::MissingBraces, item.span,
                    "the values of " + describe() +
                        " have no braces of their own");
    }
    descend();
  }
  if (cursor.back().isFull())
    return refuse(item.span, "too many values: " + describe(cursor.size() - 1) +
                                 " of type " + cursor.back().type->str() +
                                 " is already full");
  if (!fill(getPart(), cursor.back().getPartType(), item))
    return false;
  advance(listDepth);
  return true;
}

bool Reshaper::fillList(Initializer &object, const Type &type,
                        const InitializerSyntax &list) {
  object = {nullptr, {}, /*isBraced=*/true};
  cursor.push_back({&object, &type});
  size_t listDepth = cursor.size();
  for (const InitializerSyntax &item : list.items)
    if (!placeItem(item, listDepth))
      return false;
  cursor.truncate(listDepth - 1);
  return true;
}

bool Reshaper::fill(Initializer &object, const Type &type,
                    const InitializerSyntax &syntax) {
  Expr *value = syntax.value;
  if (type.kind == Type::Error || (value && value->isError()))
    return false;
  if (syntax.items.size() == 1 && syntax.items[0].designators.empty() &&
      isStringFor(syntax.items[0].value, type))
    value = syntax.items[0].value;
  if (isStringFor(value, type))
    return fillString(object, type, *value);
  if (!value)
    return type.isScalar() ? fillBracedScalar(object, type, syntax)
                           : fillList(object, type, syntax);
  if (type.isArray() && !(type.isTensor && type.isComplete))
    return refuse(value->span, "the array " + describe() +
                                   " needs an initialiser in braces");
  return digest(object, type, value);
}

int64_t ast::checkInitializer(Checker &checker, Variable &variable,
                              const InitializerSyntax &syntax) {
  Initializer &object = checker.program.initializers.emplace_back();
  if (Reshaper(checker, variable).fill(object, *variable.type, syntax))
    variable.initializer = &object;
  return object.parts.empty() ? 0 : object.parts.rbegin()->first + 1;
}
