// Translates the LLVM dialect, and adds what depends on the target.

#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Support/Runtime.h"
#include "sysy/Target/CodeGen.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::sysy;
using AttrKind = llvm::Attribute::AttrKind;

static constexpr size_t maxOptimizedOps = 14000;
static constexpr size_t maxOptimizedLoops = 400;
static constexpr size_t maxAnalyzedLoops = 100;
static constexpr size_t maxBlockLength = 200;

/// The RV32 runtime has neither floats nor formats.
static LogicalResult checkFreestanding(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    if (auto call = dyn_cast<LLVM::CallOp>(op); call && call.getVarCalleeType())
      return emitError(op->getLoc(),
                       "the RV32 runtime has no formatted output");
    if (!op->use_empty() &&
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<FloatType>))
      return emitError(op->getLoc(), "RV32 programs cannot use 'float'");
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// The back end analyses counters even under `optnone`, in time that grows with
/// the cube of the number of loops.
static void hideCounters(Block *header) {
  auto builder = OpBuilder::atBlockBegin(header);
  for (BlockArgument argument : header->getArguments()) {
    auto hidden = LLVM::FreezeOp::create(builder, argument.getLoc(), argument);
    argument.replaceAllUsesExcept(hidden, hidden);
  }
}

/// LLVM's optimiser and its register allocator are far from linear.
static void backOffIfHuge(LLVM::LLVMFuncOp function) {
  size_t size = llvm::count_if(function.getOps(), [](Operation &op) {
    return !isa<LLVM::ConstantOp, LLVM::AddressOfOp>(op);
  });
  DenseSet<Block *> earlier;
  SetVector<Block *> headers;
  for (Block &block : function) {
    earlier.insert(&block);
    for (Block *next : block.getSuccessors())
      if (earlier.contains(next))
        headers.insert(next);
  }
  if (size <= maxOptimizedOps && headers.size() <= maxOptimizedLoops)
    return;
  if (headers.size() > maxAnalyzedLoops)
    llvm::for_each(headers, hideCounters);
  remarkMissed(function, "llvm",
               "this function is huge, so LLVM does not optimise it");
  function.setOptimizeNone(true);
  function.setNoInline(true);
}

/// Instruction selection is quadratic in the length of a block.
static void splitLongBlocks(llvm::Function &function) {
  for (llvm::BasicBlock &block : llvm::make_early_inc_range(function)) {
    size_t count = 0;
    // Splitting from the back moves each instruction once.
    for (llvm::Instruction *last = &block.back();
         last && !isa<llvm::PHINode, llvm::AllocaInst>(last);) {
      llvm::Instruction *previous = last->getPrevNode();
      if (++count % maxBlockLength == 0)
        block.splitBasicBlock(last);
      last = previous;
    }
  }
}

static void describeRuntimeFunction(llvm::Function &function) {
  RuntimeEffect effect = getRuntimeEffect(function.getName());
  if (function.getName() == "exit") {
    function.setDoesNotReturn();
    function.addFnAttr(AttrKind::Cold);
  }
  if (effect == RuntimeEffect::Unknown || effect == RuntimeEffect::Timer)
    return;
  auto arrays = effect == RuntimeEffect::ReadsArray ? llvm::ModRefInfo::Ref
                : effect == RuntimeEffect::WritesArray
                    ? llvm::ModRefInfo::Mod
                    : llvm::ModRefInfo::NoModRef;
  function.setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly() |
                            llvm::MemoryEffects::argMemOnly(arrays));
  function.setWillReturn();
  function.setDoesNotFreeMemory();
  function.setNoSync();
  function.addFnAttr(AttrKind::NoCallback);
  for (llvm::Argument &argument : function.args())
    if (argument.getType()->isPointerTy())
      argument.addAttr(llvm::Attribute::getWithCaptureInfo(
          function.getContext(), llvm::CaptureInfo::none()));
}

/// The RISC-V psABI extends an int to 64 bits, and callers rely on it.
template <typename FunctionOrCall>
static void extendIntegers(FunctionOrCall &target) {
  llvm::FunctionType *type = target.getFunctionType();
  if (type->getReturnType()->isIntegerTy(32))
    target.addRetAttr(AttrKind::SExt);
  for (auto [i, parameter] : llvm::enumerate(type->params()))
    if (parameter->isIntegerTy(32))
      target.addParamAttr(i, AttrKind::SExt);
}

static void describeCall(llvm::CallInst &call, const Machine &machine) {
  llvm::LLVMContext &context = call.getContext();
  if (call.isInlineAsm() && call.arg_size() == 1) {
    // This gives a local array its arbitrary values, and does nothing else.
    call.setMemoryEffects(
        llvm::MemoryEffects::argMemOnly(llvm::ModRefInfo::Mod));
    call.addParamAttr(0, llvm::Attribute::getWithCaptureInfo(
                             context, llvm::CaptureInfo::none()));
    call.addFnAttr(AttrKind::WillReturn);
    call.setDoesNotThrow();
    return;
  }
  llvm::Function *callee = call.getCalledFunction();
  if (!callee || callee->isIntrinsic() ||
      machine.getOptions().architecture != Architecture::RV64)
    return;
  extendIntegers(call);
  for (unsigned i = callee->arg_size(); i < call.arg_size(); ++i)
    if (call.getArgOperand(i)->getType()->isIntegerTy(32))
      call.addParamAttr(i, AttrKind::SExt);
}

static void describeFunction(llvm::Function &function, const Machine &machine) {
  const MachineOptions &options = machine.getOptions();
  function.setDoesNotThrow();
  if (options.architecture == Architecture::RV64)
    extendIntegers(function);
  if (function.isDeclaration()) {
    describeRuntimeFunction(function);
    // PKU's timers ignore the line number.
    if (options.architecture == Architecture::RV32 &&
        getRuntimeEffect(function.getName()) == RuntimeEffect::Timer)
      function.setName(function.getName().substr(strlen("_sysy_")).str());
    return;
  }
  llvm::TargetMachine &target = machine.getTargetMachine();
  function.addFnAttr("target-cpu", target.getTargetCPU());
  function.addFnAttr("target-features", target.getTargetFeatureString());
  if (!options.optimize || function.hasOptNone())
    splitLongBlocks(function);
  if (!options.mtune.empty())
    function.addFnAttr("tune-cpu", options.mtune);
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = dyn_cast<llvm::CallInst>(&instruction))
      describeCall(*call, machine);
}

std::unique_ptr<llvm::Module> sysy::exportToLLVM(ModuleOp module,
                                                 const Machine &machine,
                                                 llvm::LLVMContext &context) {
  if (machine.getOptions().architecture == Architecture::RV32 &&
      failed(checkFreestanding(module)))
    return nullptr;
  llvm::TargetMachine &target = machine.getTargetMachine();
  if (machine.getOptions().optimize)
    llvm::for_each(module.getOps<LLVM::LLVMFuncOp>(), backOffIfHuge);
  Builder builder(module);
  module->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  builder.getStringAttr(
                      target.createDataLayout().getStringRepresentation()));
  module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                  builder.getStringAttr(target.getTargetTriple().str()));
  auto file = dyn_cast<FileLineColLoc>(module.getLoc());
  std::unique_ptr<llvm::Module> exported = translateModuleToLLVMIR(
      module, context, file ? file.getFilename() : StringRef("sysy"));
  if (!exported)
    return nullptr;

  if (machine.isRISCV())
    exported->addModuleFlag(llvm::Module::Error, "target-abi",
                            llvm::MDString::get(context, machine.getABI()));
  // GNU as 2.40 cannot assemble LLVM's DWARF 5 for RISC-V.
  if (!exported->debug_compile_units().empty())
    exported->addModuleFlag(llvm::Module::Max, "Dwarf Version", 4);
  for (llvm::Function &function : *exported)
    if (!function.isIntrinsic())
      describeFunction(function, machine);
  return exported;
}
