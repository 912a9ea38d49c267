// RUN: sysy-opt --sysy-lower-to-branches %s | FileCheck %s

// CHECK-LABEL: @nest
// CHECK-NOT: scf.
// CHECK: ^[[HEAD:.*]](%[[I:.*]]: i32):
// CHECK-NEXT: arith.cmpi slt, %[[I]], %arg1
// CHECK: cf.cond_br %arg3
// CHECK: memref.store %[[I]]
// CHECK: %[[NEXT:.*]] = arith.addi %[[I]], %arg2 overflow<nsw>
// CHECK-NEXT: cf.br ^[[HEAD]](%[[NEXT]] : i32)
// CHECK-NOT: scf.
func.func @nest(%from: i32, %to: i32, %step: i32, %c: i1, %out: memref<i32>) {
  scf.for %i = %from to %to step %step : i32 {
    scf.if %c {
      memref.store %i, %out[] : memref<i32>
    }
  }
  return
}

// The counter of an scf.while may wrap.
// CHECK-LABEL: @wrapping
// CHECK-NOT: overflow
// CHECK: return
func.func @wrapping(%from: i32, %to: i32) -> i32 {
  %end = scf.while (%i = %from) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %to : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %from : i32
    scf.yield %next : i32
  }
  return %end : i32
}
