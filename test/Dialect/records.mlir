// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt --mlir-print-op-generic %s | sysy-opt | FileCheck %s

// A record prints once, under its source name.
// CHECK: !Point = !sysy.record<"Point", size = 8, align = 4, <"x", !sysy.ref<i32>, 0>, <"y", !sysy.ref<f32>, 4>>
// CHECK: !Either = !sysy.record<"Either", size = 8, align = 4, <"p", !sysy.ref<!Point>, 0>, <"s", !sysy.ref<5xi8>, 0>>
!p = !sysy.record<"Point", size = 8, align = 4,
                  <"x", !sysy.ref<i32>, 0>, <"y", !sysy.ref<f32>, 4>>
!e = !sysy.record<"Either", size = 8, align = 4,
                  <"p", !sysy.ref<!p>, 0>, <"s", !sysy.ref<5xi8>, 0>>

// CHECK: sysy.global @points : !sysy.ref<2x!Point> = <i8, 0: [1], 15: [64]>
sysy.global @points : !sysy.ref<2x!p> = <i8, 0: [1], 15: [64]>

// CHECK-LABEL: @records
// CHECK-SAME: {field = #sysy.member<"y", !sysy.ref<f32>, 4>}
func.func @records(%all: !sysy.ref<?x!p>, %e: !sysy.ref<!e>, %i: i32)
    attributes {field = #sysy.member<"y", !sysy.ref<f32>, 4>} {
  // CHECK-NEXT: %0 = sysy.subarray %arg0[%arg2] : !sysy.ref<?x!Point>
  %p = sysy.subarray %all[%i] : !sysy.ref<?x!p>
  // CHECK-NEXT: %1 = sysy.member %arg1["p"] : !sysy.ref<!Either>
  %q = sysy.member %e["p"] : !sysy.ref<!e>
  // CHECK-NEXT: sysy.copy %0 to %1 : !sysy.ref<!Point>
  sysy.copy %p to %q : !sysy.ref<!p>
  // CHECK-NEXT: sysy.view %0 at 4 : !sysy.ref<!Point> to !sysy.ref<f32>
  %y = sysy.view %p at 4 : !sysy.ref<!p> to !sysy.ref<f32>
  return
}
