// RUN: sysy-opt --sysy-lower-to-branches --verify-diagnostics %s

func.func @shared_tensor(%t: tensor<4xi32>) -> tensor<4xi32> {
  // expected-error @+1 {{cannot be lowered to branches}}
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<4xi32>
}
