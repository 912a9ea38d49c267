// Turns command-line flags into the front end's options.

#include "sysy/Frontend/Flags.h"

using namespace mlir::sysy;
namespace cl = llvm::cl;

/// Takes `name` from the part of the shared LLVM that has registered it.
static llvm::StringRef reclaim(llvm::StringRef name) {
  cl::getRegisteredOptions().erase(name);
  return name;
}

FrontendFlags::FrontendFlags(cl::OptionCategory &category)
    : standard("std", cl::cat(category), cl::init("sysy"),
               cl::value_desc("language"),
               cl::desc("sysy (the default), sysy2022, sysy-ext or sysy2026")),
      warnings(reclaim("W"), cl::cat(category), cl::Prefix,
               cl::value_desc("warning"),
               cl::desc("-Wall, -Werror, -WNAME, -Wno-NAME or -Werror=NAME")),
      noWarnings("w", cl::cat(category), cl::desc("Print no warnings")),
      check("fcheck", cl::cat(category),
            cl::desc("Stop the running program at undefined behaviour")) {}

llvm::Expected<FrontendOptions> FrontendFlags::getOptions() const {
  FrontendOptions options;
  std::optional<Standard> parsed = parseStandard(standard);
  if (!parsed)
    return llvm::createStringError(
        "unknown language in -std=" + standard +
        ": use sysy, sysy2022, sysy-ext or sysy2026");
  options.standard = *parsed;
  for (const std::string &flag : warnings)
    if (failed(options.warnings.apply(flag)))
      return llvm::createStringError("unknown warning option -W" + flag);
  if (noWarnings)
    options.warnings.ignoreAll();
  options.runTimeChecks = check;
  return options;
}
