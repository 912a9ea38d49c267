// RUN: sysy-opt --split-input-file --verify-diagnostics %s

!S = !sysy.record<"S", size = 4, align = 4, <"x", !sysy.ref<i32>, 0>>
func.func @f(%s: !sysy.ref<!S>) {
  // expected-error @+1 {{expected one record with a member "y"}}
  %0 = sysy.member %s["y"] : !sysy.ref<!S>
  return
}

// -----
!S = !sysy.record<"S", size = 4, align = 4, <"x", !sysy.ref<i32>, 0>>
func.func @f(%s: !sysy.ref<2x!S>) {
  // expected-error @+1 {{expected one record with a member "x"}}
  %0 = sysy.member %s["x"] : !sysy.ref<2x!S>
  return
}

// -----
!S = !sysy.record<"S", size = 4, align = 4, <"x", !sysy.ref<i32>, 0>>
func.func @f(%s: !sysy.ref<2x!S>) {
  // expected-error @+1 {{copies one record, and not an array}}
  sysy.copy %s to %s : !sysy.ref<2x!S>
  return
}

// -----
func.func @f(%x: !sysy.ref<i32>) {
  // expected-error @+1 {{must be reference to records}}
  %0 = sysy.view %x at 0 : !sysy.ref<i32> to !sysy.ref<f32>
  return
}
