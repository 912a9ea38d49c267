// Finds lines, and prints diagnostics with an excerpt of the source.

#include "sysy/Frontend/SourceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::sysy;

SourceFile::SourceFile(llvm::MemoryBufferRef buffer)
    : name(buffer.getBufferIdentifier()), text(buffer.getBuffer()) {
  text.consume_front("\xEF\xBB\xBF");
  lineStarts.push_back(text.begin());
  for (size_t i = 0; i < text.size(); ++i)
    if (text[i] == '\n' ||
        (text[i] == '\r' && !text.substr(i).starts_with("\r\n")))
      lineStarts.push_back(text.begin() + i + 1);
}

StringRef SourceFile::getLine(unsigned line) const {
  const char *begin = lineStarts[line - 1];
  const char *end = line < lineStarts.size() ? lineStarts[line] : text.end();
  return StringRef(begin, end - begin).rtrim("\r\n");
}

std::pair<unsigned, unsigned>
SourceFile::getLineAndColumn(const char *position) const {
  auto next = llvm::upper_bound(lineStarts, position);
  return {next - lineStarts.begin(), position - *std::prev(next) + 1};
}

DiagnosticPrinter::DiagnosticPrinter(const SourceFile &file,
                                     MLIRContext &context, raw_ostream &os)
    : ScopedDiagnosticHandler(&context), file(file), os(os) {
  setHandler([this](Diagnostic &diagnostic) {
    print(diagnostic);
    for (Diagnostic &note : diagnostic.getNotes())
      print(note);
  });
}

static raw_ostream &printSeverity(DiagnosticSeverity severity,
                                  raw_ostream &os) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return llvm::WithColor::error(os);
  case DiagnosticSeverity::Warning:
    return llvm::WithColor::warning(os);
  case DiagnosticSeverity::Remark:
    return llvm::WithColor::remark(os);
  case DiagnosticSeverity::Note:
    break;
  }
  return llvm::WithColor::note(os);
}

void DiagnosticPrinter::print(Diagnostic &diagnostic) {
  Location loc = diagnostic.getLocation();
  auto caret = loc->findInstanceOf<FileLineColRange>();
  auto bold = [&] {
    return llvm::WithColor(os, raw_ostream::SAVEDCOLOR, true);
  };
  if (caret)
    bold() << caret.getFilename().getValue() << ':' << caret.getStartLine()
           << ':' << caret.getStartColumn() << ": ";
  else
    bold() << file.getName() << ": ";
  printSeverity(diagnostic.getSeverity(), os);
  bold() << diagnostic.str() << '\n';
  if (!caret || caret.getFilename() != file.getName() ||
      caret.getStartLine() - 1 >= file.getNumLines())
    return;

  // The front end gives the range to underline as a fused location's metadata.
  auto fused = dyn_cast<FusedLocWith<FileLineColRange>>(loc);
  printExcerpt(caret, fused ? fused.getMetadata() : caret);
}

/// Appends how the first character of `text` is shown, and returns its length
/// in bytes and its width on the screen.
static std::pair<size_t, size_t> showCharacter(StringRef text,
                                               std::string &shown) {
  StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.front()));
  int width = llvm::sys::unicode::columnWidthUTF8(character);
  if (width >= 0) {
    shown += character;
    return {character.size(), width};
  }
  shown += text.front() == '\t' ? "    "
                                : "<" + llvm::toHex(text.take_front()) + ">";
  return {1, 4};
}

void DiagnosticPrinter::printExcerpt(FileLineColRange caret,
                                     FileLineColRange range) {
  // Generated programs have lines of any length.
  constexpr size_t context = 100;
  unsigned lineNumber = caret.getStartLine();
  StringRef line = file.getLine(lineNumber);
  size_t column = std::min<size_t>(caret.getStartColumn() - 1, line.size());
  size_t begin = column > context ? column - context : 0;
  size_t end = std::min(line.size(), column + context);
  size_t rangeBegin =
      range.getStartLine() < lineNumber ? 0 : range.getStartColumn() - 1;
  size_t rangeEnd =
      range.getEndLine() > lineNumber ? end : range.getEndColumn() - 1;

  std::string shown = begin > 0 ? "..." : "";
  std::string marks(shown.size(), ' ');
  for (size_t i = begin; i < end;) {
    auto [length, width] = showCharacter(line.substr(i), shown);
    size_t first = marks.size();
    marks.append(width, i >= rangeBegin && i < rangeEnd ? '~' : ' ');
    if (i <= column && column < i + length)
      marks.replace(first, 1, "^");
    i += length;
  }
  if (column == line.size())
    marks += '^';
  os << llvm::right_justify(std::to_string(lineNumber), 5) << " | " << shown
     << (end < line.size() ? "...\n" : "\n") << "      | ";
  llvm::WithColor(os, raw_ostream::GREEN, true) << StringRef(marks).rtrim();
  os << '\n';
}
