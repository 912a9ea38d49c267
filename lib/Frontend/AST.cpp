// Queries on the syntax tree, and its listings.

#include "AST.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::sysy;
using namespace mlir::sysy::ast;
using llvm::raw_ostream;
using llvm::StringRef;

StringRef ast::getSpelling(Operator op) {
  static constexpr std::array<const char *, 17> spellings = {
      "+",  "-",  "*",  "/",  "%",  "@", "<", ">", "<=",
      ">=", "==", "!=", "&&", "||", "+", "-", "!"};
  return spellings[llvm::to_underlying(op)];
}

Expr *Expr::getRoot() {
  Expr *root = this;
  while (root->kind == Subscript || root->kind == Select)
    root = root->operands.front();
  return root;
}

static void printConstant(Constant value, const Type &type, raw_ostream &os) {
  if (type.kind != Type::Float) {
    os << value.asInt();
    return;
  }
  llvm::SmallString<16> text;
  llvm::APFloat(value.asFloat()).toString(text);
  os << text;
}

/// Uses designators where parts are left out, so that the listing is no longer
/// than the list.
static void printBraced(const Initializer &initializer, const Type &type,
                        raw_ostream &os) {
  if (const Expr *value = initializer.value) {
    if (value->value)
      printConstant(*value->value, type, os);
    else
      os << value->span.getText();
    if (initializer.parts.empty())
      return;
    os << " with ";
  }
  os << '{';
  llvm::ListSeparator comma;
  int64_t expected = 0;
  for (auto [index, part] : initializer.parts) {
    os << comma;
    if (type.isRecord())
      os << '.' << type.members[index].name << " = ";
    else if (index != expected)
      os << '[' << index << "] = ";
    printBraced(*part, *type.getPart(index), os);
    expected = index + 1;
  }
  os << '}';
}

static void printVariable(const Variable &variable, raw_ostream &os) {
  os << (variable.isConst ? "const " : "") << variable.name << ": "
     << variable.type->str();
  if (variable.initializer)
    printBraced(*variable.initializer, *variable.type, os << " = ");
  os << '\n';
}

void ast::printInitializers(const Program &program, const Reporter &reporter,
                            raw_ostream &os) {
  for (const Variable &variable : program.variables)
    if (variable.initializer)
      printVariable(variable,
                    os << reporter.getLocation(variable.span).getLine()
                       << ": ");
}

/// Deep trees stop moving right, or their listing would be quadratic.
static raw_ostream &indent(raw_ostream &os, unsigned depth) {
  return os.indent(2 * std::min(depth, 60U));
}

static void printExpr(const Expr &expr, unsigned depth, raw_ostream &os) {
  static constexpr std::array<const char *, 10> names = {
      "error",  "literal", "string", "name",   "subscript",
      "member", "call",    "unary",  "binary", "convert"};
  indent(os, depth) << names[expr.kind];
  if (expr.kind == Expr::Unary || expr.kind == Expr::Binary)
    os << ' ' << getSpelling(expr.op);
  else if (expr.kind == Expr::String)
    (os << " \"").write_escaped(expr.text) << '"';
  else if (expr.variable)
    os << ' ' << expr.variable->name;
  else if (expr.member)
    os << ' ' << expr.member->name;
  else if (expr.callee)
    os << ' ' << expr.callee->name;
  os << ": " << expr.type->str();
  if (expr.value)
    printConstant(*expr.value, *expr.type, os << " = ");
  os << '\n';
  for (const Expr *operand : expr.operands)
    printExpr(*operand, depth + 1, os);
}

static void printStmt(const Stmt &stmt, unsigned depth, raw_ostream &os) {
  static constexpr std::array<const char *, 9> names = {
      "block", "declare", "assign",   "evaluate", "if",
      "while", "break",   "continue", "return"};
  indent(os, depth) << names[stmt.kind];
  if (stmt.variable)
    printVariable(*stmt.variable, os << ' ');
  else
    os << '\n';
  for (const Expr *expr : {stmt.place, stmt.value})
    if (expr)
      printExpr(*expr, depth + 1, os);
  for (const Stmt *child : stmt.children)
    printStmt(*child, depth + 1, os);
}

void ast::printSyntaxTree(const Program &program, raw_ostream &os) {
  for (const Variable &variable : program.variables)
    if (variable.storage == Variable::Global)
      printVariable(variable, os << "global ");
  for (const Function &function : program.functions) {
    if (!function.body)
      continue;
    os << "function " << function.name << ": " << function.result->str()
       << '\n';
    for (const Variable *parameter : function.parameters)
      printVariable(*parameter, os << "  parameter ");
    printStmt(*function.body, 1, os);
  }
}
