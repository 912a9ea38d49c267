// Writes the stages side by side, each line with the source line it came from.

#include "HtmlReport.h"

#include "mlir/IR/AsmState.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/JSON.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace mlir;
using namespace mlir::sysy;

static constexpr StringLiteral page =
#include "report.html.inc"
    ;

static std::string escape(StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream os(escaped);
  llvm::printHTMLEscaped(
      llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text), os);
  return escaped;
}

static unsigned getSourceLine(Location loc) {
  auto position = loc->findInstanceOf<FileLineColLoc>();
  return position ? position.getLine() : 0;
}

static std::string getLink(unsigned line) {
  return line == 0 ? "" : llvm::formatv(" data-line=\"{0}\"", line).str();
}

HtmlReport::HtmlReport(const SourceFile &source)
    : title(escape(source.getName())) {
  std::string text;
  DenseMap<unsigned, unsigned> origins;
  for (unsigned line = 1; line <= source.getNumLines(); ++line) {
    text += (source.getLine(line) + "\n").str();
    origins[line] = line;
  }
  addPane("Source", text, origins);
}

void HtmlReport::addPane(StringRef title, StringRef text,
                         const DenseMap<unsigned, unsigned> &origins) {
  panes += ("<section><h2>" + title + "</h2><div class=\"code\">\n").str();
  unsigned number = 0;
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    panes += "<div" + getLink(origins.lookup(++number)) + ">" + escape(line) +
             "</div>\n";
  panes += "</div></section>\n";
}

void HtmlReport::addStage(StringRef title, ModuleOp module) {
  AsmState::LocationMap positions;
  AsmState state(module,
                 OpPrintingFlags().assumeVerified().elideLargeElementsAttrs(),
                 &positions);
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, state);
  DenseMap<unsigned, unsigned> origins;
  for (auto [op, position] : positions)
    origins[position.first] = getSourceLine(op->getLoc());
  addPane(title, text, origins);
}

namespace {
struct LineRecorder : llvm::AssemblyAnnotationWriter {
  void emitInstructionAnnot(const llvm::Instruction *instruction,
                            llvm::formatted_raw_ostream &os) override {
    origins[os.getLine() + 1] = lines.lookup(instruction);
  }

  DenseMap<const llvm::Instruction *, unsigned> lines;
  DenseMap<unsigned, unsigned> origins;
};
} // namespace

void HtmlReport::addStage(StringRef title, const llvm::Module &module) {
  std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  LineRecorder recorder;
  for (llvm::Function &function : *copy)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (const llvm::DebugLoc &loc = instruction.getDebugLoc())
        recorder.lines[&instruction] = loc.getLine();
  llvm::StripDebugInfo(*copy);
  std::string text;
  llvm::raw_string_ostream os(text);
  copy->print(os, &recorder);
  addPane(title, text, recorder.origins);
}

void HtmlReport::addAssembly(StringRef text) {
  std::string kept;
  DenseMap<unsigned, unsigned> origins;
  unsigned number = 0;
  unsigned origin = 0;
  for (StringRef line :
       llvm::split(text.split("\t.section\t.debug_").first, '\n')) {
    if (line.consume_front("\t.loc\t")) {
      line.split(' ').second.split(' ').first.getAsInteger(10, origin);
    } else if (!line.starts_with(".Ltmp") && !line.starts_with("\t.cfi")) {
      kept += (line + "\n").str();
      origins[++number] =
          line.starts_with("\t") && !line.starts_with("\t.") ? origin : 0;
    }
  }
  addPane("Assembly", kept, origins);
}

void HtmlReport::addRemark(Location loc, StringRef pass, bool applied,
                           StringRef message) {
  unsigned line = getSourceLine(loc);
  remarks += llvm::formatv(
      "<div class=\"{0}\"{1}>Line {2}, <b>{3} {0}</b>: {4}</div>\n",
      applied ? "applied" : "missed", getLink(line), line, escape(pass),
      escape(message));
}

std::string HtmlReport::render() const {
  // Between each pair of @ stands the name of a part.
  std::string result;
  for (StringRef part : llvm::split(page, '@'))
    result += llvm::StringSwitch<StringRef>(part)
                  .Case("TITLE", title)
                  .Case("PANES", panes)
                  .Case("REMARKS", remarks)
                  .Default(part);
  return result;
}
