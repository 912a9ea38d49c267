// Hands the front end's errors and warnings to MLIR's diagnostic engine.

#include "Reporter.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::ast;

static constexpr unsigned maxErrors = 20;

std::string ast::quote(StringRef text) {
  constexpr size_t maxLength = 48;
  StringRef shown = text.take_front(maxLength);
  shown = shown.take_front(shown.find_first_of("\r\n"));
  return ("'" + shown + (shown.size() < text.size() ? "...'" : "'")).str();
}

Reporter::Reporter(const SourceFile &file, const FrontendOptions &options,
                   MLIRContext &context)
    : file(file), options(options),
      fileName(StringAttr::get(&context, file.getName())) {}

FileLineColLoc Reporter::getLocation(Span span) const {
  auto [line, column] = file.getLineAndColumn(span.caret);
  return FileLineColLoc::get(fileName, line, column);
}

Location Reporter::getRange(Span span) const {
  auto [line, column] = file.getLineAndColumn(span.begin);
  auto [endLine, endColumn] = file.getLineAndColumn(span.end);
  return FusedLoc::get(
      {getLocation(span)},
      FileLineColRange::get(fileName, line, column, endLine, endColumn),
      fileName.getContext());
}

void Reporter::report(InFlightDiagnostic diagnostic, ArrayRef<Note> notes) {
  for (const Note &note : notes)
    if (note.span.caret)
      diagnostic.attachNote(getRange(note.span)) << Twine(note.message);
}

void Reporter::error(Span span, const Twine &message, ArrayRef<Note> notes) {
  if (givenUp)
    return;
  givenUp = ++numErrors > maxErrors;
  if (givenUp)
    emitError(getLocation(span), "too many errors; stopping here");
  else
    report(emitError(getRange(span), message), notes);
}

void Reporter::fatal(Span span, const Twine &message) {
  error(span, message);
  givenUp = true;
}

bool Reporter::isEnabled(Warning warning) const {
  return options.warnings.getLevel(warning) != WarningOptions::Level::Ignored;
}

void Reporter::warn(Warning warning, Span span, const Twine &message,
                    ArrayRef<Note> notes) {
  if (givenUp || !isEnabled(warning))
    return;
  std::string flag = ("-W" + getName(warning) + "]").str();
  if (options.warnings.getLevel(warning) == WarningOptions::Level::Error)
    error(span, message + " [-Werror," + flag, notes);
  else
    report(emitWarning(getRange(span), message + " [" + flag), notes);
}

void Reporter::require(Standard standard, Span span, StringRef feature) {
  if (!is(standard) && reportedFeatures.insert(feature).second)
    error(span, feature + " needs -std=" + getName(standard));
}
