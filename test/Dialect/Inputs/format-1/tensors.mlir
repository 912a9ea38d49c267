module {
  func.func private @putarray(i32, !sysy.ref<?xi32>)
  sysy.global @a : !sysy.ref<2x2xi32> = <i32, 0: [1, 2, 3, 4]>
  func.func @main() -> i32 {
    %a = sysy.address_of @a : !sysy.ref<2x2xi32>
    %0 = sysy.read %a : !sysy.ref<2x2xi32>
    %a_0 = sysy.address_of @a : !sysy.ref<2x2xi32>
    %1 = sysy.read %a_0 : !sysy.ref<2x2xi32>
    %2 = sysy.matmul %0, %1 : tensor<2x2xi32>, tensor<2x2xi32>
    %c1_i32 = arith.constant 1 : i32
    %3 = sysy.splat %c1_i32 : tensor<2x2xi32>
    %4 = arith.addi %2, %3 : tensor<2x2xi32>
    %a_1 = sysy.address_of @a : !sysy.ref<2x2xi32>
    sysy.write %4, %a_1 : !sysy.ref<2x2xi32>
    %a_2 = sysy.address_of @a : !sysy.ref<2x2xi32>
    %c1_i32_3 = arith.constant 1 : i32
    %5 = sysy.subarray %a_2[%c1_i32_3] : !sysy.ref<2x2xi32>
    %6 = sysy.read %5 : !sysy.ref<2xi32>
    %c0_i32 = arith.constant 0 : i32
    %7 = sysy.splat %c0_i32 : tensor<2xi32>
    %8 = arith.subi %7, %6 : tensor<2xi32>
    %a_4 = sysy.address_of @a : !sysy.ref<2x2xi32>
    %c0_i32_5 = arith.constant 0 : i32
    %9 = sysy.subarray %a_4[%c0_i32_5] : !sysy.ref<2x2xi32>
    sysy.write %8, %9 : !sysy.ref<2xi32>
    %c4_i32 = arith.constant 4 : i32
    %a_6 = sysy.address_of @a : !sysy.ref<2x2xi32>
    %10 = sysy.decay %a_6 : !sysy.ref<2x2xi32> to !sysy.ref<?xi32>
    call @putarray(%c4_i32, %10) : (i32, !sysy.ref<?xi32>) -> ()
    %c0_i32_7 = arith.constant 0 : i32
    sysy.return %c0_i32_7 : i32
  }
}
