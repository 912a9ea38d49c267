// RUN: sysy-opt --sysy-lower-putf %s | FileCheck %s

// CHECK-DAG: func.func private @[[FLOAT:.*]](memref<?xi8>, f64) attributes {sysy.variadic = "putf"}
// CHECK-DAG: func.func private @[[INT:.*]](memref<?xi8>, i32) attributes {sysy.variadic = "putf"}
// CHECK-DAG: memref.global "private" constant @{{.*}} : memref<3xi8> = dense<[37, 102, 0]>
// CHECK: func.func @print
// CHECK: %[[WIDE:.*]] = arith.extf %arg0 : f32 to f64
// CHECK: call @[[FLOAT]](%{{.*}}, %[[WIDE]])
// CHECK: call @[[INT]](%{{.*}}, %arg1)
// CHECK: call @[[INT]](%{{.*}}, %arg1)
func.func @print(%x: f32, %n: i32) {
  sysy.putf "%f"(%x) : f32
  sysy.putf "%d"(%n) : i32
  sysy.putf "%c"(%n) : i32
  sysy.return
}
