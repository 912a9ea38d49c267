// Scopes, name lookup, and the warnings about how variables are used.

#include "Checker.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::ArrayRef;
using llvm::StringRef;
using llvm::Twine;

Checker::Checker(Program &program, Reporter &reporter)
    : program(program), types(program.types), reporter(reporter) {
  enterScope();
  declareRuntime();
}

void Checker::enterScope() {
  names.enter();
  tags.enter();
  scopeVariables.emplace_back();
}

void Checker::leaveScope() {
  names.leave();
  tags.leave();
  for (const Variable *variable : scopeVariables.pop_back_val()) {
    // After an error, a use may have been skipped.
    if (variable->storage == Variable::Parameter ||
        reporter.getNumErrors() > errorsBeforeFunction)
      continue;
    if (variable->numUses == 0)
      reporter.warn(Warning::UnusedVariable, variable->span,
                    quote(variable->name) + " is never used");
    // In a loop, an assignment further down may have run already.
    if (variable->earlyRead &&
        !(variable->isEarlyReadInLoop && variable->isAssigned))
      reporter.warn(Warning::Uninitialized, *variable->earlyRead,
                    quote(variable->name) +
                        " is read before it has a value, and gives 0",
                    {{variable->span, "declared here"}});
  }
}

void Checker::noteRead(const Expr *expr) {
  Variable *variable = expr->variable;
  if (!variable || variable->storage != Variable::Local ||
      !variable->type->isScalar() || variable->isAssigned ||
      variable->earlyRead)
    return;
  variable->earlyRead = expr->span;
  variable->isEarlyReadInLoop = loops.size() > variable->loopDepth;
}

void Checker::reportRedefinition(StringRef name, Span previous) {
  reporter.error(name, quote(name) + " is already defined",
                 {{previous, "the previous definition is here"}});
}

void Checker::bind(StringRef name, Binding binding) {
  Function *namesake = function ? nullptr : functions.lookup(name);
  if (std::optional<Binding> previous = names.find(name, true)) {
    bool repeatsTypedef = binding.type && binding.type == previous->type &&
                          binding.isConst == previous->isConst;
    if (!repeatsTypedef)
      reportRedefinition(name, previous->span);
  } else if (namesake && namesake->kind == Function::User) {
    reportRedefinition(name, namesake->span);
  }
  names.bind(name, binding);
  if (binding.variable)
    scopeVariables.back().push_back(binding.variable);
}

std::optional<Binding> Checker::findTypedef(StringRef name) const {
  std::optional<Binding> binding = names.find(name);
  return binding && binding->type ? binding : std::nullopt;
}

bool Checker::isDeclared(StringRef name) const {
  return names.find(name) || functions.contains(name);
}

void Checker::reportUndeclared(StringRef name, const Twine &message,
                               ArrayRef<StringRef> candidates) {
  if (!poisoned.insert(name).second)
    return;
  // Comparing takes quadratic time, and nobody types such a name.
  constexpr size_t maxLength = 256;
  std::pair<unsigned, StringRef> best = {(name.size() + 1) / 3 + 1, ""};
  if (name.size() <= maxLength)
    for (StringRef candidate : candidates)
      best = std::min(
          best, {name.edit_distance_insensitive(candidate, true, best.first),
                 candidate});
  reporter.error(
      name, message + (best.second.empty()
                           ? ""
                           : "; did you mean " + quote(best.second) + "?"));
}

Expr *Checker::makeName(StringRef name) {
  std::optional<Binding> binding = names.find(name);
  if (!binding) {
    if (Function *namesake = functions.lookup(name))
      return makeError(name,
                       quote(name) + " is a function; call it with parentheses",
                       {{namesake->span, "defined here"}});
    reportUndeclared(name, quote(name) + " is not declared",
                     names.getVisible());
    return makeError(name);
  }
  Variable *variable = binding->variable;
  if (!variable)
    return makeError(name, quote(name) + " is a type, not a value",
                     {{binding->span, "declared here"}});

  ++variable->numUses;
  Expr *expr = makeExpr(Expr::Name, variable->type, name, {});
  expr->variable = variable;
  if (const Initializer *initializer = variable->initializer;
      initializer && variable->isConst) {
    if (initializer->value)
      expr->value = initializer->value->value;
    else
      expr->contents = initializer;
  }
  return expr;
}
