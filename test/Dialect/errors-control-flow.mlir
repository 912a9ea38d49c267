// RUN: sysy-opt --split-input-file --verify-diagnostics %s

func.func @f(%c: i1) {
  sysy.if %c {
    // expected-error @+1 {{'sysy.yield' op cannot end a region of statements}}
    sysy.yield %c
  }
  return
}

// -----
func.func @f(%c: i1) {
  sysy.scope {
    // expected-error @+1 {{'sysy.yield' op cannot end a region of statements}}
    sysy.yield %c
  }
  return
}

// -----
func.func @f(%c: i1) {
  sysy.while {
    sysy.condition %c
  } do {
    // expected-error @+1 {{'sysy.condition' op cannot end a region of statements}}
    sysy.condition %c
  }
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{condition must end in sysy.condition}}
  sysy.while {
    sysy.yield
  } do {
  }
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'sysy.and' op must yield its right operand}}
  %0 = sysy.and %c {
    sysy.yield
  }
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'sysy.or' op must yield its right operand}}
  %0 = sysy.or %c {
    sysy.yield
  }
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{expects parent op 'sysy.while'}}
  sysy.condition %c
}

// -----
func.func @f() {
  sysy.scope {
    // expected-error @+1 {{'sysy.break' op must be a statement in the body of a sysy.while}}
    sysy.break
  }
  return
}

// -----
func.func @f(%c: i1) {
  sysy.while {
    sysy.condition %c
  } do {
  } step {
    // expected-error @+1 {{'sysy.continue' op must be a statement in the body of a sysy.while}}
    sysy.continue
  }
  return
}

// -----
func.func @f(%c: i1) {
  %0 = sysy.and %c {
    sysy.scope {
      // expected-error @+1 {{must be a statement of a func.func with one block}}
      sysy.return
    }
    sysy.yield %c
  }
  return
}

// -----
func.func @f() {
  cf.br ^next
  ^next:
  // expected-error @+1 {{must be a statement of a func.func with one block}}
  sysy.return
}

// -----
func.func @f(%x: f32) -> i32 {
  // expected-error @+1 {{does not match the result of @f}}
  sysy.return %x : f32
}
