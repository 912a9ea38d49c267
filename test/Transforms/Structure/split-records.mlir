// RUN: sysy-opt --sysy-split-records %s | FileCheck %s

// CHECK-LABEL: @members
// CHECK-DAG: memref.alloca() : memref<i32>
// CHECK-DAG: memref.alloca() : memref<f32>
// CHECK-NOT: memref.view
func.func @members(%x: i32, %y: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %p = memref.alloca() : memref<8xi8>
  %first = memref.view %p[%c0][] : memref<8xi8> to memref<i32>
  %second = memref.view %p[%c4][] : memref<8xi8> to memref<f32>
  memref.store %x, %first[] : memref<i32>
  memref.store %y, %second[] : memref<f32>
  return
}

// CHECK-LABEL: @overlapping
// CHECK: memref.alloca() : memref<8xi8>
// CHECK-COUNT-2: memref.view
func.func @overlapping(%x: i32) -> f32 {
  %c0 = arith.constant 0 : index
  %p = memref.alloca() : memref<8xi8>
  %int = memref.view %p[%c0][] : memref<8xi8> to memref<i32>
  %float = memref.view %p[%c0][] : memref<8xi8> to memref<f32>
  memref.store %x, %int[] : memref<i32>
  %0 = memref.load %float[] : memref<f32>
  return %0 : f32
}
