// The text of a program, and diagnostics that quote it.

#ifndef SYSY_FRONTEND_SOURCEFILE_H
#define SYSY_FRONTEND_SOURCEFILE_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::sysy {

/// Lines end in LF, CRLF or CR, and a UTF-8 byte order mark is no part of the
/// text. Lines and columns count from one; a column is a byte.
class SourceFile {
public:
  /// `buffer` must outlive the file.
  explicit SourceFile(llvm::MemoryBufferRef buffer);

  StringRef getName() const { return name; }
  StringRef getText() const { return text; }
  unsigned getNumLines() const { return lineStarts.size(); }
  /// Without its line end.
  StringRef getLine(unsigned line) const;
  std::pair<unsigned, unsigned> getLineAndColumn(const char *position) const;

private:
  StringRef name;
  StringRef text;
  std::vector<const char *> lineStarts;
};

/// While it lives, prints each diagnostic with its source line and a caret.
/// MLIR's own printer shows no ranges, and no caret under non-ASCII text.
class DiagnosticPrinter : public ScopedDiagnosticHandler {
public:
  DiagnosticPrinter(const SourceFile &file, MLIRContext &context,
                    raw_ostream &os);

private:
  void print(Diagnostic &diagnostic);
  void printExcerpt(FileLineColRange caret, FileLineColRange range);

  const SourceFile &file;
  raw_ostream &os;
};

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_SOURCEFILE_H
