// The attributes of the sysy dialect.

#ifndef SYSY_DIALECT_SYSYATTRIBUTES_TD
#define SYSY_DIALECT_SYSYATTRIBUTES_TD

include "sysy/Dialect/SysYDialect.td"

def SysY_SparseAttr : SysY_Attr<"Sparse", "sparse"> {
  let summary = "the constant part of an initialiser";
  let description = [{
    Values with their positions, which count elements in memory order and
    ascend. Everything else is zero, so the cost follows the length of the
    list and not the size of the array. Neighbours print as one run.

    ```mlir
    // int a[100][4] = {{1, 2}, {}, {5}}
    #sysy.sparse<i32, 0: [1, 2], 8: [5]>
    ```
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$positions,
                        "DenseElementsAttr":$values);
  let builders = [
    // Each value is an IntegerAttr or a FloatAttr of `elementType`.
    AttrBuilderWithInferredContext<(ins "Type":$elementType,
                                        "ArrayRef<int64_t>":$positions,
                                        "ArrayRef<Attribute>":$values)>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def SysY_MemberAttr : SysY_Attr<"Member", "member"> {
  let summary = "member of a record";
  let description = [{
    A name, what a reference to the member is, and its offset in bytes. For a
    bit-field, those describe the unit of storage that holds it.

    ```mlir
    #sysy.member<"y", !sysy.ref<f32>, 4>
    ```
  }];
  let parameters = (ins "StringAttr":$name, "Type":$type, "int64_t":$offset);
  let assemblyFormat = "`<` $name `,` $type `,` $offset `>`";
}

#endif // SYSY_DIALECT_SYSYATTRIBUTES_TD
