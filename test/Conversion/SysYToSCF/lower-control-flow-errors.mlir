// RUN: sysy-opt --sysy-lower-control-flow --split-input-file --verify-diagnostics %s

func.func @scope() {
  // expected-error @+1 {{must be flattened before control flow is lowered}}
  sysy.scope {
  }
  sysy.return
}

// -----

func.func @no_zero() -> !sysy.ref<i32> {
  // expected-error @+1 {{ends a function whose result has no zero}}
  sysy.yield
}
