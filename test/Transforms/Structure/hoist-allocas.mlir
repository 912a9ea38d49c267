// RUN: sysy-opt --sysy-hoist-allocas %s | FileCheck %s

// CHECK-LABEL: @in_loop
// CHECK-NEXT: memref.alloca() : memref<100xi32>
// CHECK-NEXT: scf.for
func.func @in_loop(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    %a = memref.alloca() : memref<100xi32>
    memref.store %x, %a[%i] : memref<100xi32>
  }
  return
}

// CHECK-LABEL: @per_thread
// CHECK-NEXT: scf.parallel
// CHECK-NEXT: memref.alloca() : memref<100xi32>
// CHECK-NEXT: scf.if
func.func @per_thread(%n: index, %c: i1, %x: i32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.if %c {
      %a = memref.alloca() : memref<100xi32>
      memref.store %x, %a[%i] : memref<100xi32>
    }
  }
  return
}

// CHECK-LABEL: @heap_buffer
// CHECK-NEXT: memref.alloca() {{.*}}memref<100xi32>
// CHECK-NOT: memref.dealloc
func.func @heap_buffer(%i: index, %x: i32) {
  %a = memref.alloc() : memref<100xi32>
  memref.store %x, %a[%i] : memref<100xi32>
  memref.dealloc %a : memref<100xi32>
  return
}

// CHECK-LABEL: @returned
// CHECK-NEXT: memref.alloc()
func.func @returned() -> memref<100xi32> {
  %a = memref.alloc() : memref<100xi32>
  return %a : memref<100xi32>
}
