// Finds the calls, loops and tables that can be computed now.

#include "Interpreter.h"
#include "sysy/Analysis/Uses.h"
#include "sysy/Support/Globals.h"
#include "sysy/Support/Remarks.h"
#include "sysy/Transforms/Shortcuts/Passes.h"
#include "sysy/Transforms/Utils/Loops.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_EVALUATECONSTANTS
#include "sysy/Transforms/Shortcuts/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

/// In ops that are run.
static constexpr int64_t stepsPerAttempt = 12000;
static constexpr int64_t stepsPerModule = 36000;
static constexpr int64_t maxTableElements = 4096;

namespace {
/// An array that could become constant.
struct Table {
  Object object;
  memref::GlobalOp global;
  SmallVector<Value> addresses;

  MemRefType getType() const {
    return cast<MemRefType>(addresses.front().getType());
  }
};

class Evaluator {
public:
  Evaluator(ModuleOp module, const ProgramAnalysis &program)
      : program(program), symbols(module), inserter(module),
        globals(collectGlobalAddresses(module)) {}

  void visit(Operation *parent);

  SmallVector<Operation *> evaluated;

private:
  bool evaluate(Operation *op);
  std::optional<Table> getTable(Object object);
  bool findWriters(Operation *op, ArrayRef<Table> tables,
                   SetVector<Operation *> &writers);
  void makeConstant(Table &table, const Interpreter::Array &array);

  const ProgramAnalysis &program;
  SymbolTable symbols;
  SymbolInserter inserter;
  GlobalAddresses globals;
  DenseSet<Operation *> done;
  int64_t stepsLeft = stepsPerModule;
};
} // namespace

std::optional<Table> Evaluator::getTable(Object object) {
  Table table = {object, nullptr, {}};
  if (auto name = dyn_cast_if_present<Attribute>(object)) {
    table.global = symbols.lookup<memref::GlobalOp>(cast<StringAttr>(name));
    table.addresses = globals.lookup(table.global);
  } else if (object && cast<Value>(object).getDefiningOp()) {
    table.addresses = {cast<Value>(object)};
  }
  if (table.addresses.empty() || !table.getType().hasStaticShape() ||
      table.getType().getNumElements() > maxTableElements ||
      (table.global && !getInitialElement(table.global, 0)))
    return std::nullopt;
  return table;
}

/// Finds the ops beside `op` that write the tables. All other uses must follow.
bool Evaluator::findWriters(Operation *op, ArrayRef<Table> tables,
                            SetVector<Operation *> &writers) {
  Block *block = op->getBlock();
  SmallVector<Operation *> readers;
  for (const Table &table : tables) {
    Uses uses;
    for (Value address : table.addresses)
      uses.add(address, program);
    for (Operation *user : uses.users) {
      Operation *statement = block->findAncestorOpInBlock(*user);
      if (!statement || done.contains(statement))
        return false;
      if (program.mayAlias(table.object, program.getEffects(user).writes))
        writers.insert(statement);
      else
        readers.push_back(statement);
    }
  }
  auto sorted = writers.takeVector();
  llvm::sort(sorted,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  writers.insert_range(sorted);
  return llvm::all_of(readers, [&](Operation *reader) {
    return writers.contains(reader) || writers.back()->isBeforeInBlock(reader);
  });
}

void Evaluator::makeConstant(Table &table, const Interpreter::Array &array) {
  MemRefType type = table.getType();
  Location loc = table.addresses.front().getLoc();
  SmallVector<Attribute> elements;
  for (int64_t i : llvm::seq(type.getNumElements())) {
    Attribute element = array.written.lookup(i);
    elements.push_back(
        element ? element
        : table.global
            ? getInitialElement(table.global, i)
            : Builder(loc.getContext()).getZeroAttr(type.getElementType()));
  }
  auto contents = DenseElementsAttr::get(
      RankedTensorType::get(type.getShape(), type.getElementType()), elements);
  if (table.global) {
    table.global.setInitialValueAttr(contents);
    table.global.setConstant(true);
    return;
  }
  OpBuilder builder(table.addresses.front().getDefiningOp());
  table.addresses.front().replaceAllUsesWith(getAddress(
      builder, loc,
      createGlobal(inserter, loc, "table", contents, /*isConstant=*/true)));
}

bool Evaluator::evaluate(Operation *op) {
  if (stepsLeft <= 0 || !llvm::all_of(getInputs(op), [](Value input) {
        return input.getDefiningOp<arith::ConstantOp>() ||
               isa<MemRefType>(input.getType());
      }))
    return false;
  Effects effects = program.getEffects(op);
  if (effects.isOrdered())
    return false;
  SmallVector<Table> tables;
  for (Object object : effects.writes) {
    std::optional<Table> table = getTable(object);
    if (!table)
      return false;
    tables.push_back(*table);
  }
  SetVector<Operation *> writers;
  writers.insert(op);
  if (!findWriters(op, tables, writers))
    return false;

  // A table starts unknown, so that running its writers again changes nothing.
  Interpreter interpreter(program, symbols, stepsPerAttempt);
  auto arrays = llvm::map_to_vector(tables, [&](const Table &table) {
    return &interpreter.addArray(table.object);
  });
  bool ranToEnd = llvm::all_of(writers, [&](Operation *writer) {
    return succeeded(interpreter.run(writer));
  });
  stepsLeft -= stepsPerAttempt - interpreter.getStepsLeft();
  if (!ranToEnd)
    return false;

  remarkApplied(op, "evaluate-constants",
                tables.empty() ? "computed at compile time"
                               : "made a constant table");
  for (auto [table, array] : llvm::zip(tables, arrays))
    makeConstant(table, *array);
  for (Operation *writer : writers) {
    OpBuilder builder(writer);
    for (Value result : writer->getResults())
      result.replaceAllUsesWith(arith::ConstantOp::create(
          builder, writer->getLoc(),
          cast<TypedAttr>(interpreter.getResult(result))));
    done.insert(writer);
    evaluated.push_back(writer);
  }
  return true;
}

void Evaluator::visit(Operation *parent) {
  parent->walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isCandidate =
        isa<func::CallOp, scf::ForOp, scf::WhileOp, scf::ExecuteRegionOp>(op) &&
        getRole(op) != Role::Fallback;
    return done.contains(op) || (isCandidate && evaluate(op))
               ? WalkResult::skip()
               : WalkResult::advance();
  });
}

namespace {
struct EvaluateConstants
    : sysy::impl::EvaluateConstantsBase<EvaluateConstants> {
  void runOnOperation() override {
    const auto &program = getAnalysis<ProgramAnalysis>();
    Evaluator evaluator(getOperation(), program);
    for (func::FuncOp function : program.getFunctions())
      evaluator.visit(function);
    for (Operation *op : evaluator.evaluated)
      op->erase();
  }
};
} // namespace
