// The sysy dialect, and the base classes of its parts.

#ifndef SYSY_DIALECT_SYSYDIALECT_TD
#define SYSY_DIALECT_SYSYDIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def SysY_Dialect : Dialect {
  let name = "sysy";
  let cppNamespace = "::mlir::sysy";
  let summary = "A SysY program as it was written";
  let description = [{
    The `sysy` dialect holds what the source says and upstream dialects cannot:
    scopes, `break`, `continue` and `return` inside regions, short-circuit
    logic, named variables, and aggregate initialisers. Functions and calls are
    `func`, and arithmetic is `arith`, which wraps.

    An exit leaves several regions at once, which MLIR cannot model. So no op
    that may hold one claims `RegionBranchOpInterface` or known effects, and
    generic passes leave it in place.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
  private:
    void registerAttributes();
    void registerTypes();

  public:
  }];
}

class SysY_Op<string mnemonic, list<Trait> traits = []>
    : Op<SysY_Dialect, mnemonic, traits>;

class SysY_Type<string name, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<SysY_Dialect, name, traits> {
  let mnemonic = typeMnemonic;
}

class SysY_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<SysY_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

#endif // SYSY_DIALECT_SYSYDIALECT_TD
