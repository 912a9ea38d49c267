// What every tool registers.

#ifndef SYSY_REGISTRATION_H
#define SYSY_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::sysy {

void registerSysYDialects(DialectRegistry &registry);
void registerSysYPasses();

} // namespace mlir::sysy

#endif // SYSY_REGISTRATION_H
