// Emits types, globals, functions and local variables.
//
// A record is passed as a reference to a copy, and returned through a
// reference that comes first. With -fcheck, an array brings its bounds along.

#include "Emitter.h"

using namespace mlir;
using namespace mlir::sysy;

Emitter::Emitter(const ast::Program &program, const ast::Reporter &reporter,
                 ModuleOp module, bool checks)
    : program(program), reporter(reporter), module(module), checks(checks),
      builder(module.getLoc(), module.getContext()), symbols(module) {}

RecordType Emitter::getRecordType(const ast::Type &record) {
  if (RecordType known = records.lookup(&record))
    return known;
  auto members = llvm::map_to_vector(record.members, [&](const auto &member) {
    return builder.getAttr<MemberAttr>(builder.getStringAttr(member.name),
                                       getRefType(*member.type), member.offset);
  });
  auto type = builder.getType<RecordType>(
      builder.getStringAttr(record.tag.empty() ? "unnamed" : record.tag),
      record.size, record.alignment, members);
  records[&record] = type;
  return type;
}

Type Emitter::getValueType(const ast::Type &type) {
  if (type.isArray())
    return RankedTensorType::get(type.getShape(),
                                 getValueType(*type.getLeaf()));
  if (type.isRecord())
    return getRecordType(type);
  if (type.isInteger())
    return builder.getIntegerType(type.size * 8);
  return builder.getF32Type();
}

RefType Emitter::getRefType(const ast::Type &type) {
  SmallVector<int64_t> shape = type.getShape();
  if (!type.isComplete)
    shape.front() = ShapedType::kDynamic;
  return RefType::get(shape, getValueType(*type.getLeaf()));
}

FunctionType Emitter::getFunctionType(const ast::Function &function) {
  SmallVector<Type> inputs;
  SmallVector<Type> results;
  if (function.result->isRecord())
    inputs.push_back(getRefType(*function.result));
  else if (function.result->kind != ast::Type::Void)
    results.push_back(getValueType(*function.result));
  if (function.kind == ast::Function::Timer)
    inputs.push_back(builder.getI32Type());
  for (const ast::Variable *parameter : function.parameters) {
    const ast::Type &type = *parameter->type;
    inputs.push_back(type.isScalar() ? getValueType(type) : getRefType(type));
    if (checks && type.isArray() && function.kind == ast::Function::User)
      inputs.append(2, builder.getI64Type());
  }
  return builder.getFunctionType(inputs, results);
}

void Emitter::addSymbol(Operation *symbol) {
  symbols.insert(symbol);
  symbol->moveBefore(module.getBody(), module.getBody()->end());
}

void Emitter::declareRuntime(const ast::Function &function) {
  func::FuncOp &declaration = functions[&function];
  // A timer can also be called by its symbol.
  declaration = module.lookupSymbol<func::FuncOp>(function.symbol);
  if (declaration)
    return;
  declaration = func::FuncOp::create(builder.getUnknownLoc(), function.symbol,
                                     getFunctionType(function));
  declaration.setPrivate();
  addSymbol(declaration);
}

void Emitter::emitGlobal(const ast::Variable &variable, const Twine &name) {
  OpBuilder detached(builder.getContext());
  auto global = GlobalOp::create(
      detached, reporter.getLocation(variable.span), name.str(),
      getRefType(*variable.type),
      variable.initializer ? getConstants(*variable.initializer, *variable.type)
                           : nullptr,
      variable.isConst && !variable.isPassed);
  addSymbol(global);
  globals[&variable] = global;
}

Place Emitter::getAddress(GlobalOp global) {
  return Place(
      AddressOfOp::create(builder, global.getType(), global.getName()));
}

Place Emitter::createVariable(StringRef name, const ast::Type &type) {
  return Place(VarOp::create(builder, getRefType(type), name));
}

void Emitter::emitLocal(const ast::Variable &variable) {
  if (variable.storage == ast::Variable::Static)
    return emitGlobal(variable, currentFunction->name + "." + variable.name);
  Place place = createVariable(variable.name, *variable.type);
  if (checks && variable.type->isScalar() &&
      (!variable.initializer || variable.isUsedInOwnInitializer))
    place.isSet = VarOp::create(builder, RefType::get({}, builder.getI1Type()),
                                (variable.name + ".set").str());
  locals[&variable] = place;
  if (variable.initializer)
    emitInitializer(*variable.initializer, *variable.type, place,
                    variable.isUsedInOwnInitializer);
}

void Emitter::bindParameters(const ast::Function &function,
                             ValueRange arguments) {
  auto next = arguments.begin();
  resultRecord = function.result->isRecord() ? *next++ : Value();
  for (const ast::Variable *parameter : function.parameters) {
    locate(parameter->span);
    const ast::Type &type = *parameter->type;
    Value argument = *next++;
    argument.setLoc(
        NameLoc::get(builder.getStringAttr(parameter->name), builder.getLoc()));
    Place place(argument);
    if (type.isScalar()) {
      place = createVariable(parameter->name, type);
      store(argument, place, type);
    } else if (checks && type.isArray()) {
      place.offset = *next++;
      place.size = *next++;
    }
    locals[parameter] = place;
  }
}

void Emitter::emitFunction(const ast::Function &function) {
  locate(function.span);
  auto op = func::FuncOp::create(builder.getLoc(), function.name,
                                 getFunctionType(function));
  if (function.name != "main")
    op.setPrivate();
  addSymbol(op);
  functions[&function] = op;
  currentFunction = &function;
  builder.setInsertionPointToEnd(op.addEntryBlock());
  bindParameters(function, op.getArguments());
  if (!emitStatements(*function.body))
    return;

  locate(function.body->span.getText().take_back());
  if (checks && function.mayFallOffEnd)
    setFlag(getResultFlag(), false);
  if (resultRecord)
    emitZeroFill(*function.result, Place(resultRecord));
  if (function.result->isTensor) {
    Value zero = constant(0, getValueType(*function.result->getLeaf()));
    ReturnOp::create(builder,
                     SplatOp::create(builder, op.getResultTypes(), zero));
  } else {
    YieldOp::create(builder);
  }
}

// The runtime's symbols come first, so that a namesake gets the number.
void Emitter::emitProgram() {
  for (const ast::Function &function : program.functions)
    if (function.isCalled && !function.body &&
        function.kind != ast::Function::Printf)
      declareRuntime(function);
  for (const ast::Variable &variable : program.variables)
    if (variable.storage == ast::Variable::Global)
      emitGlobal(variable, variable.name);
  for (const ast::Function &function : program.functions)
    if (function.body)
      emitFunction(function);
}
