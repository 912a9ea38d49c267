// Hands remarks to MLIR's remark engine.

#include "sysy/Support/Remarks.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;

static remark::RemarkOpts describe(StringRef pass) {
  return remark::RemarkOpts::name(pass).category(pass);
}

void sysy::remarkApplied(Location loc, StringRef pass, const Twine &message) {
  if (auto inFlight = remark::passed(loc, describe(pass)))
    inFlight << message.str();
}

void sysy::remarkMissed(Location loc, StringRef pass, const Twine &message) {
  if (auto inFlight = remark::missed(loc, describe(pass)))
    inFlight << message.str();
}
