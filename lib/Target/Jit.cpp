// Links an object file into this process, and calls its main.

#include "../../runtime/runtime.h"
#include "sysy/Target/Toolchain.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"

#include "llvm/Support/Signals.h"

#include <dlfcn.h>

using namespace llvm;
using namespace llvm::orc;

static SymbolMap getRuntime(LLJIT &jit) {
  SymbolMap symbols;
  auto add = [&](StringRef name, auto *function) {
    symbols[jit.mangleAndIntern(name)] = {ExecutorAddr::fromPtr(function),
                                          JITSymbolFlags::Exported |
                                              JITSymbolFlags::Callable};
  };
  add("getint", getint);
  add("getch", getch);
  add("getfloat", getfloat);
  add("getarray", getarray);
  add("getfarray", getfarray);
  add("putint", putint);
  add("putch", putch);
  add("putfloat", putfloat);
  add("putarray", putarray);
  add("putfarray", putfarray);
  add("putf", putf);
  add("_sysy_starttime", _sysy_starttime);
  add("_sysy_stoptime", _sysy_stoptime);
  return symbols;
}

Expected<int> mlir::sysy::runInProcess(StringRef object, bool usesThreads) {
  sysyPrepareThreads();
  // LLVM's own loader would close the library at exit, under its threads.
  if (usesThreads && !dlopen("libgomp.so.1", RTLD_NOW | RTLD_GLOBAL))
    return createStringError(
        "cannot load libgomp: install the package libgomp1");
  Expected<std::unique_ptr<LLJIT>> jit =
      LLJITBuilder().setPlatformSetUp(setUpInactivePlatform).create();
  if (!jit)
    return jit.takeError();
  if (Error error =
          (*jit)->getMainJITDylib().define(absoluteSymbols(getRuntime(**jit))))
    return error;
  if (Error error = (*jit)->addObjectFile(MemoryBuffer::getMemBuffer(
          object, "program", /*RequiresNullTerminator=*/false)))
    return error;
  Expected<ExecutorAddr> main = (*jit)->lookup("main");
  if (!main)
    return main.takeError();

  // A fault in the program is not a crash of the compiler.
  sys::unregisterHandlers();
  std::atexit(sysyFinish);
  return main->toPtr<int (*)()>()();
}
