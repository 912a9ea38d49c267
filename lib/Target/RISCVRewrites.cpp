// Rewrites LLVM IR where LLVM's own choice for RISC-V is slow.

#include "RISCVRewrites.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

static constexpr int64_t minShortDivisor = int64_t{1} << 23;
static constexpr uint64_t maxShortCopyBytes = 128;

/// The library copies a short or unaligned run byte by byte.
static void copyShortRunsInPlace(MemCpyInst *copy) {
  Value *bytes = copy->getLength();
  if (isa<Constant>(bytes) || copy->getDestAlign().valueOrOne() < 4 ||
      copy->getSourceAlign().valueOrOne() < 4 ||
      computeKnownBits(bytes, copy->getDataLayout()).countMinTrailingZeros() <
          2)
    return;
  IRBuilder<> builder(copy);
  auto number = [&](uint64_t n) {
    return ConstantInt::get(bytes->getType(), n);
  };
  Instruction *isShort = nullptr;
  Instruction *isLong = nullptr;
  SplitBlockAndInsertIfThenElse(
      builder.CreateICmpULT(builder.CreateSub(bytes, number(1)),
                            number(maxShortCopyBytes)),
      copy->getIterator(), &isShort, &isLong);
  copy->moveBefore(isLong->getIterator());
  builder.SetInsertPoint(isShort);
  auto [body, word] = SplitBlockAndInsertSimpleForLoop(
      builder.CreateLShr(bytes, 2, "", /*isExact=*/true),
      isShort->getIterator());
  builder.SetInsertPoint(body);
  Type *type = builder.getInt32Ty();
  Value *element = builder.CreateLoad(
      type, builder.CreateGEP(type, copy->getSource(), word));
  builder.CreateStore(element, builder.CreateGEP(type, copy->getDest(), word));
}

void mlir::sysy::lowerCopies(Function &function,
                             const TargetTransformInfo &costs) {
  SmallVector<MemTransferInst *> copies;
  for (Instruction &instruction : instructions(function))
    if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
      copies.push_back(copy);
  for (MemTransferInst *copy : copies)
    if (auto *disjoint = dyn_cast<MemCpyInst>(copy))
      copyShortRunsInPlace(disjoint);
    else if (expandMemMoveAsLoop(cast<MemMoveInst>(copy), costs))
      copy->eraseFromParent();
}

// A cast hides the constant.
void mlir::sysy::keepShortDivisions(Function &function) {
  SmallDenseMap<ConstantInt *, Instruction *> hidden;
  for (Instruction &instruction : instructions(function)) {
    auto *divisor = instruction.isIntDivRem()
                        ? dyn_cast<ConstantInt>(instruction.getOperand(1))
                        : nullptr;
    if (!divisor || divisor->getBitWidth() != 32 ||
        divisor->getSExtValue() < minShortDivisor ||
        divisor->getValue().isPowerOf2() ||
        instruction.getParent()->isEntryBlock())
      continue;
    Instruction *&cast = hidden[divisor];
    if (!cast)
      cast = new BitCastInst(
          divisor, divisor->getType(), "",
          function.getEntryBlock().getTerminator()->getIterator());
    instruction.setOperand(1, cast);
  }
}

/// The bytes between the lanes of `addresses`, if they are evenly spaced.
static std::optional<int64_t> getStride(GetElementPtrInst &addresses) {
  auto *steps = dyn_cast<ConstantDataVector>(addresses.getOperand(1));
  if (!steps || addresses.getNumIndices() != 1 ||
      addresses.getPointerOperandType()->isVectorTy() ||
      steps->getNumElements() < 2)
    return std::nullopt;
  int64_t stride = steps->getElementAsAPInt(1).getSExtValue();
  for (int64_t lane : seq<int64_t>(steps->getNumElements()))
    if (steps->getElementAsAPInt(lane).getSExtValue() != lane * stride)
      return std::nullopt;
  return stride * addresses.getDataLayout().getTypeAllocSize(
                      addresses.getSourceElementType());
}

void mlir::sysy::makeStridedLoads(Function &function) {
  using namespace PatternMatch;
  for (Instruction &gather : make_early_inc_range(instructions(function))) {
    llvm::Value *pointers = nullptr;
    llvm::Value *mask = nullptr;
    if (!match(&gather, m_Intrinsic<Intrinsic::masked_gather>(
                            m_Value(pointers), m_Value(mask), m_Poison())))
      continue;
    auto *addresses = dyn_cast<GetElementPtrInst>(pointers);
    std::optional<int64_t> stride =
        addresses ? getStride(*addresses) : std::nullopt;
    if (!stride)
      continue;
    IRBuilder<> builder(&gather);
    auto *type = cast<llvm::FixedVectorType>(gather.getType());
    gather.replaceAllUsesWith(builder.CreateIntrinsic(
        type, Intrinsic::experimental_vp_strided_load,
        {addresses->getPointerOperand(),
         ConstantInt::getSigned(
             function.getDataLayout().getIntPtrType(function.getContext()),
             *stride),
         mask, builder.getInt32(type->getNumElements())}));
    gather.eraseFromParent();
  }
}
