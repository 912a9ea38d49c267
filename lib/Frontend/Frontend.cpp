// Runs the parser, the checker and the emitter.

#include "sysy/Frontend/Frontend.h"

#include "Emit/Emitter.h"
#include "Syntax/Parser.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::sysy;

static LogicalResult parse(const SourceFile &file, ast::Program &program,
                           ast::Reporter &reporter) {
  ast::Checker checker(program, reporter);
  ast::Parser(file.getText(), checker).parseProgram();
  return success(reporter.getNumErrors() == 0);
}

OwningOpRef<ModuleOp> sysy::importSysY(const SourceFile &file,
                                       const FrontendOptions &options,
                                       MLIRContext &context) {
  ast::Program program;
  ast::Reporter reporter(file, options, context);
  if (failed(parse(file, program, reporter)))
    return nullptr;
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                      func::FuncDialect, scf::SCFDialect, SysYDialect>();
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(FileLineColLoc::get(&context, file.getName(), 0, 0));
  Emitter(program, reporter, *module, options.runTimeChecks).emitProgram();
  return module;
}

LogicalResult sysy::checkSysY(const SourceFile &file,
                              const FrontendOptions &options,
                              MLIRContext &context, Listing listing,
                              raw_ostream &os) {
  ast::Program program;
  ast::Reporter reporter(file, options, context);
  if (failed(parse(file, program, reporter)))
    return failure();
  if (listing == Listing::SyntaxTree)
    printSyntaxTree(program, os);
  else if (listing == Listing::Initializers)
    printInitializers(program, reporter, os);
  return success();
}
