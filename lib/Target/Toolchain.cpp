// Calls gcc and QEMU.

#include "sysy/Target/Toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::sysy;

using Command = SmallVector<std::string>;

/// Runs `command`, whose program comes from the Debian package `package`.
static llvm::Expected<int> execute(const Command &command, StringRef package) {
  llvm::ErrorOr<std::string> program =
      llvm::sys::findProgramByName(command.front());
  if (!program)
    return llvm::createStringError("cannot find '" + command.front() +
                                   "': install the package " + package);
  std::string problem;
  int status = llvm::sys::ExecuteAndWait(
      *program, SmallVector<StringRef>(command.begin(), command.end()),
      std::nullopt, {}, 0, 0, &problem);
  if (status < 0)
    return llvm::createStringError("'" + command.front() +
                                   "' stopped: " + problem);
  return status;
}

static llvm::Error runGcc(const Machine &machine, Command command) {
  command.insert(command.begin(),
                 machine.isRISCV() ? "riscv64-linux-gnu-gcc" : "gcc");
  if (machine.isRISCV())
    command.append({"-march=" + machine.getOptions().march,
                    ("-mabi=" + machine.getABI()).str()});
  llvm::Expected<int> status =
      execute(command, machine.isRISCV() ? "gcc-riscv64-linux-gnu" : "gcc");
  if (status && *status != 0)
    return llvm::createStringError("'" + command.front() + "' failed");
  return status.takeError();
}

llvm::Error sysy::assemble(const Machine &machine, StringRef input,
                           StringRef output) {
  return runGcc(machine, {"-c", input.str(), "-o", output.str()});
}

llvm::Error sysy::link(const Machine &machine, StringRef input,
                       StringRef output, bool usesThreads) {
  Architecture architecture = machine.getOptions().architecture;
  SmallString<128> runtime(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  llvm::sys::path::remove_filename(runtime);
  llvm::sys::path::append(runtime, "../lib/sysy/runtime", getName(architecture),
                          "libsysy.a");
  if (!llvm::sys::fs::exists(runtime))
    return llvm::createStringError(
        "cannot find '" + runtime +
        "': install the package gcc-riscv64-linux-gnu, and build again");

  Command command = {"-static", input.str(), runtime.str().str(), "-o",
                     output.str()};
  if (architecture == Architecture::RV32)
    command.append({"-nostdlib", "-Wl,-melf32lriscv"});
  else
    command.push_back("-Wl,--wrap=main");
  // libgomp can load offloading plugins, which makes a static link warn of
  // dlopen.
  if (usesThreads)
    command.append({"-lgomp", "-pthread",
                    "-Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort"});
  return runGcc(machine, command);
}

llvm::Expected<int> sysy::runUnderQemu(const Machine &machine,
                                       StringRef executable) {
  Command command = {
      ("qemu-" + getName(machine.getOptions().architecture)).str()};
  if (machine.hasFeature("v") && !getenv("QEMU_CPU"))
    command.append({"-cpu", "rv64,v=true,vext_spec=v1.0"});
  command.push_back(executable.str());
  return execute(command, "qemu-user");
}
