// RUN: sysy-opt --sysy-convert-to-llvm %s | FileCheck %s

// CHECK: llvm.mlir.global {{.*}}@table({{.*}}) {{.*}}!llvm.array<2 x i32>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

// CHECK-LABEL: llvm.func @element(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64)
// CHECK: %[[ROW:.*]] = llvm.mul %arg1
// CHECK: %[[AT:.*]] = llvm.add %[[ROW]], %arg2
// CHECK: %[[ADDRESS:.*]] = llvm.getelementptr inbounds %arg0[%[[AT]]]
// CHECK: llvm.load %[[ADDRESS]]
func.func @element(%a: memref<?x4xi32, strided<[4, 1], offset: ?>>, %i: index, %j: index) -> i32 {
  %0 = memref.load %a[%i, %j] : memref<?x4xi32, strided<[4, 1], offset: ?>>
  return %0 : i32
}

// CHECK-LABEL: llvm.func @local
// CHECK: llvm.alloca
// CHECK-NOT: llvm.insertvalue
// CHECK: llvm.return
func.func @local(%i: index) -> i32 {
  %a = memref.alloca() : memref<8xi32>
  %0 = memref.load %a[%i] : memref<8xi32>
  return %0 : i32
}
