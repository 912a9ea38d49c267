// What is done to LLVM IR for RISC-V, before and after LLVM's optimiser.

#ifndef SYSY_LIB_TARGET_RISCVREWRITES_H
#define SYSY_LIB_TARGET_RISCVREWRITES_H

namespace llvm {
class Function;
class TargetTransformInfo;
} // namespace llvm

namespace mlir::sysy {

/// Turns evenly spaced gathers into the one instruction that V has for them,
/// before the optimiser takes their addresses apart.
void makeStridedLoads(llvm::Function &function);

/// LLVM makes memcpy and memmove of loops, whatever the library has and however
/// short they are. This leaves only the calls of memcpy that pay.
void lowerCopies(llvm::Function &function,
                 const llvm::TargetTransformInfo &costs);

/// RISC-V dividers stop early, so for a quotient of a few bits they are as fast
/// as the six instructions that would replace them.
void keepShortDivisions(llvm::Function &function);

} // namespace mlir::sysy

#endif // SYSY_LIB_TARGET_RISCVREWRITES_H
