// Summarises functions bottom-up, and answers alias queries from call sites.

#include "sysy/Analysis/Effects.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "sysy/Support/Endless.h"
#include "sysy/Support/Runtime.h"

using namespace mlir;
using namespace mlir::sysy;

/// A larger set becomes "anything", which keeps summaries linear in size.
static constexpr size_t maxObjects = 96;

Value sysy::getRoot(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

static bool isParameter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner()->isEntryBlock() &&
         isa<func::FuncOp>(argument.getOwner()->getParentOp());
}

Object sysy::getObject(Value memref) {
  Value root = getRoot(memref);
  if (auto address = root.getDefiningOp<memref::GetGlobalOp>())
    return Attribute(address.getNameAttr().getAttr());
  return root.getDefiningOp<memref::AllocaOp>() || isParameter(root)
             ? Object(root)
             : Object();
}

/// Leaves out the local arrays of `scope`.
static void add(Effects::Objects &objects, Object object, Operation *scope) {
  auto local = dyn_cast_if_present<Value>(object);
  if (local && local.getDefiningOp() &&
      scope->isProperAncestor(local.getDefiningOp()))
    return;
  objects.insert(objects.size() < maxObjects || objects.contains(object)
                     ? object
                     : Object());
}

static void addUnknown(Effects &effects) {
  effects.reads.insert(Object());
  effects.writes.insert(Object());
  effects.isObservable = true;
}

void ProgramAnalysis::addCallEffects(func::CallOp call, Operation *scope,
                                     Effects &effects) const {
  func::FuncOp callee = getCallee(call);
  if (callee && callee.isExternal()) {
    auto variadic = callee->getAttrOfType<StringAttr>("sysy.variadic");
    RuntimeEffect effect =
        getRuntimeEffect(variadic ? variadic : callee.getNameAttr());
    if (effect == RuntimeEffect::Unknown)
      return addUnknown(effects);
    effects.isObservable = true;
    for (Value argument : call.getOperands())
      if (isa<MemRefType>(argument.getType()))
        add(effect == RuntimeEffect::WritesArray ? effects.writes
                                                 : effects.reads,
            getObject(argument), scope);
    return;
  }
  auto found = summaries.find(callee);
  if (found == summaries.end())
    return addUnknown(effects);
  const Effects &summary = found->second;
  effects.isObservable |= summary.isObservable;
  effects.isEndless |= summary.isEndless;
  auto addAll = [&](Effects::Objects &to, const Effects::Objects &from) {
    for (Object object : from) {
      if (auto parameter = dyn_cast_if_present<Value>(object))
        object = getObject(
            call.getOperand(cast<BlockArgument>(parameter).getArgNumber()));
      add(to, object, scope);
    }
  };
  addAll(effects.reads, summary.reads);
  addAll(effects.writes, summary.writes);
}

void ProgramAnalysis::addEffects(Operation *op, Operation *scope,
                                 Effects &effects) const {
  if (auto call = dyn_cast<func::CallOp>(op))
    return addCallEffects(call, scope, effects);
  if (isEndlessMark(op) || isa<cf::AssertOp>(op)) {
    (isEndlessMark(op) ? effects.isEndless : effects.isObservable) = true;
    return;
  }
  if (auto described = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<MemoryEffects::EffectInstance, 2> instances;
    described.getEffects(instances);
    for (const MemoryEffects::EffectInstance &instance : instances) {
      if (isa<MemoryEffects::Allocate>(instance.getEffect()))
        continue;
      if (!instance.getValue())
        addUnknown(effects);
      else
        add(isa<MemoryEffects::Read>(instance.getEffect()) ? effects.reads
                                                           : effects.writes,
            getObject(instance.getValue()), scope);
    }
  } else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
             !isa<func::FuncOp, scf::ExecuteRegionOp>(op)) {
    addUnknown(effects);
  }
}

Effects ProgramAnalysis::getEffects(Operation *op) const {
  Effects effects;
  op->walk([&](Operation *inner) { addEffects(inner, op, effects); });
  return effects;
}

/// Tarjan's algorithm, whose components come out callees first.
void ProgramAnalysis::sortFunctions(ArrayRef<func::FuncOp> functions) {
  DenseMap<Operation *, size_t> lowLinks;
  SmallVector<func::FuncOp> stack;
  std::function<size_t(func::FuncOp)> visit = [&](func::FuncOp function) {
    size_t depth = stack.size();
    if (auto [entry, isNew] = lowLinks.try_emplace(function, depth); !isNew)
      return entry->second;
    stack.push_back(function);
    size_t lowLink = SIZE_MAX;
    function.walk([&](Operation *op) {
      if (auto address = dyn_cast<func::ConstantOp>(op))
        addressTaken.insert(address.getValueAttr().getAttr());
      auto call = dyn_cast<func::CallOp>(op);
      func::FuncOp callee = call ? getCallee(call) : nullptr;
      if (!callee || callee.isExternal())
        return;
      lowLink = std::min(lowLink, visit(callee));
      if (llvm::any_of(call.getOperandTypes(), llvm::IsaPred<MemRefType>))
        callSites[callee].push_back(
            llvm::map_to_vector(call.getOperands(), [](Value operand) {
              return classify(isa<MemRefType>(operand.getType())
                                  ? getObject(operand)
                                  : Object());
            }));
    });
    if (lowLink <= depth)
      recursive.insert(function);
    if (lowLink < depth)
      return lowLinks[function] = lowLink;
    while (stack.size() > depth) {
      order.push_back(stack.pop_back_val());
      lowLinks[order.back()] = SIZE_MAX;
    }
    return SIZE_MAX;
  };
  for (func::FuncOp function : functions)
    if (!function.isExternal())
      visit(function);
}

ProgramAnalysis::ProgramAnalysis(Operation *module) {
  auto functions =
      llvm::to_vector(cast<ModuleOp>(module).getOps<func::FuncOp>());
  for (func::FuncOp function : functions)
    byName[function.getNameAttr()] = function;
  sortFunctions(functions);

  // A call of another function in the same cycle has unknown effects. SysY has
  // no prototypes, so it has no such cycles.
  auto measure = [](const Effects &effects) {
    return std::tuple(effects.reads.size(), effects.writes.size(),
                      effects.isObservable, effects.isEndless);
  };
  for (func::FuncOp function : order) {
    summaries[function] = {};
    for (bool grew = true; grew;) {
      Effects effects = getEffects(function);
      grew = isRecursive(function) &&
             measure(effects) > measure(summaries[function]);
      summaries[function] = std::move(effects);
    }
  }
}

func::FuncOp ProgramAnalysis::getCallee(func::CallOp call) const {
  return byName.lookup(call.getCalleeAttr().getAttr());
}

bool ProgramAnalysis::areAllCallsKnown(func::FuncOp function) const {
  return function.isPrivate() && !addressTaken.contains(function.getNameAttr());
}

ProgramAnalysis::Origin ProgramAnalysis::classify(Object object) {
  if (!object)
    return {Origin::Anything, nullptr};
  if (auto name = dyn_cast<Attribute>(object))
    return {Origin::Global, name.getAsOpaquePointer()};
  auto value = cast<Value>(object);
  return {isa<BlockArgument>(value) ? Origin::Parameter : Origin::Local,
          value.getAsOpaquePointer()};
}

bool ProgramAnalysis::mayAlias(Origin a, Origin b,
                               DenseSet<OriginPair> &visited) const {
  if (a.kind < b.kind)
    std::swap(a, b);
  if (b.kind == Origin::Anything || a.identity == b.identity)
    return true;
  if (a.kind != Origin::Parameter || b.kind == Origin::Local ||
      !visited.insert({a.identity, b.identity}).second)
    return false;
  auto asParameter = [](Origin origin) {
    return cast<BlockArgument>(Value::getFromOpaquePointer(origin.identity));
  };
  auto function = cast<func::FuncOp>(asParameter(a).getOwner()->getParentOp());
  if (!areAllCallsKnown(function))
    return true;
  auto sites = callSites.find(function);
  return sites != callSites.end() &&
         llvm::any_of(sites->second, [&](ArrayRef<Origin> arguments) {
           return mayAlias(arguments[asParameter(a).getArgNumber()],
                           b.kind == Origin::Global
                               ? b
                               : arguments[asParameter(b).getArgNumber()],
                           visited);
         });
}

bool ProgramAnalysis::mayAlias(Object a, Object b) const {
  Origin first = classify(a);
  Origin second = classify(b);
  if (!a || !b || a == b)
    return true;
  if (std::max(first.kind, second.kind) != Origin::Parameter ||
      first.kind == Origin::Local || second.kind == Origin::Local)
    return false;
  auto [entry, isNew] =
      aliasCache.try_emplace({first.identity, second.identity});
  if (isNew) {
    DenseSet<OriginPair> visited;
    entry->second = mayAlias(first, second, visited);
  }
  return entry->second;
}

bool ProgramAnalysis::mayAlias(Object a, const Effects::Objects &b) const {
  return llvm::any_of(b, [&](Object other) { return mayAlias(a, other); });
}

bool ProgramAnalysis::mayAlias(const Effects::Objects &a,
                               const Effects::Objects &b) const {
  return llvm::any_of(a, [&](Object object) { return mayAlias(object, b); });
}

bool ProgramAnalysis::conflict(const Effects &a, const Effects &b) const {
  return (a.isOrdered() && b.isOrdered()) || mayAlias(a.writes, b.writes) ||
         mayAlias(a.writes, b.reads) || mayAlias(a.reads, b.writes);
}

bool ProgramAnalysis::isExclusive(Object object, const Effects &effects) const {
  auto hasOther = [&](const Effects::Objects &objects) {
    return llvm::any_of(objects, [&](Object other) {
      return other != object && mayAlias(object, other);
    });
  };
  return object && !hasOther(effects.writes) &&
         !(effects.writes.contains(object) && hasOther(effects.reads));
}
