// Checks variables, typedefs and functions.

#include "Checker.h"

#include "sysy/Dialect/SysYTypes.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::StringRef;
using llvm::Twine;

bool Checker::requireComplete(const Type *type, Span span, const Twine &what) {
  if (type->kind == Type::Void)
    reporter.error(span, what + " cannot have type 'void'");
  else if (!type->isComplete)
    reporter.error(span, what + " has the incomplete type " + type->str(),
                   {{type->span, "declared here"}});
  return type->isComplete && type->kind != Type::Void &&
         type->kind != Type::Error;
}

const Type *Checker::makeArray(const Type *element, int64_t extent,
                               bool isTensor, Span span) {
  if (!requireComplete(element, span, "an array's element"))
    return &types.errorType;
  const Type *array = types.getArray(element, extent, isTensor);
  bool holdsRecords = array->getLeaf()->isRecord();
  int64_t limit = std::min(maxBytes, RefType::maxElements *
                                         (holdsRecords ? 1 : array->alignment));
  if (array->size > limit)
    reporter.error(span, array->str() + " takes " + Twine(array->size) +
                             " bytes; the limit is " + Twine(limit));
  else if (array->depth > maxTypeDepth)
    reporter.error(span, "a type may nest " + Twine(maxTypeDepth) +
                             " levels deep at most");
  else
    return array;
  return &types.errorType;
}

const Type *Checker::getDeclaredType(const Specifiers &specifiers,
                                     const Declarator &declarator) {
  const Type *type = specifiers.type;
  if (specifiers.isTensor && declarator.extents.empty()) {
    reporter.error(declarator.name, "a tensor needs at least one dimension");
    return &types.errorType;
  }
  for (const auto &dimension : llvm::reverse(declarator.extents)) {
    auto [expr, span] = dimension;
    std::optional<int64_t> extent = Type::unknownExtent;
    if (expr) {
      extent = requireInteger(expr, "an array's dimension");
      if (extent && *extent < 0) {
        reporter.error(expr->span, "an array's dimension cannot be negative, "
                                   "but this is " +
                                       Twine(*extent));
        extent.reset();
      }
    } else if (&dimension != declarator.extents.begin()) {
      reporter.error(span, "only an array's first dimension may be left out");
      extent.reset();
    }
    type = extent ? makeArray(type, *extent, specifiers.isTensor, span)
                  : &types.errorType;
  }
  return type;
}

void Checker::declareTypedef(const Specifiers &specifiers,
                             const Declarator &declarator) {
  bind(declarator.name,
       {declarator.name, nullptr, getDeclaredType(specifiers, declarator),
        specifiers.isConst});
}

static Variable describe(const Specifiers &specifiers, StringRef name,
                         const Type *type, Variable::Storage storage) {
  Variable variable;
  variable.name = name;
  variable.span = name;
  variable.type = type;
  variable.storage = storage;
  variable.isConst = specifiers.isConst;
  return variable;
}

Variable *Checker::declareVariable(const Specifiers &specifiers,
                                   const Declarator &declarator) {
  StringRef name = declarator.name;
  const Type *type = getDeclaredType(specifiers, declarator);
  if (!type->isArray() && !requireComplete(type, name, quote(name)))
    type = &types.errorType;
  Variable::Storage storage = Variable::Global;
  if (function)
    storage = specifiers.isStatic ? Variable::Static : Variable::Local;
  Variable *variable = &program.variables.emplace_back(
      describe(specifiers, name, type, storage));
  variable->loopDepth = loops.size();
  bind(name, {name, variable});
  return variable;
}

Stmt *Checker::finishVariable(Variable &variable,
                              const InitializerSyntax *syntax) {
  unsigned errorsBefore = reporter.getNumErrors();
  const Type *&type = variable.type;
  if (syntax && type->kind != Type::Error) {
    int64_t extent = checkInitializer(*this, variable, *syntax);
    if (!type->isComplete) {
      reporter.require(Standard::Extended, variable.span,
                       "an array that takes its size from its initialiser");
      type = makeArray(type->element, extent, type->isTensor, variable.span);
    }
  } else if (!type->isComplete) {
    reporter.error(variable.span, quote(variable.name) + " needs a size");
  } else if (variable.isConst && type->kind != Type::Error) {
    reporter.error(variable.span, "the constant " + quote(variable.name) +
                                      " needs an initialiser");
  }
  variable.isUsedInOwnInitializer = variable.numUses > 0;
  variable.isAssigned = syntax != nullptr;

  bool isLocal = variable.storage == Variable::Local;
  int64_t &total = isLocal ? frameBytes : staticBytes;
  if (total + type->size > maxBytes)
    reporter.error(variable.span,
                   Twine(isLocal ? "a function's" : "the global") +
                       " variables may take " + Twine(maxBytes) +
                       " bytes in all");
  else
    total += type->size;

  bool isBroken = reporter.getNumErrors() > errorsBefore ||
                  (syntax && !variable.initializer);
  if (isBroken && (variable.isConst || !type->isComplete))
    type = &types.errorType;
  Stmt *stmt = makeStmt(Stmt::Declare, variable.span);
  stmt->variable = &variable;
  return stmt;
}

void Checker::beginFunction(const Specifiers &specifiers, StringRef name) {
  Function *previous = functions.lookup(name);
  if (previous && previous->kind == Function::User)
    reportRedefinition(name, previous->span);
  else if (std::optional<Binding> global = names.find(name))
    reportRedefinition(name, global->span);

  function = &program.functions.emplace_back();
  functions[name] = function;
  function->name = name;
  function->span = name;
  function->result = specifiers.type;
  function->returnsTensor = specifiers.isTensor;
  if (specifiers.isTypedef || specifiers.type->isArray() ||
      (specifiers.isConst && !reporter.is(Standard::Extended))) {
    reporter.error(specifiers.span, "a function cannot return " +
                                        quote(specifiers.span.getText()));
    function->result = &types.errorType;
  } else if (specifiers.type->kind != Type::Void &&
             !requireComplete(specifiers.type, name, "the result")) {
    function->result = &types.errorType;
  }
  errorsBeforeFunction = reporter.getNumErrors();
  frameBytes = 0;
  enterScope();
}

void Checker::declareParameter(const Specifiers &specifiers,
                               const Declarator &declarator) {
  StringRef name = declarator.name;
  const Type *type = getDeclaredType(specifiers, declarator);
  if (specifiers.isStatic || specifiers.isTypedef)
    reporter.error(specifiers.span, "a parameter has no storage class");
  if (specifiers.isConst)
    reporter.require(Standard::Extended, specifiers.span, "a const parameter");
  if (type->isArray()) {
    if (type->isComplete && !reporter.is(Standard::Extended))
      reporter.error(name, "the first dimension of an array parameter must be "
                           "left empty, as in " +
                               quote((name + "[]").str()));
    type = types.getArray(type->element, Type::unknownExtent, type->isTensor);
  } else if (!requireComplete(type, name, quote(name))) {
    type = &types.errorType;
  }
  Variable *parameter = &program.variables.emplace_back(
      describe(specifiers, name, type, Variable::Parameter));
  function->parameters.push_back(parameter);
  bind(name, {name, parameter});
}

void Checker::finishFunction(Stmt *body, Span closingBrace) {
  leaveScope();
  function->body = body;
  bool isClean = reporter.getNumErrors() == errorsBeforeFunction;
  const Type *&result = function->result;
  function->mayFallOffEnd = body->completes && result->kind != Type::Void;
  if (function->name == "main") {
    if (result->kind != Type::Int || !function->parameters.empty() ||
        function->returnsTensor)
      reporter.error(function->span, "'main' must be declared 'int main()'");
  } else if (function->returnsTensor && !result->isArray()) {
    if (isClean)
      reporter.error(function->span,
                     quote(function->name) + " never returns a tensor");
    result = &types.errorType;
  } else if (function->mayFallOffEnd && isClean &&
             result->kind != Type::Error) {
    reporter.warn(Warning::ReturnType, closingBrace,
                  quote(function->name) +
                      " can reach its end without a return, and then gives 0");
  }
  function = nullptr;
  poisoned.clear();
}

void Checker::abandonFunction() {
  leaveScope();
  functions.erase(function->name);
  function = nullptr;
}

void Checker::finishProgram(Span end) {
  if (!functions.contains("main") && reporter.getNumErrors() == 0)
    reporter.error(end, "the program has no 'int main()'");
}
