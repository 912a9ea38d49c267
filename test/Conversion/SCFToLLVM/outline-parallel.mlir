// RUN: sysy-opt --sysy-set-tuning=parallel --sysy-outline-parallel %s | FileCheck %s
// RUN: sysy-opt --sysy-outline-parallel %s | FileCheck %s --check-prefix=SERIAL

// SERIAL-NOT: GOMP_parallel
// SERIAL: scf.parallel

// CHECK-LABEL: func.func private @parallel.worker
// CHECK: memref.atomic_rmw addi {{.*}} -> i64
// CHECK: call @parallel.body
// CHECK-LABEL: func.func private @parallel.body
// CHECK: memref.atomic_rmw addi {{.*}} -> i32
// CHECK-LABEL: func.func @sum
// CHECK-NOT: scf.parallel
// CHECK: scf.if
// CHECK: call @GOMP_parallel
// CHECK: } else {
// CHECK-NEXT: call @parallel.worker
func.func @sum(%a: memref<?xi32>, %n: index, %start: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %sum = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%start) -> i32 {
    %0 = memref.load %a[%i] : memref<?xi32>
    scf.reduce(%0 : i32) {
    ^bb0(%x: i32, %y: i32):
      %1 = arith.addi %x, %y : i32
      scf.reduce.return %1 : i32
    }
  }
  return %sum : i32
}
