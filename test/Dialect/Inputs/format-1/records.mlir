!Pair = !sysy.record<"Pair", size = 12, align = 4, <"key", !sysy.ref<i32>, 0>, <"weight", !sysy.ref<f32>, 4>, <"flag", !sysy.ref<i32>, 8>>
module {
  func.func private @getint() -> i32
  sysy.global constant @table : !sysy.ref<2x3xi32> = <i32, 0: [1, 2, 3, 4]>
  sysy.global @best : !sysy.ref<!Pair> = <i8, 0: [7], 7: [63, 1]>
  func.func private @sum(%arg0: !sysy.ref<?xi32>, %arg1: i32) -> i32 {
    %n = sysy.var "n" : !sysy.ref<i32>
    sysy.store %arg1, %n : !sysy.ref<i32>
    %total = sysy.var "total" : !sysy.ref<i32>
    %c0_i32 = arith.constant 0 : i32
    sysy.store %c0_i32, %total : !sysy.ref<i32>
    sysy.scope {
      %i = sysy.var "i" : !sysy.ref<i32>
      %c0_i32_0 = arith.constant 0 : i32
      sysy.store %c0_i32_0, %i : !sysy.ref<i32>
      sysy.while {
        %1 = sysy.load %i : !sysy.ref<i32>
        %2 = sysy.load %n : !sysy.ref<i32>
        %3 = arith.cmpi slt, %1, %2 : i32
        sysy.condition %3
      } do {
        %1 = sysy.load %i : !sysy.ref<i32>
        %2 = sysy.load %arg0[%1] : !sysy.ref<?xi32>
        %c2_i32 = arith.constant 2 : i32
        %3 = arith.cmpi eq, %2, %c2_i32 : i32
        %4 = sysy.or %3 {
          %12 = sysy.load %i : !sysy.ref<i32>
          %13 = sysy.load %arg0[%12] : !sysy.ref<?xi32>
          %c0_i32_2 = arith.constant 0 : i32
          %14 = arith.cmpi slt, %13, %c0_i32_2 : i32
          sysy.yield %14
        }
        sysy.if %4 {
          sysy.continue
        }
        %5 = sysy.load %i : !sysy.ref<i32>
        %c0_i32_1 = arith.constant 0 : i32
        %6 = arith.cmpi sgt, %5, %c0_i32_1 : i32
        %7 = sysy.and %6 {
          %12 = sysy.load %i : !sysy.ref<i32>
          %13 = sysy.load %arg0[%12] : !sysy.ref<?xi32>
          %c0_i32_2 = arith.constant 0 : i32
          %14 = arith.cmpi eq, %13, %c0_i32_2 : i32
          sysy.yield %14
        }
        sysy.if %7 {
          sysy.break
        }
        %8 = sysy.load %total : !sysy.ref<i32>
        %9 = sysy.load %i : !sysy.ref<i32>
        %10 = sysy.load %arg0[%9] : !sysy.ref<?xi32>
        %11 = arith.addi %8, %10 : i32
        sysy.store %11, %total : !sysy.ref<i32>
      } step {
        %1 = sysy.load %i : !sysy.ref<i32>
        %c1_i32 = arith.constant 1 : i32
        %2 = arith.addi %1, %c1_i32 : i32
        sysy.store %2, %i : !sysy.ref<i32>
      }
    }
    %0 = sysy.load %total : !sysy.ref<i32>
    sysy.return %0 : i32
  }
  func.func @main() -> i32 {
    %local = sysy.var "local" : !sysy.ref<2x4xi32>
    %0 = call @getint() : () -> i32
    sysy.init %local = <i32, 0: [4, 2, 5]> with [4: %0] : !sysy.ref<2x4xi32>
    %copy = sysy.var "copy" : !sysy.ref<!Pair>
    %best = sysy.address_of @best : !sysy.ref<!Pair>
    sysy.copy %best to %copy : !sysy.ref<!Pair>
    sysy.scope {
      %name = sysy.var "name" : !sysy.ref<3xi8>
      sysy.init %name = <i8, 0: [111, 107]> : !sysy.ref<3xi8>
      %1 = sysy.member %copy["key"] : !sysy.ref<!Pair>
      %2 = sysy.load %1 : !sysy.ref<i32>
      %c0_i32_0 = arith.constant 0 : i32
      %3 = sysy.subarray %local[%c0_i32_0] : !sysy.ref<2x4xi32>
      %4 = sysy.decay %3 : !sysy.ref<4xi32> to !sysy.ref<?xi32>
      %c4_i32 = arith.constant 4 : i32
      %5 = func.call @sum(%4, %c4_i32) : (!sysy.ref<?xi32>, i32) -> i32
      %6 = arith.addi %2, %5 : i32
      %c1_i32 = arith.constant 1 : i32
      %7 = sysy.subarray %local[%c1_i32] : !sysy.ref<2x4xi32>
      %8 = sysy.decay %7 : !sysy.ref<4xi32> to !sysy.ref<?xi32>
      %c4_i32_1 = arith.constant 4 : i32
      %9 = func.call @sum(%8, %c4_i32_1) : (!sysy.ref<?xi32>, i32) -> i32
      %10 = arith.addi %6, %9 : i32
      %11 = sysy.member %copy["key"] : !sysy.ref<!Pair>
      sysy.store %10, %11 : !sysy.ref<i32>
      %12 = sysy.member %copy["key"] : !sysy.ref<!Pair>
      %13 = sysy.load %12 : !sysy.ref<i32>
      %14 = sysy.member %copy["weight"] : !sysy.ref<!Pair>
      %15 = sysy.load %14 : !sysy.ref<f32>
      %16 = sysy.member %copy["flag"] : !sysy.ref<!Pair>
      %17 = sysy.load %16 : !sysy.ref<i32>
      %c29_i32 = arith.constant 29 : i32
      %18 = arith.shli %17, %c29_i32 : i32
      %c29_i32_2 = arith.constant 29 : i32
      %19 = arith.shrsi %18, %c29_i32_2 : i32
      %c1_i32_3 = arith.constant 1 : i32
      %20 = sysy.load %name[%c1_i32_3] : !sysy.ref<3xi8>
      %21 = arith.extui %20 : i8 to i32
      sysy.putf "%d %f %d %c\0A"(%13, %15, %19, %21) : i32, f32, i32, i32
    }
    %c0_i32 = arith.constant 0 : i32
    sysy.return %c0_i32 : i32
  }
}
