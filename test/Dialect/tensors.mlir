// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt --mlir-print-op-generic %s | sysy-opt | FileCheck %s

// CHECK-LABEL: @tensors
func.func @tensors(%a: !sysy.ref<2x3xf32>, %c: !sysy.ref<2x4xf32>, %x: f32) {
  // CHECK-NEXT: %0 = sysy.read %arg0 : !sysy.ref<2x3xf32>
  %0 = sysy.read %a : !sysy.ref<2x3xf32>
  // CHECK-NEXT: %1 = sysy.splat %arg2 : tensor<3x4xf32>
  %1 = sysy.splat %x : tensor<3x4xf32>
  // CHECK-NEXT: %2 = sysy.matmul %0, %1 : tensor<2x3xf32>, tensor<3x4xf32>
  %2 = sysy.matmul %0, %1 : tensor<2x3xf32>, tensor<3x4xf32>
  // CHECK-NEXT: sysy.write %2, %arg1 : !sysy.ref<2x4xf32>
  sysy.write %2, %c : !sysy.ref<2x4xf32>
  return
}
