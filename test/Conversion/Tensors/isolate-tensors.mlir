// RUN: sysy-opt --sysy-isolate-tensors --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @twice(%arg0: !sysy.ref<4xi32>, %arg1: !sysy.ref<4xi32>) {
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: sysy.write %[[SUM]], %arg0
func.func private @twice(%a: !sysy.ref<4xi32>) -> tensor<4xi32> {
  %0 = sysy.read %a : !sysy.ref<4xi32>
  %1 = arith.addi %0, %0 : tensor<4xi32>
  sysy.return %1 : tensor<4xi32>
}

// The call could change the left operand.
// CHECK-LABEL: @saved
// CHECK: %[[OLD:.*]] = sysy.read %arg0
// CHECK-NEXT: sysy.write %[[OLD]], %[[COPY:[^ ]*]]
// CHECK: call @twice
// CHECK: sysy.read %[[COPY]]
// CHECK: arith.muli
func.func @saved(%a: !sysy.ref<4xi32>) {
  %0 = sysy.read %a : !sysy.ref<4xi32>
  %1 = call @twice(%a) : (!sysy.ref<4xi32>) -> tensor<4xi32>
  %2 = arith.muli %0, %1 : tensor<4xi32>
  sysy.write %2, %a : !sysy.ref<4xi32>
  sysy.return
}

// -----

func.func @foreign(%a: !sysy.ref<4xi32>, %t: tensor<4xi32>) {
  // expected-error @+1 {{takes a tensor that does not come from a tensor expression}}
  sysy.write %t, %a : !sysy.ref<4xi32>
  sysy.return
}
