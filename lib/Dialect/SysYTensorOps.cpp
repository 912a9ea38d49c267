// Types of the ops on tensors.

#include "sysy/Dialect/SysYOps.h"

using namespace mlir;
using namespace mlir::sysy;

LogicalResult MatmulOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> loc,
                                         Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  auto lhs = dyn_cast<RankedTensorType>(adaptor.getLhs().getType());
  auto rhs = dyn_cast<RankedTensorType>(adaptor.getRhs().getType());
  if (!lhs || !rhs || lhs.getRank() != 2 || rhs.getRank() != 2 ||
      lhs.getDimSize(1) != rhs.getDimSize(0) ||
      lhs.getElementType() != rhs.getElementType())
    return emitOptionalError(loc, "cannot multiply ",
                             adaptor.getLhs().getType(), " by ",
                             adaptor.getRhs().getType());
  types.push_back(lhs.clone({lhs.getDimSize(0), rhs.getDimSize(1)}));
  return success();
}
