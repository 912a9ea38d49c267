// The passes that take tensor values through linalg to loops.

#ifndef SYSY_CONVERSION_TENSORS_PASSES_TD
#define SYSY_CONVERSION_TENSORS_PASSES_TD

include "mlir/Pass/PassBase.td"

def IsolateTensors : Pass<"sysy-isolate-tensors", "ModuleOp"> {
  let summary = "Make each tensor expression one statement";
  let description = [{
    A function returns its tensor through a reference that comes first. Each
    `sysy.write` gets its own copy of its expression, right in front of it. An
    operand that a call on the way could change is saved first.

    ```mlir
    func.func private @twice(%a: !sysy.ref<4xi32>) -> tensor<4xi32> {
      %0 = sysy.read %a : !sysy.ref<4xi32>
      %1 = arith.addi %0, %0 : tensor<4xi32>
      sysy.return %1 : tensor<4xi32>
    }
    ```
  }];
}

def TensorsToLinalg : Pass<"sysy-tensors-to-linalg", "func::FuncOp"> {
  let summary = "Turn tensor expressions into fused linalg ops";
  let description = [{
    A chain of element-wise operations becomes one `linalg.generic`. The last op
    of an expression writes straight to the destination, unless it is a product
    whose operands may be there. Needs tensors isolated.

    ```mlir
    func.func @f(%a: !sysy.ref<4xi32>) {
      %0 = sysy.read %a : !sysy.ref<4xi32>
      %1 = arith.addi %0, %0 : tensor<4xi32>
      %2 = arith.muli %1, %0 : tensor<4xi32>
      sysy.write %2, %a : !sysy.ref<4xi32>
      sysy.return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "bufferization::BufferizationDialect", "linalg::LinalgDialect", "tensor::TensorDialect"];
}

def LinalgToLoops : Pass<"sysy-linalg-to-loops", "ModuleOp"> {
  let summary = "Bufferise tensor statements, and spell them as counted loops";
  let description = [{
    Every op works in place. A temporary lives within one statement, which
    holds no call, so a large one is a global and a small one is on the stack.
    The loops count in i32, as those from the source do.

    ```mlir
    func.func @f(%a: memref<4xi32>, %x: i32) {
      %0 = tensor.empty() : tensor<4xi32>
      %1 = linalg.fill ins(%x : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
      bufferization.materialize_in_destination %1 in writable %a
          : (tensor<4xi32>, memref<4xi32>) -> ()
      return
    }
    ```
  }];
  let dependentDialects = ["affine::AffineDialect", "arith::ArithDialect", "bufferization::BufferizationDialect", "linalg::LinalgDialect", "memref::MemRefDialect", "scf::SCFDialect"];
}

#endif // SYSY_CONVERSION_TENSORS_PASSES_TD
