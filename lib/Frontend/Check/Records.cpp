// Checks structs, unions and their members.

#include "Checker.h"

#include "sysy/Dialect/SysYTypes.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::StringRef;
using llvm::Twine;

const Type *Checker::findRecord(Type::Kind kind, Span keyword, StringRef tag,
                                bool declaresHere) {
  Type *record = tags.find(tag, declaresHere).value_or(nullptr);
  if (!record) {
    record = types.createRecord(kind, tag, tag);
    tags.bind(tag, record);
  }
  if (record->kind == kind)
    return record;
  reporter.error(keyword.to(tag),
                 quote(tag) + " is already the tag of " + record->str(),
                 {{record->span, "declared here"}});
  return &types.errorType;
}

Type *Checker::beginRecord(Type::Kind kind, Span keyword, StringRef tag) {
  Type *record = tags.find(tag, true).value_or(nullptr);
  if (record && (record->isComplete || record->kind != kind ||
                 llvm::is_contained(openRecords, record))) {
    reportRedefinition(tag, record->span);
    record = nullptr;
  }
  if (!record)
    record = types.createRecord(kind, tag, keyword);
  if (!tag.empty()) {
    record->span = tag;
    tags.bind(tag, record);
  }
  openRecords.push_back(record);
  return record;
}

void Checker::addMember(Type &record, const Specifiers &specifiers,
                        const Declarator &declarator, Expr *width) {
  Member member;
  member.name = declarator.name;
  member.span = member.name.empty() ? specifiers.span : member.name;
  member.isConst = specifiers.isConst;
  member.type = getDeclaredType(specifiers, declarator);
  if (specifiers.isStatic || specifiers.isTypedef)
    reporter.error(specifiers.span, "a member has no storage class");
  if (!requireComplete(member.type, member.span,
                       "the member " + quote(member.name)))
    member.type = &types.errorType;
  if (auto found = record.memberIndices.find(member.name);
      found != record.memberIndices.end())
    return reportRedefinition(member.name, record.members[found->second].span);

  std::optional<int32_t> bits;
  if (width && member.type->kind != Type::Error)
    bits = requireInteger(width, "a bit-field's width");
  int64_t least = member.name.empty() ? 0 : 1;
  if (bits && !member.type->isInteger()) {
    reporter.error(member.span,
                   "a bit-field cannot have type " + member.type->str());
    bits.reset();
  } else if (bits && (*bits < least || *bits > member.type->size * 8)) {
    reporter.error(width->span, "this bit-field's width must be from " +
                                    Twine(least) + " to " +
                                    Twine(member.type->size * 8) + ", but is " +
                                    Twine(*bits));
    bits.reset();
  }
  record.addMember(member, bits);
}

void Checker::finishRecord(Type &record) {
  openRecords.pop_back();
  record.completeRecord();
  if (record.size == 0 && reporter.getNumErrors() == 0)
    reporter.error(record.span, record.str() + " is empty");
  else if (record.members.empty() && reporter.getNumErrors() == 0)
    reporter.error(record.span, record.str() + " has no named member");
  if (record.size > RefType::maxElements || record.depth > maxTypeDepth)
    reporter.fatal(record.span, "a record may take " +
                                    Twine(RefType::maxElements) +
                                    " bytes and nest " + Twine(maxTypeDepth) +
                                    " levels deep at most");
}

const Member *Checker::findMember(const Type &record, StringRef name) {
  auto found = record.memberIndices.find(name);
  if (found != record.memberIndices.end())
    return &record.members[found->second];
  reportUndeclared(name, record.str() + " has no member " + quote(name),
                   llvm::to_vector(record.memberIndices.keys()));
  return nullptr;
}

Expr *Checker::makeSelect(Expr *record, StringRef name) {
  Span span = record->span.to(name).withCaret(name);
  if (record->isError())
    return makeError(span);
  if (!record->type->isRecord())
    return makeError(span, quote(record->span.getText()) + " has type " +
                               record->type->str() + ", which has no members");
  const Member *member = findMember(*record->type, name);
  if (!member)
    return makeError(span);
  Expr *expr = makeExpr(Expr::Select, member->type, span, record);
  expr->member = member;
  if (record->type->kind == Type::Struct)
    takeConstantPart(*expr, member - record->type->members.data());
  return expr;
}
