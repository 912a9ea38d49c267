// RUN: sysy-opt --sysy-linalg-to-loops %s | FileCheck %s

// CHECK: memref.global "private" @[[LARGE:.*]] : memref<100000xi32>
// CHECK: func.func @small
// CHECK: %[[TEMPORARY:.*]] = memref.alloca() : memref<4xi32>
// CHECK: scf.for {{.*}} : i32
// CHECK: memref.store %arg1, %[[TEMPORARY]]
// CHECK: scf.for {{.*}} : i32
// CHECK: memref.store %{{.*}}, %arg0
func.func @small(%a: memref<4xi32>, %x: i32) {
  %0 = tensor.empty() : tensor<4xi32>
  %1 = linalg.fill ins(%x : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %1 in writable %a
      : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}

// CHECK: func.func @large
// CHECK-NOT: memref.alloc
// CHECK: memref.get_global @[[LARGE]]
func.func @large(%a: memref<100000xi32>, %x: i32) {
  %0 = tensor.empty() : tensor<100000xi32>
  %1 = linalg.fill ins(%x : i32) outs(%0 : tensor<100000xi32>) -> tensor<100000xi32>
  bufferization.materialize_in_destination %1 in writable %a
      : (tensor<100000xi32>, memref<100000xi32>) -> ()
  return
}
