// Makes code that GCC compiles agree with MLIR's libraries on what a trait is.
//
// MLIR identifies a trait by its name as the compiler prints it, and Debian's
// MLIR holds clang's spelling. With GCC's, `hasTrait` would say no to every
// nested trait. This header must come before MLIR's; the build sees to that.

#ifndef SYSY_SUPPORT_TRAITIDS_H
#define SYSY_SUPPORT_TRAITIDS_H

#ifndef __clang__

#include "mlir/Support/TypeID.h"

#include <string>

namespace mlir::detail {

/// MLIR applies a trait to a local class, which clang prints as `Empty`.
template <template <typename> class Trait, typename Empty>
  requires(std::string_view(llvm::getTypeName<Empty>())
               .starts_with("mlir::TypeID::get<"))
class TypeIDResolver<Trait<Empty>> : public FallbackTypeIDResolver {
public:
  static TypeID resolveTypeID() {
    StringRef printed = llvm::getTypeName<Trait<Empty>>();
    // The registry keeps a reference to the name.
    static const std::string name =
        printed.split("<mlir::TypeID::get<").first.str() + "<Empty>";
    static const TypeID id = registerImplicitTypeID(name);
    return id;
  }
};

} // namespace mlir::detail

#endif // __clang__
#endif // SYSY_SUPPORT_TRAITIDS_H
