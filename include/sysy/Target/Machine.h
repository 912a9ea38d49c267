// The processor that code is made for.

#ifndef SYSY_TARGET_MACHINE_H
#define SYSY_TARGET_MACHINE_H

#include "sysy/Support/Tuning.h"
#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::sysy {

enum class Architecture : uint8_t { RV64, RV32, Host };

/// "riscv64", "riscv32" or "host".
StringRef getName(Architecture architecture);

struct MachineOptions {
  Architecture architecture = Architecture::RV64;
  /// As gcc's -march and -mtune; empty for the defaults.
  std::string march;
  std::string mtune;
  bool optimize = false;
  /// Whether the code will run in this process.
  bool forJit = false;
};

class Machine {
public:
  static llvm::Expected<Machine> create(MachineOptions options);
  Machine(Machine &&) noexcept;
  ~Machine();

  /// With the defaults filled in.
  const MachineOptions &getOptions() const { return options; }
  bool isRISCV() const { return options.architecture != Architecture::Host; }
  /// The RISC-V calling convention, such as "lp64d".
  StringRef getABI() const;
  bool hasFeature(StringRef name) const;
  Tuning getTuning() const;
  llvm::TargetMachine &getTargetMachine() const { return *targetMachine; }

private:
  Machine(MachineOptions options,
          std::unique_ptr<llvm::TargetMachine> targetMachine);

  MachineOptions options;
  std::unique_ptr<llvm::TargetMachine> targetMachine;
};

} // namespace mlir::sysy

#endif // SYSY_TARGET_MACHINE_H
