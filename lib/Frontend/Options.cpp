// The names of standards and warnings.

#include "sysy/Frontend/Options.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr std::array<StringLiteral, 4> standardNames = {
    "sysy", "sysy2022", "sysy-ext", "sysy2026"};

static constexpr std::array<StringLiteral, numWarnings> warningNames = {
    "array-bounds",   "division-by-zero", "format",        "increment",
    "missing-braces", "return-type",      "uninitialized", "unused-variable"};

StringRef sysy::getName(Standard standard) {
  return standardNames[llvm::to_underlying(standard)];
}

std::optional<Standard> sysy::parseStandard(StringRef name) {
  const auto *found = llvm::find(standardNames, name);
  if (found == standardNames.end())
    return std::nullopt;
  return static_cast<Standard>(found - standardNames.begin());
}

StringRef sysy::getName(Warning warning) {
  return warningNames[llvm::to_underlying(warning)];
}

LogicalResult WarningOptions::apply(StringRef flag) {
  bool on = !flag.consume_front("no-");
  if (flag == "all" || flag == "extra" || flag == "error") {
    (flag == "error" ? allAreErrors : all) = on;
    return success();
  }
  bool setsError = flag.consume_front("error=");
  const auto *found = llvm::find(warningNames, flag);
  if (found == warningNames.end())
    return failure();
  size_t index = found - warningNames.begin();
  if (setsError)
    isError[index] = on;
  if (on || !setsError)
    enabled[index] = on;
  return success();
}

WarningOptions::Level WarningOptions::getLevel(Warning warning) const {
  bool isStyle =
      warning == Warning::MissingBraces || warning == Warning::UnusedVariable;
  size_t index = llvm::to_underlying(warning);
  if (silent || !enabled[index].value_or(all || !isStyle))
    return Level::Ignored;
  return isError[index].value_or(allAreErrors) ? Level::Error : Level::Warning;
}
