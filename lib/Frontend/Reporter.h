// How the front end reports errors and warnings.

#ifndef SYSY_FRONTEND_REPORTER_H
#define SYSY_FRONTEND_REPORTER_H

#include "sysy/Frontend/Options.h"
#include "sysy/Frontend/SourceFile.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::sysy::ast {

/// A piece of the source, and the character that stands for it.
struct Span {
  Span() = default;
  Span(StringRef text) : Span(text.begin(), text.end(), text.begin()) {}
  Span(const char *begin, const char *end, const char *caret)
      : begin(begin), end(end), caret(caret) {}

  /// From the start of this span to the end of `last`.
  Span to(Span last) const { return {begin, last.end, caret}; }
  Span withCaret(Span other) const { return {begin, end, other.caret}; }
  StringRef getText() const {
    return {begin, static_cast<size_t>(end - begin)};
  }

  const char *begin = nullptr;
  const char *end = nullptr;
  const char *caret = nullptr;
};

/// Source text for a message: in quotes, on one line, and shortened.
std::string quote(StringRef text);

class Reporter {
public:
  struct Note {
    Span span;
    std::string message;
  };

  Reporter(const SourceFile &file, const FrontendOptions &options,
           MLIRContext &context);

  void error(Span span, const Twine &message, ArrayRef<Note> notes = {});
  /// Reports an error, after which parsing stops.
  void fatal(Span span, const Twine &message);
  void warn(Warning warning, Span span, const Twine &message,
            ArrayRef<Note> notes = {});
  /// Reports the first use of `feature`, unless `standard` is the language.
  void require(Standard standard, Span span, StringRef feature);

  bool isEnabled(Warning warning) const;
  bool is(Standard standard) const { return options.standard == standard; }
  unsigned getNumErrors() const { return numErrors; }
  bool hasGivenUp() const { return givenUp; }

  FileLineColLoc getLocation(Span span) const;

private:
  Location getRange(Span span) const;
  void report(InFlightDiagnostic diagnostic, ArrayRef<Note> notes);

  const SourceFile &file;
  const FrontendOptions &options;
  StringAttr fileName;
  llvm::StringSet<> reportedFeatures;
  unsigned numErrors = 0;
  bool givenUp = false;
};

} // namespace mlir::sysy::ast

#endif // SYSY_FRONTEND_REPORTER_H
