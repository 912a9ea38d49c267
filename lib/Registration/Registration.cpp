// The dialects and passes that the tools know.

#include "sysy/Registration.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Affine/TransformOps/AffineTransformOps.h"
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/Transforms/InlinerInterfaceImpl.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/TransformOps/DialectExtension.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/IR/MemRefMemorySlot.h"
#include "mlir/Dialect/MemRef/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/TransformOps/SCFTransformOps.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Transform/DebugExtension/DebugExtension.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/LoopExtension/LoopExtension.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Transforms/Passes.h"
#include "sysy/Conversion/SCFToLLVM/Passes.h"
#include "sysy/Conversion/SysYToSCF/Passes.h"
#include "sysy/Conversion/Tensors/Passes.h"
#include "sysy/Dialect/SysYTypes.h"
#include "sysy/Pipelines/Pipelines.h"
#include "sysy/TransformOps/TransformOps.h"
#include "sysy/Transforms/Handover/Passes.h"
#include "sysy/Transforms/Loops/Passes.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Structure/Passes.h"

using namespace mlir;

void sysy::registerSysYDialects(DialectRegistry &registry) {
  registry.insert<
      affine::AffineDialect, bufferization::BufferizationDialect,
      linalg::LinalgDialect, tensor::TensorDialect, arith::ArithDialect,
      cf::ControlFlowDialect, func::FuncDialect, LLVM::LLVMDialect,
      math::MathDialect, memref::MemRefDialect, scf::SCFDialect, SysYDialect,
      transform::TransformDialect, ub::UBDialect, vector::VectorDialect>();
  affine::registerValueBoundsOpInterfaceExternalModels(registry);
  arith::registerValueBoundsOpInterfaceExternalModels(registry);
  memref::registerValueBoundsOpInterfaceExternalModels(registry);
  scf::registerValueBoundsOpInterfaceExternalModels(registry);
  memref::registerMemorySlotExternalModels(registry);
  linalg::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
  func::registerInlinerExtension(registry);
  LLVM::registerInlinerInterface(registry);

  affine::registerTransformDialectExtension(registry);
  linalg::registerTransformDialectExtension(registry);
  scf::registerTransformDialectExtension(registry);
  registerTransformOps(registry);
  transform::registerDebugExtension(registry);
  transform::registerLoopExtension(registry);

  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

void sysy::registerSysYPasses() {
  affine::registerAffinePasses();
  arith::registerArithPasses();
  memref::registerMemRefPasses();
  registerLiftControlFlowToSCFPass();
  registerLowerAffinePass();
  registerSCFPasses();
  registerSCFToControlFlowPass();
  registerTransformsPasses();
  transform::registerTransformPasses();

  registerSCFToLLVMPasses();
  registerSysYProgramPasses();
  registerSysYShortcutsPasses();
  registerSysYLoopsPasses();
  registerSysYHandoverPasses();
  registerSysYTensorsPasses();
  registerSysYStructurePasses();
  registerSysYToSCFPasses();
  registerPipelines();
}
