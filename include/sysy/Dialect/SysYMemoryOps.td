// Variables, their initialisers, accesses to them, and formatted output.

#ifndef SYSY_DIALECT_SYSYMEMORYOPS_TD
#define SYSY_DIALECT_SYSYMEMORYOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "sysy/Dialect/SysYAttributes.td"
include "sysy/Dialect/SysYTypes.td"

class SysY_ElementOf<string value> : TypesMatchWith<
    "type of the value matches the element type", "ref", value,
    "::llvm::cast<::mlir::sysy::RefType>($_self).getElementType()">;

def SysY_VarOp : SysY_Op<"var", [
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "local variable";
  let description = [{
    Declares a variable that lives to the end of its region. Each time the
    declaration runs, a scalar is zero and an array holds arbitrary values.

    ```mlir
    %a = sysy.var "a" : !sysy.ref<4x3xi32>
    ```
  }];
  let arguments = (ins StrAttr:$name);
  let results = (outs Res<SysY_ObjectRef, "",
                          [MemAlloc<AutomaticAllocationScopeResource>]>:$ref);
  let assemblyFormat = "$name attr-dict `:` qualified(type($ref))";
}

def SysY_GlobalOp : SysY_Op<"global", [Symbol, HasParent<"ModuleOp">]> {
  let summary = "global variable";
  let description = [{
    Declares a variable that lives as long as the program. What its
    initialiser leaves out is zero. A `constant` one is never written.

    ```mlir
    sysy.global @n : !sysy.ref<i32>
    sysy.global constant @primes : !sysy.ref<100xi32> = <i32, 0: [2, 3, 5]>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<SysY_ObjectRef>:$type,
                       OptionalAttr<SysY_SparseAttr>:$initializer,
                       UnitAttr:$constant);
  let assemblyFormat = [{
    (`constant` $constant^)? $sym_name `:` $type (`=` $initializer^)? attr-dict
  }];
  let hasVerifier = 1;
}

def SysY_AddressOfOp : SysY_Op<"address_of", [Pure,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "reference to a global variable";
  let description = [{
    ```mlir
    %n = sysy.address_of @n : !sysy.ref<i32>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs SysY_ObjectRef:$ref);
  let assemblyFormat = "$global attr-dict `:` qualified(type($ref))";
}

def SysY_InitOp : SysY_Op<"init"> {
  let summary = "aggregate initialiser";
  let description = [{
    Gives a whole object its value: the constants, then each run-time element
    at its position in memory order, and zero everywhere else. The run-time
    elements are operands, so they are computed before anything is written.
    The constants of records are their bytes.

    ```mlir
    // int a[2][3] = {{1, x}, {y, 5}}
    sysy.init %a = <i32, 0: [1], 4: [5]> with [1: %x, 3: %y]
        : !sysy.ref<2x3xi32>
    ```
  }];
  let arguments = (ins Arg<SysY_ObjectRef, "", [MemWrite]>:$ref,
                       SysY_SparseAttr:$constants,
                       DenseI64ArrayAttr:$positions,
                       Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def SysY_LoadOp : SysY_Op<"load", [SysY_ElementOf<"result">]> {
  let summary = "read of a scalar or an element";
  let description = [{
    Takes one subscript per dimension. A subscript may leave its row while the
    element stays inside the whole array.

    ```mlir
    %0 = sysy.load %x : !sysy.ref<i32>
    %1 = sysy.load %a[%i, %j] : !sysy.ref<4x3xi32>
    ```
  }];
  let arguments = (ins Arg<SysY_RefType, "", [MemRead]>:$ref,
                       Variadic<I32>:$indices);
  let results = (outs SignlessIntegerOrFloatLike:$result);
  let assemblyFormat = [{
    $ref (`[` $indices^ `]`)? attr-dict `:` qualified(type($ref))
  }];
  let hasVerifier = 1;
}

def SysY_StoreOp : SysY_Op<"store", [SysY_ElementOf<"value">]> {
  let summary = "write of a scalar or an element";
  let description = [{
    Takes subscripts as `sysy.load` does.

    ```mlir
    sysy.store %0, %a[%i, %j] : !sysy.ref<4x3xi32>
    ```
  }];
  let arguments = (ins SignlessIntegerOrFloatLike:$value,
                       Arg<SysY_RefType, "", [MemWrite]>:$ref,
                       Variadic<I32>:$indices);
  let assemblyFormat = [{
    $value `,` $ref (`[` $indices^ `]`)? attr-dict `:` qualified(type($ref))
  }];
  let hasVerifier = 1;
}

def SysY_SubarrayOp : SysY_Op<"subarray", [Pure, InferTypeOpAdaptor]> {
  let summary = "partly indexed array";
  let description = [{
    Refers to the array that is left after some, but not all, subscripts. In
    an array of records, all subscripts refer to one record.

    ```mlir
    %row = sysy.subarray %a[%i] : !sysy.ref<4x3xi32>   // !sysy.ref<3xi32>
    ```
  }];
  let arguments = (ins SysY_RefType:$ref, Variadic<I32>:$indices);
  let results = (outs SysY_RefType:$result);
  let assemblyFormat = [{
    $ref `[` $indices `]` attr-dict `:` qualified(type($ref))
  }];
}

def SysY_DecayOp : SysY_Op<"decay", [Pure]> {
  let summary = "array as an argument";
  let description = [{
    Forgets an array's first extent, as passing it does. The runtime's
    functions take arrays of any rank, so the result may also be flat.

    ```mlir
    %0 = sysy.decay %a : !sysy.ref<4x3xi32> to !sysy.ref<?x3xi32>
    %1 = sysy.decay %a : !sysy.ref<4x3xi32> to !sysy.ref<?xi32>
    ```
  }];
  let arguments = (ins SysY_RefType:$ref);
  let results = (outs SysY_RefType:$result);
  let assemblyFormat = [{
    $ref attr-dict `:` qualified(type($ref)) `to` qualified(type($result))
  }];
  let hasVerifier = 1;
}

def SysY_PutfOp : SysY_Op<"putf"> {
  let summary = "formatted output";
  let description = [{
    Prints as C's `printf` does. Floats widen to double, and a string is a
    reference to its characters.

    ```mlir
    sysy.putf "%d: %f\0A"(%i, %x) : i32, f32
    ```
  }];
  let arguments = (ins StrAttr:$format,
                       Variadic<AnyTypeOf<[I32, F32, SysY_RefType]>>:$arguments);
  let assemblyFormat = [{
    $format `` `(` $arguments `)` attr-dict (`:` type($arguments)^)?
  }];
}

#endif // SYSY_DIALECT_SYSYMEMORYOPS_TD
