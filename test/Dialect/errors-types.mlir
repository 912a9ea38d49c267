// RUN: sysy-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{cannot refer to elements of type 'f64'}}
sysy.global @g : !sysy.ref<f64>

// -----
// expected-error @+1 {{only the first extent may be unknown}}
sysy.global @g : !sysy.ref<2x?xi32>

// -----
// expected-error @+1 {{has more than 1073741824 elements}}
sysy.global @g : !sysy.ref<32768x32769xi32>

// -----
// expected-error @+1 {{has more than 1073741824 elements}}
sysy.global @g : !sysy.ref<0x4294967296x4294967296xi32>

// -----
// expected-error @+1 {{size must be a multiple of a power-of-two alignment}}
!R = !sysy.record<"R", size = 6, align = 4, <"x", !sysy.ref<i32>, 0>>

// -----
// expected-error @+1 {{size must be a multiple of a power-of-two alignment}}
!R = !sysy.record<"R", size = 6, align = 3, <"x", !sysy.ref<i32>, 0>>

// -----
// expected-error @+1 {{member "x" must be a reference to a part of the record}}
!R = !sysy.record<"R", size = 4, align = 4, <"x", !sysy.ref<i32>, 1>>

// -----
// expected-error @+1 {{member "x" must be a reference to a part of the record}}
!R = !sysy.record<"R", size = 4, align = 4, <"x", i32, 0>>

// -----
// expected-error @+1 {{expected an integer type or f32}}
#a = #sysy.sparse<f64>

// -----
// expected-error @+1 {{expected a number of type 'i32'}}
#a = #sysy.sparse<i32, 0: ["one"]>

// -----
// expected-error @+1 {{positions must ascend}}
#a = #sysy.sparse<i32, 0: [1, 2], 1: [3]>
