// Tensors as values. Element-wise arithmetic on them is `arith`.

#ifndef SYSY_DIALECT_SYSYTENSOROPS_TD
#define SYSY_DIALECT_SYSYTENSOROPS_TD

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "sysy/Dialect/SysYTypes.td"

def SysY_Tensor : StaticShapeTensorOf<[I32, F32]>;

class SysY_TensorOf<string value> : TypesMatchWith<
    "the tensor has the shape and the elements of the array", "ref", value, [{
      ::mlir::RankedTensorType::get(
          ::llvm::cast<::mlir::sysy::RefType>($_self).getShape(),
          ::llvm::cast<::mlir::sysy::RefType>($_self).getElementType())}]>;

def SysY_ReadOp : SysY_Op<"read", [SysY_TensorOf<"result">]> {
  let summary = "value of a whole tensor";
  let description = [{
    Later writes to the array do not change the value.

    ```mlir
    %0 = sysy.read %a : !sysy.ref<2x3xi32>   // tensor<2x3xi32>
    ```
  }];
  let arguments = (ins Arg<SysY_ObjectRef, "", [MemRead]>:$ref);
  let results = (outs SysY_Tensor:$result);
  let assemblyFormat = "$ref attr-dict `:` qualified(type($ref))";
}

def SysY_WriteOp : SysY_Op<"write", [SysY_TensorOf<"value">]> {
  let summary = "assignment of a whole tensor";
  let description = [{
    Two arrays of one shape are the same object or do not overlap.

    ```mlir
    sysy.write %0, %a : !sysy.ref<2x3xi32>
    ```
  }];
  let arguments = (ins SysY_Tensor:$value,
                       Arg<SysY_ObjectRef, "", [MemWrite]>:$ref);
  let assemblyFormat = "$value `,` $ref attr-dict `:` qualified(type($ref))";
}

def SysY_SplatOp : SysY_Op<"splat", [Pure, TypesMatchWith<
    "the scalar is an element of the tensor", "result", "value",
    "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let summary = "tensor whose elements are all one scalar";
  let description = [{
    ```mlir
    %0 = sysy.splat %x : tensor<2x3xi32>
    ```
  }];
  let arguments = (ins AnyTypeOf<[I32, F32]>:$value);
  let results = (outs SysY_Tensor:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def SysY_MatmulOp : SysY_Op<"matmul", [Pure, InferTypeOpAdaptor]> {
  let summary = "matrix product";
  let description = [{
    Each element is summed from zero in increasing `k`, with every product and
    sum rounded.

    ```mlir
    %2 = sysy.matmul %0, %1 : tensor<2x3xf32>, tensor<3x4xf32>
    ```
  }];
  let arguments = (ins SysY_Tensor:$lhs, SysY_Tensor:$rhs);
  let results = (outs SysY_Tensor:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
}

#endif // SYSY_DIALECT_SYSYTENSOROPS_TD
