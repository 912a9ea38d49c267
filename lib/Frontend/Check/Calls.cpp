// Checks calls, and declares the runtime's functions.

#include "Checker.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::ArrayRef;
using llvm::MutableArrayRef;
using llvm::StringRef;
using llvm::Twine;

void Checker::declareRuntime() {
  auto declare = [&](StringRef name, const Type &result,
                     ArrayRef<const Type *> parameters = {}) -> Function & {
    Function &runtime = program.functions.emplace_back();
    runtime.name = runtime.symbol = name;
    runtime.kind = Function::Runtime;
    runtime.result = &result;
    for (const Type *type : parameters) {
      runtime.parameters.push_back(&program.variables.emplace_back());
      runtime.parameters.back()->type = type;
      runtime.parameters.back()->storage = Variable::Parameter;
    }
    functions[name] = &runtime;
    return runtime;
  };
  const Type *number = &types.intType;
  const Type *ints = types.getArray(number, Type::unknownExtent, false);
  const Type *floats =
      types.getArray(&types.floatType, Type::unknownExtent, false);

  declare("getint", types.intType);
  declare("getch", types.intType);
  declare("getfloat", types.floatType);
  declare("getarray", types.intType, ints);
  declare("getfarray", types.intType, floats);
  declare("putint", types.voidType, number);
  declare("putch", types.voidType, number);
  declare("putfloat", types.voidType, &types.floatType);
  declare("putarray", types.voidType, {number, ints});
  declare("putfarray", types.voidType, {number, floats});
  declare("putf", types.voidType).kind = Function::Printf;
  for (StringRef symbol : {"_sysy_starttime", "_sysy_stoptime"}) {
    Function &timer = declare(symbol.rsplit('_').second, types.voidType);
    timer.kind = Function::Timer;
    timer.symbol = symbol;
    declare(symbol, types.voidType, number);
  }
  if (reporter.is(Standard::Extended)) {
    functions["getchar"] = functions.lookup("getch");
    functions["printf"] = functions.lookup("putf");
  }
}

Function *Checker::findFunction(StringRef name) {
  if (Function *found = functions.lookup(name))
    return found;
  if (std::optional<Binding> binding = names.find(name))
    reporter.error(name, quote(name) + " is not a function",
                   {{binding->span, "declared here"}});
  else if (name == "printf" || name == "getchar")
    reporter.require(Standard::Extended, name, quote(name));
  else if (name == "sizeof" || name == "scanf" || name == "switch")
    reporter.error(name, "SysY has no " + quote(name));
  else
    reportUndeclared(name, "no function " + quote(name) + " is defined above",
                     llvm::to_vector(functions.keys()));
  return nullptr;
}

/// Whether `array` can be passed for `parameter`, leaving tensor marks aside.
static bool fits(const Type &array, const Type &parameter, bool anyRank) {
  return array.isArray() && array.getLeaf() == parameter.getLeaf() &&
         (anyRank ||
          array.element->getShape() == parameter.element->getShape());
}

Expr *Checker::passArgument(Expr *argument, const Function &callee,
                            size_t index) {
  const Variable &parameter = *callee.parameters[index];
  std::string purpose =
      ("argument " + Twine(index + 1) + " of " + quote(callee.name)).str();
  Reporter::Note note = {parameter.span, "the parameter is declared here"};
  if (!parameter.type->isArray())
    return convert(argument, parameter.type, purpose, note);
  if (argument->isError())
    return argument;
  if (!fits(*argument->type, *parameter.type, callee.kind != Function::User))
    return makeError(argument->span,
                     purpose + ": expected " + parameter.type->str() +
                         ", but this has type " + argument->type->str(),
                     note);
  if (Variable *variable = argument->getRoot()->variable)
    variable->isPassed = true;
  return argument;
}

/// Removes the next conversion from `format`, with the text before it. Appends
/// to `wanted` the letter of each argument it takes; returns it if it is wrong.
static StringRef takeConversion(StringRef &format, std::string &wanted) {
  StringRef start = format.substr(format.find('%'));
  StringRef options = start.substr(1).take_while(
      [](char c) { return StringRef("-+ #0123456789.*lh").contains(c); });
  StringRef conversion = start.take_front(options.size() + 2);
  format = start.drop_front(conversion.size());
  if (conversion.empty() || conversion == "%%")
    return "";
  wanted.append(options.count('*'), 'd');
  char letter = conversion.back();
  if (StringRef("aAeEfFgG").contains(letter))
    wanted += 'f';
  else if (StringRef("cdiouxX").contains(letter) && !options.contains('l'))
    wanted += 'd';
  else if (letter == 's' && !options.contains('l'))
    wanted += 's';
  else
    return conversion;
  return "";
}

static void checkFormat(const Expr &format, ArrayRef<Expr *> arguments,
                        Reporter &reporter) {
  std::string wanted;
  for (StringRef rest = format.text; !rest.empty();)
    if (StringRef wrong = takeConversion(rest, wanted); !wrong.empty())
      return reporter.warn(Warning::Format, format.span,
                           quote(wrong) + " is no conversion for SysY's types");
  if (wanted.size() != arguments.size())
    return reporter.warn(Warning::Format, format.span,
                         "this format takes " + Twine(wanted.size()) +
                             (wanted.size() == 1 ? " value" : " values") +
                             ", but gets " + Twine(arguments.size()));
  for (auto [letter, argument] : llvm::zip(wanted, arguments)) {
    auto [kind, name] = std::pair(Type::Array, "a string");
    if (letter == 'd')
      std::tie(kind, name) = std::pair(Type::Int, "an int");
    else if (letter == 'f')
      std::tie(kind, name) = std::pair(Type::Float, "a float");
    if (!argument->isError() && argument->type->kind != kind)
      reporter.warn(Warning::Format, argument->span,
                    "the format wants " + Twine(name) +
                        " here, but this has type " + argument->type->str());
  }
}

void Checker::checkPrintf(StringRef name, MutableArrayRef<Expr *> arguments) {
  if (!arguments.empty() && arguments.front()->isError())
    return;
  if (arguments.empty() || arguments.front()->kind != Expr::String)
    return reporter.error(name, "the first argument of " + quote(name) +
                                    " must be a string literal");
  for (Expr *&argument : arguments.drop_front()) {
    checkNoTests(argument);
    if (argument->type->element == &types.charType)
      reporter.require(Standard::Extended, argument->span,
                       "a string as a value");
    else
      argument = useOperand(argument, /*allowsTensor=*/false);
  }
  checkFormat(*arguments.front(), arguments.drop_front(), reporter);
}

Expr *Checker::makeCall(StringRef name, MutableArrayRef<Expr *> arguments,
                        Span closingParen) {
  Span span = Span(name).to(closingParen);
  Function *callee = findFunction(name);
  if (!callee)
    return makeError(span);
  if (callee->returnsTensor && callee->result->isScalar())
    return makeError(span, "the shape that " + quote(name) +
                               " returns is not known before its first return");

  size_t expected = callee->parameters.size();
  if (callee->kind == Function::Printf)
    checkPrintf(name, arguments);
  else if (arguments.size() != expected)
    return makeError(span,
                     quote(name) + " takes " + Twine(expected) +
                         (expected == 1 ? " argument" : " arguments") +
                         ", but gets " + Twine(arguments.size()),
                     {{callee->span, "defined here"}});
  for (size_t i = 0; i < expected; ++i)
    arguments[i] = passArgument(arguments[i], *callee, i);

  callee->isCalled = true;
  callee->isRecursive |= callee == function;
  Expr *expr = makeExpr(Expr::Call, callee->result, span, arguments);
  expr->callee = callee;
  return expr;
}
