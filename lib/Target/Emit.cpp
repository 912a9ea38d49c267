// Runs LLVM's back end.

#include "Libraries.h"
#include "sysy/Target/CodeGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::sysy;

static std::string emit(llvm::Module &module, const Machine &machine,
                        llvm::CodeGenFileType kind) {
  SmallString<0> bytes;
  llvm::raw_svector_ostream os(bytes);
  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(
      getLibraries(module.getTargetTriple())));
  machine.getTargetMachine().addPassesToEmitFile(passes, os, nullptr, kind);
  passes.run(module);
  return std::string(bytes);
}

/// Debian 12's QEMU aborts on the vector conversions that round to zero, so the
/// plain ones take their place, with that mode set around them.
static void writeWithoutRtz(llvm::raw_ostream &os, StringRef line) {
  auto [conversion, rest] = line.split("cvt.rtz.");
  if (line.starts_with("\tvf") && !rest.empty())
    os << "\tfsrmi\t1\n" << conversion << "cvt." << rest << "\n\tfsrmi\t0\n";
  else
    os << line << '\n';
}

std::string sysy::emitAssembly(llvm::Module &module, const Machine &machine) {
  std::string text = emit(module, machine, llvm::CodeGenFileType::AssemblyFile);
  if (!machine.isRISCV())
    return text;
  std::string portable;
  llvm::raw_string_ostream os(portable);
  for (StringRef line : llvm::split(StringRef(text).rtrim('\n'), '\n')) {
    // LLVM lists every implied extension, and GNU as refuses those it does not
    // know.
    if (StringRef directive = "\t.attribute\t5, "; line.starts_with(directive))
      os << directive << '"' << machine.getOptions().march << "\"\n";
    else
      writeWithoutRtz(os, line);
  }
  return portable;
}

std::string sysy::emitObject(llvm::Module &module, const Machine &machine) {
  return emit(module, machine, llvm::CodeGenFileType::ObjectFile);
}
