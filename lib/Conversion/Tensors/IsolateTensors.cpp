// Keeps tensor values from crossing calls and statements.

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "sysy/Conversion/Tensors/Passes.h"
#include "sysy/Dialect/SysYOps.h"

namespace mlir::sysy {
#define GEN_PASS_DEF_ISOLATETENSORS
#include "sysy/Conversion/Tensors/Passes.h.inc"
} // namespace mlir::sysy

using namespace mlir;
using namespace mlir::sysy;

static bool isTensor(Type type) { return isa<RankedTensorType>(type); }

static RefType getHome(Type tensor) {
  auto type = cast<RankedTensorType>(tensor);
  return RefType::get(type.getShape(), type.getElementType());
}

static void returnByReference(func::FuncOp function) {
  (void)function.insertArgument(0, getHome(function.getResultTypes().front()),
                                nullptr, function.getLoc());
  (void)function.eraseResult(0);
  function.walk([&](Operation *op) {
    if (!isa<ReturnOp, func::ReturnOp>(op))
      return;
    OpBuilder builder(op);
    WriteOp::create(builder, op->getLoc(), op->getOperand(0),
                    function.getArgument(0));
    op->setOperands({});
  });
}

namespace {
class Isolator {
public:
  void passResult(func::CallOp call);
  void saveIfChanged(ReadOp read);
  LogicalResult copyExpression(WriteOp write);

private:
  Value copy(OpBuilder &builder, Value value, IRMapping &copies);

  /// Variables that are written once, before they are read.
  DenseSet<Value> temporaries;
};
} // namespace

void Isolator::passResult(func::CallOp call) {
  ImplicitLocOpBuilder builder(call.getLoc(), call);
  Value home = VarOp::create(builder, getHome(call.getType(0)), "result");
  temporaries.insert(home);
  SmallVector<Value> arguments = {home};
  llvm::append_range(arguments, call.getOperands());
  func::CallOp::create(builder, call.getCallee(), TypeRange(), arguments);
  call->replaceAllUsesWith(ReadOp::create(builder, home));
  call.erase();
}

/// The last op of the block of `read` that needs its value.
static Operation *findLastUse(Operation *read) {
  SetVector<Operation *> users;
  users.insert(read);
  Operation *last = read;
  for (size_t i = 0; i < users.size(); ++i) {
    Operation *statement = read->getBlock()->findAncestorOpInBlock(*users[i]);
    if (!statement)
      return read->getBlock()->getTerminator();
    last = last->isBeforeInBlock(statement) ? statement : last;
    users.insert_range(users[i]->getUsers());
  }
  return last;
}

void Isolator::saveIfChanged(ReadOp read) {
  Operation *last = findLastUse(read);
  bool mayChange = last->getNumRegions() > 0;
  for (Operation *op = read; op != last; op = op->getNextNode())
    mayChange |= op->walk([](Operation *inner) {
                     return isa<func::CallOp, StoreOp, WriteOp, InitOp>(inner)
                                ? WalkResult::interrupt()
                                : WalkResult::advance();
                   }).wasInterrupted();
  if (!mayChange || temporaries.contains(read.getRef()))
    return;
  ImplicitLocOpBuilder builder(read.getLoc(), read);
  Value saved = VarOp::create(builder, read.getRef().getType(), "saved");
  WriteOp::create(builder, ReadOp::create(builder, read.getRef()), saved);
  read.getRefMutable().set(saved);
}

/// Null if the value does not come from an expression.
Value Isolator::copy(OpBuilder &builder, Value value, IRMapping &copies) {
  if (!isTensor(value.getType()) || copies.contains(value))
    return copies.lookupOrDefault(value);
  Operation *op = value.getDefiningOp();
  if (!op ||
      !(isa<ReadOp, SplatOp, MatmulOp>(op) ||
        op->hasTrait<OpTrait::Elementwise>()) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return copy(builder, operand, copies);
      }))
    return nullptr;
  return builder.clone(*op, copies)->getResult(0);
}

LogicalResult Isolator::copyExpression(WriteOp write) {
  OpBuilder builder(write);
  IRMapping copies;
  Value value = copy(builder, write.getValue(), copies);
  if (!value)
    return write.emitOpError(
        "takes a tensor that does not come from a tensor expression");
  write.getValueMutable().set(value);
  return success();
}

namespace {
struct IsolateTensors : sysy::impl::IsolateTensorsBase<IsolateTensors> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    // Tensors of other origin are for other passes.
    if (!module
             .walk([](Operation *op) {
               return isa<ReadOp, WriteOp, SplatOp>(op)
                          ? WalkResult::interrupt()
                          : WalkResult::advance();
             })
             .wasInterrupted())
      return markAllAnalysesPreserved();
    Isolator isolator;
    for (auto function : module.getOps<func::FuncOp>())
      if (function.getNumResults() == 1 &&
          isTensor(function.getResultTypes().front()))
        returnByReference(function);
    module.walk([&](func::CallOp call) {
      if (call.getNumResults() == 1 && isTensor(call.getType(0)))
        isolator.passResult(call);
    });
    module.walk([&](ReadOp read) { isolator.saveIfChanged(read); });
    if (module
            .walk([&](WriteOp write) {
              return WalkResult(isolator.copyExpression(write));
            })
            .wasInterrupted())
      return signalPassFailure();
    module.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      if (llvm::any_of(op->getResultTypes(), isTensor) && isOpTriviallyDead(op))
        op->erase();
    });
  }
};
} // namespace
