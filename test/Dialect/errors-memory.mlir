// RUN: sysy-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{position 2 is outside '!sysy.ref<2xi32>'}}
sysy.global @g : !sysy.ref<2xi32> = <i32, 1: [1, 2]>

// -----
// expected-error @+1 {{cannot initialise '!sysy.ref<f32>' with values of type 'i32'}}
sysy.global @g : !sysy.ref<f32> = <i32, 0: [1]>

// -----
!S = !sysy.record<"S", size = 4, align = 4, <"x", !sysy.ref<i32>, 0>>
// expected-error @+1 {{with values of type 'i32'}}
sysy.global @g : !sysy.ref<!S> = <i32, 0: [1]>

// -----
func.func @f() {
  // expected-error @+1 {{expects parent op 'builtin.module'}}
  sysy.global @g : !sysy.ref<i32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{must be reference of known size}}
  %a = sysy.var "a" : !sysy.ref<?xi32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{@f is not a sysy.global}}
  %0 = sysy.address_of @f : !sysy.ref<i32>
  return
}

// -----
sysy.global @g : !sysy.ref<f32>
func.func @f() {
  // expected-error @+1 {{@g has type '!sysy.ref<f32>'}}
  %0 = sysy.address_of @g : !sysy.ref<i32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %x: i32) {
  // expected-error @+1 {{position -1 is outside}}
  sysy.init %a = <i32> with [-1: %x] : !sysy.ref<2x3xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>) {
  // expected-error @+1 {{position 6 is outside}}
  sysy.init %a = <i32, 6: [1]> : !sysy.ref<2x3xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>) {
  // expected-error @+1 {{expected one position for each value}}
  "sysy.init"(%a) <{constants = #sysy.sparse<i32>, positions = array<i64: 0>}>
      : (!sysy.ref<2x3xi32>) -> ()
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %x: f32) {
  // expected-error @+1 {{with values of type 'f32'}}
  "sysy.init"(%a, %x) <{constants = #sysy.sparse<i32>, positions = array<i64: 0>}>
      : (!sysy.ref<2x3xi32>, f32) -> ()
  return
}

// -----
!S = !sysy.record<"S", size = 4, align = 4, <"x", !sysy.ref<i32>, 0>>
func.func @f(%s: !sysy.ref<!S>, %x: i8) {
  // expected-error @+1 {{of records takes constants only}}
  "sysy.init"(%s, %x) <{constants = #sysy.sparse<i8>, positions = array<i64: 0>}>
      : (!sysy.ref<!S>, i8) -> ()
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %i: i32) {
  // expected-error @+1 {{expected 2 subscripts, but got 1}}
  %0 = sysy.load %a[%i] : !sysy.ref<2x3xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %i: i32) {
  // expected-error @+1 {{expected 2 subscripts, but got 0}}
  sysy.store %i, %a : !sysy.ref<2x3xi32>
  return
}

// -----
func.func @f(%x: !sysy.ref<i32>) {
  // expected-error @+1 {{type of the value matches the element type}}
  %0 = "sysy.load"(%x) : (!sysy.ref<i32>) -> f32
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %i: i32) {
  // expected-error @+1 {{expected some, but not all, subscripts of '!sysy.ref<2x3xi32>'}}
  %0 = sysy.subarray %a[%i, %i] : !sysy.ref<2x3xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>) {
  // expected-error @+1 {{'!sysy.ref<2x3xi32>' does not decay to '!sysy.ref<?x2xi32>'}}
  %0 = sysy.decay %a : !sysy.ref<2x3xi32> to !sysy.ref<?x2xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>) {
  // expected-error @+1 {{does not decay to '!sysy.ref<?xf32>'}}
  %0 = sysy.decay %a : !sysy.ref<2x3xi32> to !sysy.ref<?xf32>
  return
}

// -----
func.func @f(%x: f64) {
  // expected-error @+1 {{operand #0 must be}}
  sysy.putf "%f"(%x) : f64
  return
}
