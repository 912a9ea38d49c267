// Takes a program through the stages, up to the product that was asked for.

#include "Compilation.h"

#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "sysy/Frontend/Frontend.h"
#include "sysy/Target/CodeGen.h"
#include "sysy/Target/Toolchain.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;

LogicalResult sysy::report(llvm::Error error) {
  if (!error)
    return success();
  llvm::WithColor::error(llvm::errs(), "sysyc")
      << toString(std::move(error)) << "\n";
  return failure();
}

static llvm::Error writeFile(StringRef path, StringRef contents) {
  std::error_code code;
  llvm::ToolOutputFile file(path, code, llvm::sys::fs::OF_None);
  if (!code) {
    (file.os() << contents).flush();
    code = file.os().error();
    file.os().clear_error();
  }
  if (!code || !llvm::sys::fs::is_regular_file(path))
    file.keep();
  return code ? llvm::createFileError(path, code) : llvm::Error::success();
}

static LogicalResult print(StringRef path,
                           function_ref<void(raw_ostream &)> printTo) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printTo(os);
  return report(writeFile(path, text));
}

Compilation::Compilation(const DriverOptions &options, Machine machine,
                         std::unique_ptr<llvm::MemoryBuffer> input,
                         const DialectRegistry &registry, TimingScope &timing)
    : options(options), machine(std::move(machine)), input(std::move(input)),
      source(*this->input), context(registry, MLIRContext::Threading::DISABLED),
      printer(source, context, llvm::errs()), timing(timing) {
  context.printOpOnDiagnostic(false);
  llvmContext.setDiscardValueNames(true);
  if (options.product == Product::Html)
    html.emplace(source);
}

namespace {
/// Passes on each remark once, though a pass may run twice.
struct RemarkSink : remark::detail::MLIRRemarkStreamerBase {
  explicit RemarkSink(std::optional<HtmlReport> &html) : html(html) {}

  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    std::string message =
        llvm::join(llvm::map_range(remark.getArgs(),
                                   [](const auto &argument) {
                                     return StringRef(argument.val);
                                   }),
                   " ");
    Location loc = remark.getLocation();
    if (auto position = loc->findInstanceOf<FileLineColLoc>())
      loc = position;
    if (!seen.insert({loc, StringAttr::get(loc.getContext(), message)}).second)
      return;
    bool applied = remark.getRemarkTypeString() == "Passed";
    if (html)
      html->addRemark(loc, remark.getCategoryName(), applied, message);
    else
      emitRemark(loc) << message << (applied ? " [-Rpass=" : " [-Rpass-missed=")
                      << remark.getCategoryName() << "]";
  }

  std::optional<HtmlReport> &html;
  DenseSet<std::pair<Location, Attribute>> seen;
};
} // namespace

void Compilation::enableRemarks() {
  remark::RemarkCategories categories;
  // As in clang, a pattern may match any part of a name.
  auto choose = [&](std::optional<std::string> &category,
                    const std::string &pattern) {
    if (html || !pattern.empty())
      category = pattern.empty() ? ".*" : ".*(" + pattern + ").*";
  };
  choose(categories.passed, options.appliedRemarks);
  choose(categories.missed, options.missedRemarks);
  if (categories.passed || categories.missed)
    (void)remark::enableOptimizationRemarks(
        context, std::make_unique<RemarkSink>(html),
        std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}

bool Compilation::isMLIR() const {
  return StringRef(options.input).ends_with(".mlir");
}

LogicalResult Compilation::list() {
  Listing listing = options.product == Product::SyntaxTree ? Listing::SyntaxTree
                    : options.product == Product::Initializers
                        ? Listing::Initializers
                        : Listing::None;
  if (isMLIR())
    return listing == Listing::None
               ? success(import() != nullptr)
               : report(llvm::createStringError(
                     "this stage is only printed from SysY source"));
  std::string text;
  llvm::raw_string_ostream os(text);
  if (failed(checkSysY(source, options.frontend, context, listing, os)))
    return failure();
  return listing == Listing::None ? success()
                                  : report(writeFile(options.output, text));
}

ModuleOp Compilation::import() {
  TimingScope timer = timing.nest("Front end");
  if (isMLIR())
    return parseSourceString<ModuleOp>(source.getText(), &context,
                                       source.getName())
        .release();
  return importSysY(source, options.frontend, context).release();
}

void Compilation::addUserPasses(OpPassManager &pm,
                                ArrayRef<std::string> pipelines) {
  for (StringRef text : pipelines) {
    // A lone pass finds its own level, as it does in sysy-opt.
    if (const PassInfo *pass = PassInfo::lookup(text))
      hasBadPipeline |=
          failed(pass->addToPipeline(pm, "", [](const Twine &problem) {
            return report(llvm::createStringError(problem));
          }));
    else
      hasBadPipeline |= failed(parsePassPipeline(text, pm));
  }
}

PipelineOptions Compilation::getPipelineOptions() {
  PipelineOptions pipeline;
  pipeline.disabled.assign(options.disabledPasses.begin(),
                           options.disabledPasses.end());
  pipeline.tensors =
      isMLIR() || options.frontend.standard == Standard::SysY2026;
  pipeline.affine = isMLIR() || options.hasUserPasses();
  if (options.passesOnLoops.empty() && options.transformScript.empty())
    return pipeline;
  pipeline.onLoops = [this](OpPassManager &pm) {
    addUserPasses(pm, options.passesOnLoops);
    if (options.transformScript.empty())
      return;
    pm.addPass(
        transform::createPreloadLibraryPass({{options.transformScript}}));
    pm.addPass(transform::createInterpreterPass());
  };
  return pipeline;
}

LogicalResult
Compilation::runPasses(ModuleOp module,
                       function_ref<void(OpPassManager &)> build) {
  auto pm = PassManager::on<ModuleOp>(&context, PassManager::Nesting::Implicit);
  build(pm);
  if (pm.empty() || hasBadPipeline)
    return failure(hasBadPipeline);
  pm.enableVerifier(options.verifyEach || options.hasUserPasses());
  // Timers go by a pass's address, which a later stage may use again.
  TimingScope stage = timing.nest("MLIR stage " + std::to_string(++numStages));
  pm.enableTiming(stage);
  return success(succeeded(applyPassManagerCLOptions(pm)) &&
                 succeeded(pm.run(module)));
}

LogicalResult Compilation::lower(ModuleOp module) {
  PipelineOptions pipeline = getPipelineOptions();
  auto runStage = [&](StringRef title,
                      function_ref<void(OpPassManager &)> build) {
    if (failed(runPasses(module, build)))
      return false;
    if (html && !title.empty())
      html->addStage(title, module);
    return true;
  };
  if (!runStage("sysy", [&](OpPassManager &pm) {
        addUserPasses(pm, options.passesOnSysY);
      }))
    return failure();
  if (options.product == Product::SysY)
    return success();

  Tuning tuning = machine.getTuning();
  tuning.parallel = options.parallel && tuning.is64Bit;
  tuning.ignoreCostModels = options.ignoreCostModels;
  tuning.attachTo(module);
  bool optimizes = options.machine.optimize;
  if (!runStage("scf",
                [&](OpPassManager &pm) { buildLowerToSCF(pm, pipeline); }) ||
      !runStage(optimizes ? "scf, optimised" : "", [&](OpPassManager &pm) {
        if (optimizes)
          buildOptimize(pm, pipeline);
        else if (pipeline.onLoops)
          buildRaiseLoops(pm, pipeline);
        addUserPasses(pm, options.passesBeforeLLVM);
      }))
    return failure();
  if (options.product == Product::SCF)
    return success();
  return success(
      runStage("LLVM dialect",
               [&](OpPassManager &pm) { buildLowerToLLVM(pm, pipeline); }) &&
      runStage("", [&](OpPassManager &pm) {
        if (options.lineTables)
          pm.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
      }));
}

/// `code` is assembly for RISC-V, and an object file for the host.
llvm::Expected<int> Compilation::finishWithToolchain(StringRef code) {
  TimingScope timer = timing.nest("Assemble and link");
  SmallString<128> folder;
  if (std::error_code error =
          llvm::sys::fs::createUniqueDirectory("sysyc", folder))
    return llvm::createFileError("the temporary folder", error);
  llvm::scope_exit removeFolder(
      [&] { std::ignore = llvm::sys::fs::remove_directories(folder); });
  std::string file =
      (folder + (machine.isRISCV() ? "/program.s" : "/program.o")).str();
  std::string output = options.product == Product::Run
                           ? (folder + "/program").str()
                           : options.output;
  if (llvm::Error error = writeFile(file, code))
    return error;
  if (llvm::Error error = options.product == Product::Object
                              ? assemble(machine, file, output)
                              : link(machine, file, output, options.parallel))
    return error;
  timer.stop();
  return options.product == Product::Run ? runUnderQemu(machine, output) : 0;
}

int Compilation::generateCode(llvm::Module &module) {
  TimingScope timer = timing.nest("LLVM back end");
  std::string code;
  if (machine.isRISCV() || options.product <= Product::Assembly)
    code = emitAssembly(module, machine);
  else
    code = emitObject(module, machine);
  timer.stop();

  if (html) {
    html->addAssembly(code);
    code = html->render();
  }
  if (options.product <=
      (machine.isRISCV() ? Product::Assembly : Product::Object))
    return failed(report(writeFile(options.output, code)));
  llvm::Expected<int> status = options.machine.forJit
                                   ? runInProcess(code, options.parallel)
                                   : finishWithToolchain(code);
  return status ? *status : failed(report(status.takeError()));
}

// Nothing is freed, since the process ends next.
int Compilation::run() {
  if (options.product < Product::SysY)
    return failed(list());
  enableRemarks();
  ModuleOp module = import();
  if (!module || failed(lower(module)))
    return 1;
  if (options.product <= Product::LLVMDialect)
    return failed(
        print(options.output, [&](raw_ostream &os) { module.print(os); }));

  TimingScope timer = timing.nest("Export to LLVM IR");
  llvm::Module *exported = exportToLLVM(module, machine, llvmContext).release();
  if (!exported)
    return 1;
  timer.stop();
  timer = timing.nest("LLVM optimiser");
  optimize(*exported, machine);
  timer.stop();
  if (options.product == Product::LLVMIR)
    return failed(
        print(options.output, [&](raw_ostream &os) { os << *exported; }));
  if (html)
    html->addStage("LLVM IR", *exported);
  return generateCode(*exported);
}
