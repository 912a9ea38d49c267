// The effects of the runtime's functions.

#include "sysy/Support/Runtime.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::sysy;

RuntimeEffect sysy::getRuntimeEffect(StringRef symbol) {
  return llvm::StringSwitch<RuntimeEffect>(symbol)
      .Cases({"getint", "getch", "getfloat", "putint", "putch", "putfloat"},
             RuntimeEffect::InputOutput)
      .Cases({"putarray", "putfarray", "putf"}, RuntimeEffect::ReadsArray)
      .Cases({"getarray", "getfarray"}, RuntimeEffect::WritesArray)
      .Cases({"_sysy_starttime", "_sysy_stoptime"}, RuntimeEffect::Timer)
      .Default(RuntimeEffect::Unknown);
}
