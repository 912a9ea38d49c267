// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt --mlir-print-op-generic %s | sysy-opt | FileCheck %s

// CHECK-LABEL: @statements
// CHECK-NEXT: sysy.scope {
// CHECK-NEXT:   sysy.if %arg0 {
// CHECK-NEXT:   }
// CHECK-NEXT:   sysy.if %arg0 {
// CHECK-NEXT:     sysy.return %arg1 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: sysy.yield
func.func @statements(%c: i1, %x: i32) -> i32 {
  sysy.scope {
    sysy.if %c {
      sysy.yield
    }
    sysy.if %c {
      sysy.return %x : i32
    } else {
    }
  }
  sysy.yield
}

// CHECK-LABEL: @loops
// CHECK-NEXT: sysy.while {
// CHECK-NEXT:   sysy.condition %arg0
// CHECK-NEXT: } do {
// CHECK-NEXT:   sysy.while {
// CHECK-NEXT:     sysy.condition %arg0
// CHECK-NEXT:   } do {
// CHECK-NEXT:     sysy.if %arg0 {
// CHECK-NEXT:       sysy.break
// CHECK-NEXT:     }
// CHECK-NEXT:     sysy.return
// CHECK-NEXT:   }
// CHECK-NEXT:   sysy.continue
// CHECK-NEXT: } step {
// CHECK-NEXT:   sysy.putf
// CHECK-NEXT: }
func.func @loops(%c: i1) {
  sysy.while {
    sysy.condition %c
  } do {
    sysy.while {
      sysy.condition %c
    } do {
      sysy.if %c {
        sysy.break
      }
      sysy.return
    }
    sysy.continue
  } step {
    sysy.putf "."()
  }
  sysy.return
}

// CHECK-LABEL: @logic
// CHECK-NEXT: %0 = sysy.and %arg0 {
// CHECK-NEXT:   %1 = sysy.or %arg1 {
// CHECK-NEXT:     sysy.yield %arg0
// CHECK-NEXT:   }
// CHECK-NEXT:   sysy.yield %1
// CHECK-NEXT: }
func.func @logic(%a: i1, %b: i1) -> i1 {
  %0 = sysy.and %a {
    %1 = sysy.or %b {
      sysy.yield %a
    }
    sysy.yield %1
  }
  return %0 : i1
}
