// Types and verification of the ops on records.

#include "sysy/Dialect/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

LogicalResult MemberOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> loc,
                                         Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  auto type = dyn_cast<RefType>(adaptor.getRef().getType());
  MemberAttr member;
  if (type && type.getRank() == 0 && type.getRecord())
    member = type.getRecord().getMember(adaptor.getNameAttr());
  if (!member)
    return emitOptionalError(loc, "expected one record with a member ",
                             adaptor.getNameAttr());
  types.push_back(member.getType());
  return success();
}

LogicalResult CopyOp::verify() {
  if (getSource().getType().getRank() > 0)
    return emitOpError("copies one record, and not an array");
  return success();
}
