// The types of the sysy dialect.

#ifndef SYSY_DIALECT_SYSYTYPES_TD
#define SYSY_DIALECT_SYSYTYPES_TD

include "sysy/Dialect/SysYAttributes.td"

def SysY_RecordType : SysY_Type<"Record", "record"> {
  let summary = "struct or union";
  let description = [{
    Members with their places, which overlap in a union. Records live in
    memory only: they are elements of references, and never values.

    ```mlir
    !sysy.record<"Point", size = 8, align = 4,
                 <"x", !sysy.ref<i32>, 0>, <"y", !sysy.ref<f32>, 4>>
    ```
  }];
  let parameters = (ins "StringAttr":$name, "int64_t":$size,
                        "int64_t":$alignment,
                        ArrayRefParameter<"MemberAttr">:$members);
  let assemblyFormat = [{
    `<` $name `,` `size` `=` $size `,` `align` `=` $alignment `,` $members `>`
  }];
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// Null if there is no such member.
    MemberAttr getMember(StringAttr name) const;
  }];
}

def SysY_RefType : SysY_Type<"Ref", "ref"> {
  let summary = "reference to a variable or a part of one";
  let description = [{
    A place that holds a scalar, a record or a row-major array. Only the first extent
    may be unknown, as in an array parameter. An object has at most 2^30
    elements.

    ```mlir
    !sysy.ref<i32>       // int x
    !sysy.ref<4x3xf32>   // float a[4][3]
    !sysy.ref<?x3xi32>   // int a[][3]
    ```
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape,
                        "Type":$elementType);
  let builders = [
    TypeBuilderWithInferredContext<(ins "ArrayRef<int64_t>":$shape,
                                        "Type":$elementType), [{
      return $_get(elementType.getContext(), shape, elementType);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    static constexpr int64_t maxElements = int64_t{1} << 30;

    size_t getRank() const { return getShape().size(); }
    bool hasStaticShape() const { return ShapedType::isStaticShape(getShape()); }
    /// The number of elements of a static shape.
    int64_t getNumElements() const {
      return ShapedType::getNumElements(getShape());
    }
    /// Null unless the elements are records.
    RecordType getRecord() const {
      return dyn_cast<RecordType>(getElementType());
    }
    int64_t getElementBytes() const;
    int64_t getBytes() const { return getNumElements() * getElementBytes(); }
    /// What a whole variable lowers to. Records are bytes.
    MemRefType getObjectType() const;
    /// What a reference lowers to, which may begin anywhere in a variable.
    MemRefType getViewType() const;
    /// The type that is left after `count` subscripts.
    RefType dropFront(size_t count) const {
      return get(getShape().drop_front(count), getElementType());
    }
  }];
}

def SysY_ObjectRef : ConfinedType<SysY_RefType,
    [CPred<"::llvm::cast<::mlir::sysy::RefType>($_self).hasStaticShape()">],
    "reference of known size", "::mlir::sysy::RefType">;

def SysY_RecordRef : ConfinedType<SysY_RefType,
    [CPred<"::llvm::cast<::mlir::sysy::RefType>($_self).getRecord()">],
    "reference to records", "::mlir::sysy::RefType">;

#endif // SYSY_DIALECT_SYSYTYPES_TD
