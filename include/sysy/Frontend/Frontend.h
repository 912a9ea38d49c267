// The translation of SysY source to the sysy dialect.

#ifndef SYSY_FRONTEND_FRONTEND_H
#define SYSY_FRONTEND_FRONTEND_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "sysy/Frontend/Options.h"
#include "sysy/Frontend/SourceFile.h"

namespace mlir::sysy {

// Each reports through the context's diagnostic engine. Deep programs need a
// deep stack: see runOnLargeStack.

/// Null after an error.
OwningOpRef<ModuleOp> importSysY(const SourceFile &file,
                                 const FrontendOptions &options,
                                 MLIRContext &context);

enum class Listing : uint8_t { None, SyntaxTree, Initializers };

/// Checks the program without translating it, and prints a listing of it.
LogicalResult checkSysY(const SourceFile &file, const FrontendOptions &options,
                        MLIRContext &context, Listing listing, raw_ostream &os);

} // namespace mlir::sysy

#endif // SYSY_FRONTEND_FRONTEND_H
