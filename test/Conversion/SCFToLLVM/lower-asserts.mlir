// RUN: sysy-opt --sysy-lower-asserts %s | FileCheck %s

// CHECK: memref.global "private" constant @check.message : memref<4xi8> = dense<[110, 111, 10, 0]>
// CHECK-LABEL: func.func private @check.fail
// CHECK: call @write(%c2_i32,
// CHECK: call @exit(%c134_i32)
// CHECK-LABEL: func.func @checked
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: } else {
// CHECK: call @check.fail(%{{.*}}, %c3)
// CHECK-NOT: cf.assert
func.func @checked(%ok: i1) {
  cf.assert %ok, "no\0A"
  return
}
