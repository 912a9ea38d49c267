// Creates LLVM's description of the target from gcc-style options.

#include "sysy/Target/Machine.h"

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/RISCVISAInfo.h"
#include "llvm/TargetParser/RISCVTargetParser.h"
#include "llvm/TargetParser/SubtargetFeature.h"

using namespace mlir;
using namespace mlir::sysy;

StringRef sysy::getName(Architecture architecture) {
  static constexpr std::array names = {"riscv64", "riscv32", "host"};
  return names[llvm::to_underlying(architecture)];
}

namespace {
struct Description {
  llvm::Triple triple;
  std::string cpu;
  llvm::SubtargetFeatures features;
  llvm::TargetOptions options;
  llvm::Reloc::Model relocation = llvm::Reloc::Static;
  std::optional<llvm::CodeModel::Model> codeModel;
};
} // namespace

/// Sets one of LLVM's options, unless the user has.
static void setDefault(StringRef name, StringRef value) {
  llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup(name);
  if (option->getNumOccurrences() == 0)
    option->addOccurrence(0, name, value);
}

static llvm::Error describeRISCV(MachineOptions &options, Description &target) {
  LLVMInitializeRISCVTargetInfo();
  LLVMInitializeRISCVTarget();
  LLVMInitializeRISCVTargetMC();
  LLVMInitializeRISCVAsmPrinter();
  LLVMInitializeRISCVAsmParser();
  if (options.march.empty())
    options.march =
        options.architecture == Architecture::RV32 ? "rv32im" : "rv64gc";
  auto isa = llvm::RISCVISAInfo::parseArchString(
      options.march, /*EnableExperimentalExtension=*/false);
  if (!isa)
    return llvm::createStringError("invalid -march=" + options.march + ": " +
                                   toString(isa.takeError()));
  bool is64Bit = (*isa)->getXLen() == 64;
  if (!(*isa)->hasExtension("m") || (is64Bit && !(*isa)->hasExtension("d")))
    return llvm::createStringError(
        "-march=" + options.march +
        " is less than the runtime needs: rv64imfd or rv32im");
  if (!options.mtune.empty() &&
      !llvm::RISCV::parseTuneCPU(options.mtune, is64Bit))
    return llvm::createStringError("unknown processor in -mtune=" +
                                   options.mtune);

  options.architecture = is64Bit ? Architecture::RV64 : Architecture::RV32;
  target.triple = llvm::Triple(is64Bit ? "riscv64-unknown-linux-gnu"
                                       : "riscv32-unknown-elf");
  target.cpu = is64Bit ? "generic-rv64" : "generic-rv32";
  target.features.addFeaturesVector((*isa)->toFeatures());
  target.features.AddFeature("relax");
  // With no core to schedule for, moving loads up only makes registers spill.
  if (options.mtune.empty())
    setDefault("enable-misched", "false");
  // Without a conditional move, a select costs more than the branch it saves.
  if (!(*isa)->hasExtension("zicond") && options.mtune.empty()) {
    setDefault("phi-node-folding-threshold", "0");
    setDefault("two-entry-phi-node-folding-threshold", "0");
    setDefault("speculate-one-expensive-inst", "false");
  }
  // The generic model hardly unrolls, and no SysY board is short of cache for
  // code.
  target.features.AddFeature("no-default-unroll");
  target.options.MCOptions.ABIName = is64Bit ? "lp64d" : "ilp32";
  target.options.DisableIntegratedAS = true;
  target.codeModel = llvm::CodeModel::Medium;
  return llvm::Error::success();
}

static void describeHost(const MachineOptions &options, Description &target) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetAsmParser();
  target.triple = llvm::Triple(llvm::sys::getProcessTriple());
  target.cpu = options.march;
  if (options.march.empty() || options.march == "native") {
    target.cpu = llvm::sys::getHostCPUName();
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      target.features.AddFeature(feature.getKey(), feature.getValue());
  }
  if (options.forJit)
    target.relocation = llvm::Reloc::PIC_;
}

llvm::Expected<Machine> Machine::create(MachineOptions options) {
  Description target;
  if (options.architecture == Architecture::Host)
    describeHost(options, target);
  else if (llvm::Error error = describeRISCV(options, target))
    return error;
  target.options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  target.options.MCOptions.AsmVerbose = false;
  // GNU as takes a folder in `.file` only with DWARF 5.
  target.options.MCOptions.MCUseDwarfDirectory =
      llvm::MCTargetOptions::DisableDwarfDirectory;

  std::string problem;
  const llvm::Target *backEnd =
      llvm::TargetRegistry::lookupTarget(target.triple, problem);
  if (!backEnd)
    return llvm::createStringError(problem);
  if (options.architecture == Architecture::Host) {
    std::unique_ptr<llvm::MCSubtargetInfo> known(
        backEnd->createMCSubtargetInfo(target.triple, "", ""));
    for (const std::string &name : {target.cpu, options.mtune})
      if (!name.empty() && name != "native" && !known->isCPUStringValid(name))
        return llvm::createStringError("unknown host processor '" + name + "'");
    if (options.mtune == "native")
      options.mtune = llvm::sys::getHostCPUName();
  }
  std::unique_ptr<llvm::TargetMachine> machine(backEnd->createTargetMachine(
      target.triple, target.cpu, target.features.getString(), target.options,
      target.relocation, target.codeModel,
      options.optimize ? llvm::CodeGenOptLevel::Aggressive
                       : llvm::CodeGenOptLevel::None));
  return Machine(std::move(options), std::move(machine));
}

Machine::Machine(MachineOptions options,
                 std::unique_ptr<llvm::TargetMachine> targetMachine)
    : options(std::move(options)), targetMachine(std::move(targetMachine)) {}
Machine::Machine(Machine &&) noexcept = default;
Machine::~Machine() = default;

StringRef Machine::getABI() const {
  return targetMachine->Options.MCOptions.ABIName;
}

bool Machine::hasFeature(StringRef name) const {
  return llvm::any_of(
      targetMachine->getMCSubtargetInfo()->getEnabledProcessorFeatures(),
      [&](const llvm::SubtargetFeatureKV &feature) {
        return feature.Key == name;
      });
}

Tuning Machine::getTuning() const {
  Tuning tuning;
  if (isRISCV()) {
    tuning.is64Bit = options.architecture == Architecture::RV64;
    tuning.hasBitManip = hasFeature("zbb");
    tuning.vectorBits = hasFeature("v") ? 128 : 0;
    return tuning;
  }
  tuning.outOfOrder = true;
  tuning.hasBitManip = true;
  tuning.vectorBits = hasFeature("avx512f") ? 512
                      : hasFeature("avx2")  ? 256
                                            : 128;
  if (targetMachine->getTargetTriple().isX86()) {
    tuning.intRegisters = 14;
    tuning.floatRegisters = hasFeature("avx512f") ? 32 : 16;
  }
  return tuning;
}
