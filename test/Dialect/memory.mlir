// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt --mlir-print-op-generic %s | sysy-opt | FileCheck %s

// CHECK: sysy.global @n : !sysy.ref<i32>{{$}}
sysy.global @n : !sysy.ref<i32>
// CHECK: sysy.global constant @table : !sysy.ref<100x4xi32> = <i32, 0: [1, -2, 3], 8: [5]>
sysy.global constant @table : !sysy.ref<100x4xi32> = <i32, 0: [1, -2], 2: [3], 8: [5]>
// CHECK: sysy.global @reals : !sysy.ref<2xf32> = <f32, 0: [-0.000000e+00, 0x7F800000]>
sysy.global @reals : !sysy.ref<2xf32> = #sysy.sparse<f32, 0: [-0.0, 0x7F800000]>
// CHECK: sysy.global @empty : !sysy.ref<0x3xi8> = <i8>
sysy.global @empty : !sysy.ref<0x3xi8> = <i8>

// CHECK-LABEL: @scalars
func.func @scalars() {
  // CHECK-NEXT: %count = sysy.var "count" : !sysy.ref<i32>
  %0 = sysy.var "count" : !sysy.ref<i32>
  // CHECK-NEXT: %n = sysy.address_of @n : !sysy.ref<i32>
  %1 = sysy.address_of @n : !sysy.ref<i32>
  // CHECK-NEXT: %0 = sysy.load %n : !sysy.ref<i32>
  %2 = sysy.load %1 : !sysy.ref<i32>
  // CHECK-NEXT: sysy.store %0, %count : !sysy.ref<i32>
  sysy.store %2, %0 : !sysy.ref<i32>
  return
}

// CHECK-LABEL: @arrays(%arg0: !sysy.ref<?x3xf32>,
func.func @arrays(%p: !sysy.ref<?x3xf32>, %i: i32) {
  %a = sysy.var "a" : !sysy.ref<2x3xf32>
  // CHECK: %0 = sysy.load %arg0[%arg1, %arg1] : !sysy.ref<?x3xf32>
  %x = sysy.load %p[%i, %i] : !sysy.ref<?x3xf32>
  // CHECK-NEXT: sysy.store %0, %a[%arg1, %arg1] : !sysy.ref<2x3xf32>
  sysy.store %x, %a[%i, %i] : !sysy.ref<2x3xf32>
  // CHECK-NEXT: sysy.init %a = <f32> : !sysy.ref<2x3xf32>
  sysy.init %a = <f32> : !sysy.ref<2x3xf32>
  // CHECK-NEXT: sysy.init %a = <f32, 4: [5.000000e+00]> with [1: %0, 3: %0] {note} : !sysy.ref<2x3xf32>
  sysy.init %a = <f32, 4: [5.0]> with [1: %x, 3: %x] {note} : !sysy.ref<2x3xf32>
  // CHECK-NEXT: %1 = sysy.subarray %a[%arg1] : !sysy.ref<2x3xf32>
  %row = sysy.subarray %a[%i] : !sysy.ref<2x3xf32>
  // CHECK-NEXT: sysy.decay %1 : !sysy.ref<3xf32> to !sysy.ref<?xf32>
  %0 = sysy.decay %row : !sysy.ref<3xf32> to !sysy.ref<?xf32>
  // CHECK-NEXT: sysy.decay %a : !sysy.ref<2x3xf32> to !sysy.ref<?x3xf32>
  %1 = sysy.decay %a : !sysy.ref<2x3xf32> to !sysy.ref<?x3xf32>
  // CHECK-NEXT: sysy.decay %a : !sysy.ref<2x3xf32> to !sysy.ref<?xf32>
  %2 = sysy.decay %a : !sysy.ref<2x3xf32> to !sysy.ref<?xf32>
  return
}

// CHECK-LABEL: @output
func.func @output(%i: i32, %x: f32, %s: !sysy.ref<?xi8>) {
  // CHECK-NEXT: sysy.putf "\0A"(){{$}}
  sysy.putf "\n"()
  // CHECK-NEXT: sysy.putf "%d %f %s"(%arg0, %arg1, %arg2) : i32, f32, !sysy.ref<?xi8>
  sysy.putf "%d %f %s"(%i, %x, %s) : i32, f32, !sysy.ref<?xi8>
  return
}
