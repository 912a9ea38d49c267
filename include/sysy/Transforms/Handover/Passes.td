// The passes that put loops and facts in the form that other tools need.

#ifndef SYSY_TRANSFORMS_HANDOVER_PASSES_TD
#define SYSY_TRANSFORMS_HANDOVER_PASSES_TD

include "mlir/Pass/PassBase.td"

def AnnotateFacts : Pass<"sysy-annotate-facts", "ModuleOp"> {
  let summary = "Tell LLVM what the analyses know";
  let description = [{
    Marks arithmetic that cannot wrap as `nsw`, makes divisions of values that
    are not negative unsigned, marks array parameters `noalias`, and marks
    loops that are too short to unroll. The facts hold where each op stands, so
    nothing may be hoisted afterwards.

    ```mlir
    func.func @f(%x: i32) -> i32 {
      %mask = arith.constant 255 : i32
      %0 = arith.andi %x, %mask : i32
      %1 = arith.muli %0, %0 : i32
      %2 = arith.divsi %1, %mask : i32
      return %2 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "LLVM::LLVMDialect"];
}

def MergeRangeChecks : Pass<"sysy-merge-range-checks", "func::FuncOp"> {
  let summary = "Test both ends of a range with one unsigned comparison";
  let description = [{
    Makes `0 <= x && x < n` one comparison with `max(n, 0)`, where that can be
    computed outside the loop or `n` is known not to be negative. It runs late,
    since the analyses learn more from the two signed comparisons.

    ```mlir
    func.func @f(%x: i32, %size: i32) -> i1 {
      %zero = arith.constant 0 : i32
      %mask = arith.constant 255 : i32
      %n = arith.andi %size, %mask : i32
      %low = arith.cmpi sge, %x, %zero : i32
      %high = arith.cmpi slt, %x, %n : i32
      %both = arith.andi %low, %high : i1
      return %both : i1
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def WidenSubscripts : Pass<"sysy-widen-subscripts", "func::FuncOp"> {
  let summary = "Compute subscripts in the width of a pointer";
  let description = [{
    An int may wrap, which keeps LLVM from stepping pointers. But a subscript
    that is used is below 2^30. So a small number that was added to it did not
    wrap, and neither does one that each iteration of a loop uses.

    ```mlir
    func.func @f(%a: memref<?xi32>, %i: i32) -> i32 {
      %one = arith.constant 1 : i32
      %next = arith.addi %i, %one : i32
      %at = arith.index_cast %next : i32 to index
      %0 = memref.load %a[%at] : memref<?xi32>
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def ForToAffine : Pass<"sysy-for-to-affine", "func::FuncOp"> {
  let summary = "Raise loops and accesses to the affine dialect";
  let description = [{
    A bound or a subscript is raised if it is linear in the counters of raised
    loops and in values from the function's top level, and cannot wrap.

    ```mlir
    func.func @f(%a: memref<?xi32>, %n: i32) {
      %one = arith.constant 1 : i32
      scf.for %i = %one to %n step %one : i32 {
        %at = arith.index_cast %i : i32 to index
        memref.store %n, %a[%at] : memref<?xi32>
      }
      return
    }
    ```
  }];
  let dependentDialects = ["affine::AffineDialect", "arith::ArithDialect"];
}

#endif // SYSY_TRANSFORMS_HANDOVER_PASSES_TD
