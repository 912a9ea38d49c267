// Reports what the analyses find, for tests and for people.

#include "sysy/Analysis/Nest.h"
#include "sysy/Transforms/Program/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_PRINTANALYSIS
#include "sysy/Transforms/Program/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static std::string describe(const Effects::Objects &objects) {
  auto names = llvm::map_to_vector(objects, [](Object object) -> std::string {
    if (!object)
      return "anything";
    if (auto name = dyn_cast<Attribute>(object))
      return "@" + cast<StringAttr>(name).str();
    return "parameter " +
           std::to_string(
               cast<BlockArgument>(cast<Value>(object)).getArgNumber());
  });
  return "[" + llvm::join(names, ", ") + "]";
}

static void printEffects(func::FuncOp function,
                         const ProgramAnalysis &program) {
  Effects effects = program.getEffects(function);
  emitRemark(function.getLoc()) << "reads " << describe(effects.reads)
                                << ", writes " << describe(effects.writes)
                                << (effects.isObservable ? ", observable" : "")
                                << (effects.isEndless ? ", may not end" : "");
  for (BlockArgument parameter : function.getArguments())
    if (isa<MemRefType>(parameter.getType()) &&
        !program.isExclusive(Value(parameter), effects))
      emitRemark(function.getLoc())
          << "parameter " << parameter.getArgNumber() << " may alias";
}

static void printRanges(Operation *op) {
  if (!isa<func::CallOp, func::ReturnOp>(op))
    return;
  for (Value operand : op->getOperands())
    if (Interval range = Ranges(op).get(operand); operand.getType().isInteger())
      emitRemark(op->getLoc())
          << "in [" << range.min << ", " << range.max << "]";
}

static void printDependences(scf::ForOp loop, const ProgramAnalysis &program) {
  Nest nest(loop, program);
  if (!nest.getObstacle().empty()) {
    emitRemark(loop.getLoc()) << "not analysed: " << nest.getObstacle();
    return;
  }
  SetVector<StringAttr> found;
  for (const Access &a : nest.getAccesses())
    for (const Access &b : nest.getAccesses()) {
      StringRef kind = !a.isWrite ? "anti" : b.isWrite ? "output" : "flow";
      auto add = [&](StringRef directions, ArrayRef<Order> orders) {
        if (nest.mayDepend(a, b, orders))
          found.insert(
              StringAttr::get(loop.getContext(), kind + " " + directions));
      };
      if (nest.countCommonLoops(a, b) == 1) {
        add("(<)", Order::Earlier);
        continue;
      }
      add("(<, <)", {Order::Earlier, Order::Earlier});
      add("(<, =)", {Order::Earlier, Order::Same});
      add("(<, >)", {Order::Earlier, Order::Later});
    }
  InFlightDiagnostic remark =
      emitRemark(loop.getLoc(), found.empty() ? "independent" : "carries");
  for (StringAttr dependence : found)
    remark << " " << dependence.getValue();
  if (!nest.getAssumptions().empty())
    remark << ", if a run-time check holds";
}

namespace {
struct PrintAnalysis : sysy::impl::PrintAnalysisBase<PrintAnalysis> {
  using Base::Base;

  void runOnOperation() override {
    if (!llvm::is_contained({"effects", "ranges", "dependences"},
                            StringRef(what))) {
      emitError(getOperation().getLoc(),
                "'what' must be effects, ranges or dependences");
      return signalPassFailure();
    }
    const auto &program = getAnalysis<ProgramAnalysis>();
    for (func::FuncOp function : program.getFunctions()) {
      if (what == "effects")
        printEffects(function, program);
      else if (what == "ranges")
        function.walk(printRanges);
      else
        for (scf::ForOp loop : collectLoops(function))
          printDependences(loop, program);
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
