// RUN: sysy-opt --split-input-file --verify-diagnostics %s

func.func @f(%t: tensor<2x3xi32>) {
  // expected-error @+1 {{cannot multiply 'tensor<2x3xi32>' by 'tensor<2x3xi32>'}}
  %0 = sysy.matmul %t, %t : tensor<2x3xi32>, tensor<2x3xi32>
  return
}

// -----
func.func @f(%t: tensor<2x2xi32>, %u: tensor<2x2xf32>) {
  // expected-error @+1 {{cannot multiply 'tensor<2x2xi32>' by 'tensor<2x2xf32>'}}
  %0 = sysy.matmul %t, %u : tensor<2x2xi32>, tensor<2x2xf32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>) {
  // expected-error @+1 {{the tensor has the shape and the elements of the array}}
  %0 = "sysy.read"(%a) : (!sysy.ref<2x3xi32>) -> tensor<3x2xi32>
  return
}

// -----
func.func @f(%a: !sysy.ref<2x3xi32>, %t: tensor<2x3xf32>) {
  // expected-error @+1 {{the tensor has the shape and the elements of the array}}
  "sysy.write"(%t, %a) : (tensor<2x3xf32>, !sysy.ref<2x3xi32>) -> ()
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{the scalar is an element of the tensor}}
  %0 = "sysy.splat"(%x) : (f32) -> tensor<2xi32>
  return
}
