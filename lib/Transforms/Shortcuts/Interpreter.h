// Runs ops on constants.

#ifndef SYSY_LIB_TRANSFORMS_SHORTCUTS_INTERPRETER_H
#define SYSY_LIB_TRANSFORMS_SHORTCUTS_INTERPRETER_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Analysis/Effects.h"

#include <deque>

namespace mlir::sysy {

/// Arithmetic is done by the ops' own folders. Anything unknown or undefined
/// makes a run fail, as does running out of steps.
class Interpreter {
public:
  struct Array {
    /// Gives the elements that are not written; null if they are unknown.
    memref::GlobalOp initial;
    DenseMap<int64_t, Attribute> written;
  };
  struct Slot {
    Attribute scalar;
    Array *array = nullptr;
    int64_t offset = 0;
  };

  Interpreter(const ProgramAnalysis &program, const SymbolTable &symbols,
              int64_t steps)
      : program(program), symbols(symbols), steps(steps) {}

  /// Lets runs write `object`. They may read the constant globals too.
  Array &addArray(Object object);
  LogicalResult run(Operation *op);
  Attribute getResult(Value value) const { return frame.lookup(value).scalar; }
  int64_t getStepsLeft() const { return steps; }

private:
  using Slots = SmallVector<Slot, 4>;

  FailureOr<Slot> get(Value value);
  FailureOr<Slots> get(ValueRange values);
  FailureOr<Slots> execute(Operation *op, Slots operands);
  FailureOr<Slots> runRegion(Region &region, Slots arguments);
  FailureOr<Slots> runFor(scf::ForOp loop, const Slots &operands);
  FailureOr<Slots> runWhile(scf::WhileOp loop, Slots carried);
  FailureOr<Slots> runCall(func::CallOp call, const Slots &arguments);
  FailureOr<Slots> runMemoryOp(Operation *op, ArrayRef<Slot> operands);
  FailureOr<Slots> fold(Operation *op, const Slots &operands);

  const ProgramAnalysis &program;
  const SymbolTable &symbols;
  int64_t steps;
  DenseMap<Value, Slot> frame;
  std::deque<Array> arrays;
  DenseMap<Object, Array *> named;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TRANSFORMS_SHORTCUTS_INTERPRETER_H
