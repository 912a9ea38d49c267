// The compiler driver.

#include "Compilation.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "sysy/Registration.h"
#include "sysy/Support/LargeStack.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::sysy;

/// bin/sysyc starts fast because it is linked statically. A plugin needs the
/// shared libraries, so libexec/sysyc takes over.
static llvm::Error switchToSharedLibraries(char **argv) {
  SmallString<128> twin(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  if (llvm::sys::path::parent_path(twin).ends_with("/libexec"))
    return llvm::Error::success();
  llvm::sys::path::remove_filename(twin);
  llvm::sys::path::append(twin, "../libexec/sysyc");
  execv(twin.c_str(), argv);
  return llvm::createFileError(twin, llvm::errnoAsErrorCode());
}

static llvm::Error loadPlugins(const DriverOptions &options,
                               DialectRegistry &registry, char **argv) {
  if (options.passPlugins.empty() && options.dialectPlugins.empty())
    return llvm::Error::success();
  if (llvm::Error error = switchToSharedLibraries(argv))
    return error;
  for (const std::string &path : options.passPlugins) {
    llvm::Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  for (const std::string &path : options.dialectPlugins) {
    llvm::Expected<DialectPlugin> plugin = DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  return llvm::Error::success();
}

static llvm::Expected<int> compile(int argc, char **argv) {
  DialectRegistry registry;
  registerSysYDialects(registry);
  registerSysYPasses();
  llvm::Expected<DriverOptions> options = parseCommandLine(argc, argv);
  if (!options)
    return options.takeError();
  if (llvm::Error error = loadPlugins(*options, registry, argv))
    return error;
  for (const std::string &name : options->disabledPasses)
    if (!PassInfo::lookup(name))
      return llvm::createStringError("unknown pass in --disable-pass=" + name);
  llvm::Expected<Machine> machine = Machine::create(options->machine);
  if (!machine)
    return machine.takeError();
  auto input = llvm::MemoryBuffer::getFileOrSTDIN(options->input);
  if (!input)
    return llvm::createFileError(options->input, input.getError());

  DefaultTimingManager timers;
  applyDefaultTimingManagerCLOptions(timers);
  if (options->timeReport)
    timers.setEnabled(true);
  TimingScope timing = timers.getRootScope();
  // Taking the IR apart would only cost time.
  static auto *compilation = new Compilation(
      *options, std::move(*machine), std::move(*input), registry, timing);
  return compilation->run();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  return runOnLargeStack([&] {
    llvm::Expected<int> status = compile(argc, argv);
    return status ? *status : failed(report(status.takeError()));
  });
}
