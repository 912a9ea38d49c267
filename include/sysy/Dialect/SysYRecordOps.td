// Members and copies of structs and unions.

#ifndef SYSY_DIALECT_SYSYRECORDOPS_TD
#define SYSY_DIALECT_SYSYRECORDOPS_TD

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "sysy/Dialect/SysYTypes.td"

def SysY_MemberOp : SysY_Op<"member", [Pure, InferTypeOpAdaptor]> {
  let summary = "member of a struct or union";
  let description = [{
    ```mlir
    %y = sysy.member %p["y"] : !sysy.ref<!Point>   // !sysy.ref<f32>
    ```
  }];
  let arguments = (ins SysY_RecordRef:$ref, StrAttr:$name);
  let results = (outs SysY_RefType:$result);
  let assemblyFormat = "$ref `[` $name `]` attr-dict `:` qualified(type($ref))";
}

def SysY_CopyOp : SysY_Op<"copy", [AllTypesMatch<["source", "target"]>]> {
  let summary = "assignment of a whole record";
  let description = [{
    The two are the same object or do not overlap.

    ```mlir
    sysy.copy %p to %q : !sysy.ref<!Point>
    ```
  }];
  let arguments = (ins Arg<SysY_RecordRef, "", [MemRead]>:$source,
                       Arg<SysY_RecordRef, "", [MemWrite]>:$target);
  let assemblyFormat = [{
    $source `to` $target attr-dict `:` qualified(type($source))
  }];
  let hasVerifier = 1;
}

def SysY_ViewOp : SysY_Op<"view", [Pure]> {
  let summary = "bytes of records, seen as another type";
  let description = [{
    The front end makes none: members, copies and initialisers lower to it.

    ```mlir
    %0 = sysy.view %p at 4 : !sysy.ref<!Point> to !sysy.ref<f32>
    ```
  }];
  let arguments = (ins SysY_RecordRef:$ref, I64Attr:$offset);
  let results = (outs SysY_ObjectRef:$result);
  let assemblyFormat = [{
    $ref `at` $offset attr-dict `:` qualified(type($ref)) `to`
    qualified(type($result))
  }];
}

#endif // SYSY_DIALECT_SYSYRECORDOPS_TD
