// Parses sysyc's command line.

#include "Options.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "sysy/Frontend/Flags.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::sysy;
using llvm::createStringError;
namespace cl = llvm::cl;

namespace {
struct Flags {
  using Switch = cl::opt<bool>;
  using Text = cl::opt<std::string>;
  using List = cl::list<std::string>;

  cl::OptionCategory usual{"Compiling"};
  cl::OptionCategory research{"Working on passes"};

  List inputs{cl::Positional, cl::desc("<file.sy, file.mlir or ->")};
  Text output{"o", cl::cat(usual), cl::Prefix, cl::value_desc("file"),
              cl::desc("Write to this file")};
  Switch assembly{"S", cl::cat(usual), cl::desc("Write assembly")};
  Switch object{"c", cl::cat(usual), cl::desc("Write an object file")};
  Switch run{"run", cl::cat(usual),
             cl::desc("Run the program: in process, or under QEMU if a RISC-V "
                      "target is named")};
  Switch syntaxOnly{"fsyntax-only", cl::cat(usual),
                    cl::desc("Only check the program")};
  cl::opt<Product> emit{
      "emit", cl::cat(usual), cl::desc("Print a stage"),
      cl::values(
          clEnumValN(Product::SyntaxTree, "ast", "The syntax tree"),
          clEnumValN(Product::Initializers, "initializers",
                     "Each initialiser, fully braced"),
          clEnumValN(Product::SysY, "sysy", "The sysy dialect"),
          clEnumValN(Product::SCF, "scf", "Structured loops, optimised at -O2"),
          clEnumValN(Product::LLVMDialect, "llvm-dialect", "The LLVM dialect"),
          clEnumValN(Product::LLVMIR, "llvm-ir", "LLVM IR"),
          clEnumValN(Product::Html, "html", "A page with every stage"))};
  Text level{
      "O",
      cl::cat(usual),
      cl::Prefix,
      cl::ValueOptional,
      cl::init("0"),
      cl::value_desc("level"),
      cl::desc("-O0 is the default; -O1, -O2 and -O3 all optimise fully")};
  Switch debug{"g", cl::cat(usual), cl::desc("Add line tables")};
  FrontendFlags frontend{usual};

  cl::opt<Architecture> target{
      "target", cl::cat(usual), cl::desc("Make code for"),
      cl::values(
          clEnumValN(Architecture::RV64, "riscv64", "RV64GC, the default"),
          clEnumValN(Architecture::RV32, "riscv32", "RV32IM, freestanding"),
          clEnumValN(Architecture::Host, "host", "This machine"))};
  Text march{"march", cl::cat(usual), cl::value_desc("isa"),
             cl::desc("RISC-V extensions, or the host's processor")};
  Text mtune{"mtune", cl::cat(usual), cl::value_desc("cpu"),
             cl::desc("The processor to tune for")};
  Switch pku{"riscv", cl::cat(usual),
             cl::desc("PKU's spelling of -S --target=riscv32")};
  Switch pkuOptimized{"perf", cl::cat(usual),
                      cl::desc("PKU's spelling of -S --target=riscv32 -O2")};
  Switch linkStatically{"static", cl::cat(usual),
                        cl::desc("Link statically, as is always done")};
  Switch parallel{
      "fparallel", cl::cat(usual),
      cl::desc("With -O2, run independent iterations on all cores")};

  Switch timeReport{"ftime-report", cl::cat(research),
                    cl::desc("Print the time of each phase and pass")};
  Switch noCostModels{"fno-cost-models", cl::cat(research),
                      cl::desc("Apply every legal transformation")};
  Switch verifyEach{"verify-each", cl::cat(research),
                    cl::desc("Verify the IR after each pass")};
  Text applied{"Rpass", cl::cat(research), cl::ValueOptional,
               cl::value_desc("regex"), cl::desc("Say what these passes did")};
  Text missed{"Rpass-missed", cl::cat(research), cl::ValueOptional,
              cl::value_desc("regex"),
              cl::desc("Say why these passes declined")};
  List passPlugins{"load-pass-plugin", cl::cat(research),
                   cl::value_desc("library"), cl::desc("Load passes")};
  List dialectPlugins{"load-dialect-plugin", cl::cat(research),
                      cl::value_desc("library"), cl::desc("Load dialects")};
  List onSysY{"passes-on-sysy", cl::cat(research), cl::value_desc("pipeline"),
              cl::desc("Run on the sysy dialect")};
  List onLoops{"passes-on-loops", cl::cat(research), cl::value_desc("pipeline"),
               cl::desc("Run once counted loops are scf.for")};
  List beforeLLVM{"passes-before-llvm", cl::cat(research),
                  cl::value_desc("pipeline"),
                  cl::desc("Run last, before the lowering to LLVM")};
  List disabled{"disable-pass", cl::cat(research), cl::CommaSeparated,
                cl::value_desc("pass"), cl::desc("Leave out a built-in pass")};
  Text transform{"transform", cl::cat(research), cl::value_desc("script"),
                 cl::desc("Apply a transform-dialect script to the loops")};
};
} // namespace

static Product getProduct(const Flags &flags) {
  if (flags.syntaxOnly)
    return Product::Nothing;
  if (flags.emit.getNumOccurrences() > 0)
    return flags.emit;
  if (flags.run)
    return Product::Run;
  if (flags.assembly || flags.pku || flags.pkuOptimized)
    return Product::Assembly;
  return flags.object ? Product::Object : Product::Executable;
}

static MachineOptions getMachine(const Flags &flags, Product product) {
  MachineOptions machine{Architecture::RV64, flags.march, flags.mtune};
  if (flags.target.getNumOccurrences() > 0)
    machine.architecture = flags.target;
  else if (flags.pku || flags.pkuOptimized)
    machine.architecture = Architecture::RV32;
  else if (product == Product::Run && !StringRef(flags.march).starts_with("rv"))
    machine.architecture = Architecture::Host;
  machine.optimize = flags.level != "0" || flags.pkuOptimized;
  machine.forJit =
      product == Product::Run && machine.architecture == Architecture::Host;
  return machine;
}

static std::string getDefaultOutput(StringRef input, Product product) {
  if (product == Product::Executable)
    return "a.out";
  StringRef stem = llvm::sys::path::stem(input);
  if (product == Product::Object)
    return (stem + ".o").str();
  return product == Product::Assembly && input != "-" ? (stem + ".s").str()
                                                      : "-";
}

static llvm::Error check(const Flags &flags) {
  if (flags.inputs.size() != 1)
    return createStringError(
        flags.inputs.empty()
            ? "no input file"
            : "more than one input file: a SysY program is one file");
  if (!llvm::is_contained({"", "0", "1", "2", "3"}, StringRef(flags.level)))
    return createStringError("unknown level -O" + flags.level +
                             ": use -O0 or -O2");
  if (flags.output != "-" && llvm::sys::fs::is_regular_file(flags.output) &&
      llvm::sys::fs::equivalent(flags.inputs.front(), flags.output))
    return createStringError("the output '" + flags.output +
                             "' is the input file");
  for (const Flags::Text *pattern : {&flags.applied, &flags.missed})
    if (std::string problem;
        !pattern->empty() && !llvm::Regex(*pattern).isValid(problem))
      return createStringError("invalid pattern in -" + pattern->ArgStr + ": " +
                               problem);
  return llvm::Error::success();
}

llvm::Expected<DriverOptions> sysy::parseCommandLine(int argc, char **argv) {
  static Flags flags;
  registerAsmPrinterCLOptions();
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();
  cl::HideUnrelatedOptions({&flags.usual, &flags.research});
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "sysyc " SYSY_VERSION " (MLIR and LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::ParseCommandLineOptions(argc, argv, "The SysY compiler\n");
  if (llvm::Error error = check(flags))
    return error;

  DriverOptions options;
  if (llvm::Error error =
          flags.frontend.getOptions().moveInto(options.frontend))
    return error;
  options.input = flags.inputs.front();
  options.product = getProduct(flags);
  options.output = flags.output.empty()
                       ? getDefaultOutput(options.input, options.product)
                       : flags.output.getValue();
  options.machine = getMachine(flags, options.product);
  options.lineTables = flags.debug || options.product == Product::Html;
  options.parallel = flags.parallel;
  options.ignoreCostModels = flags.noCostModels;
  options.timeReport = flags.timeReport;
  options.verifyEach = flags.verifyEach;
  auto getPattern = [](const Flags::Text &flag) -> std::string {
    return flag.getNumOccurrences() && flag.empty() ? ".*" : flag.getValue();
  };
  options.appliedRemarks = getPattern(flags.applied);
  options.missedRemarks = getPattern(flags.missed);
  options.passPlugins = flags.passPlugins;
  options.dialectPlugins = flags.dialectPlugins;
  options.passesOnSysY = flags.onSysY;
  options.passesOnLoops = flags.onLoops;
  options.passesBeforeLLVM = flags.beforeLLVM;
  options.disabledPasses = flags.disabled;
  options.transformScript = flags.transform;
  return options;
}
