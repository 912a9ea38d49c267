// The page that --emit=html writes.

#ifndef SYSY_SYSYC_HTMLREPORT_H
#define SYSY_SYSYC_HTMLREPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "sysy/Frontend/SourceFile.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::sysy {

class HtmlReport {
public:
  explicit HtmlReport(const SourceFile &source);

  void addStage(StringRef title, ModuleOp module);
  void addStage(StringRef title, const llvm::Module &module);
  /// Follows the `.loc` directives, and leaves out the debug sections.
  void addAssembly(StringRef text);
  void addRemark(Location loc, StringRef pass, bool applied, StringRef message);
  std::string render() const;

private:
  /// `origins` maps a line of `text`, counted from one, to a source line.
  void addPane(StringRef title, StringRef text,
               const DenseMap<unsigned, unsigned> &origins);

  std::string title;
  std::string panes;
  std::string remarks;
};

} // namespace mlir::sysy

#endif // SYSY_SYSYC_HTMLREPORT_H
