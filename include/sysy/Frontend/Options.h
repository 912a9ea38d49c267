// What the front end accepts, warns of, and checks at run time.

#ifndef SYSY_FRONTEND_OPTIONS_H
#define SYSY_FRONTEND_OPTIONS_H

#include "mlir/Support/LLVM.h"

#include <array>

namespace mlir::sysy {

enum class Standard : uint8_t {
  /// What the contest's and PKU's tests use.
  Default,
  /// The 2022 definition, to the letter.
  SysY2022,
  /// Records, characters and the features of university courses.
  Extended,
  /// Tensors.
  SysY2026,
};

/// The name that `-std=` takes.
StringRef getName(Standard standard);
std::optional<Standard> parseStandard(StringRef name);

enum class Warning : uint8_t {
  ArrayBounds,
  DivisionByZero,
  Format,
  Increment,
  MissingBraces,
  ReturnType,
  Uninitialized,
  UnusedVariable,
};
inline constexpr size_t numWarnings = 8;

StringRef getName(Warning warning);

class WarningOptions {
public:
  enum class Level : uint8_t { Ignored, Warning, Error };

  /// Applies what follows `-W`, such as "all" or "no-format".
  LogicalResult apply(StringRef flag);
  void ignoreAll() { silent = true; }
  Level getLevel(Warning warning) const;

private:
  std::array<std::optional<bool>, numWarnings> enabled;
  std::array<std::optional<bool>, numWarnings> isError;
  bool all = false;
  bool allAreErrors = false;
  bool silent = false;
};

struct FrontendOptions {
  Standard standard = Standard::Default;
  WarningOptions warnings;
  /// Stop the running program at undefined behaviour.
  bool runTimeChecks = false;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_OPTIONS_H
