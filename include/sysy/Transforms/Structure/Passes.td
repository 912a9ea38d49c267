// The passes that give a program the form that the optimiser works on.

#ifndef SYSY_TRANSFORMS_STRUCTURE_PASSES_TD
#define SYSY_TRANSFORMS_STRUCTURE_PASSES_TD

include "mlir/Pass/PassBase.td"

def SplitRecords : Pass<"sysy-split-records", "func::FuncOp"> {
  let summary = "Give each member of a local record its own variable";
  let description = [{
    Splits a `memref.alloca` of bytes whose only uses are views at constant
    offsets, if any two of those are the same or do not overlap.

    ```mlir
    func.func @f(%x: f32) {
      %p = memref.alloca() : memref<8xi8>
      %c4 = arith.constant 4 : index
      %y = memref.view %p[%c4][] : memref<8xi8> to memref<f32>
      memref.store %x, %y[] : memref<f32>
      return
    }
    ```
  }];
}

def PromoteScalars : Pass<"sysy-promote-scalars", "func::FuncOp"> {
  let summary = "Turn local variables into SSA values";
  let description = [{
    Promotes each `memref.alloca` that is a scalar, or a small array with
    constant subscripts only. Unlike `mem2reg` it crosses regions: a variable
    that is assigned in an `scf` op becomes a result of that op. A read before
    any write gives zero.

    ```mlir
    func.func @f(%c: i1, %x: i32) -> i32 {
      %v = memref.alloca() : memref<i32>
      scf.if %c {
        memref.store %x, %v[] : memref<i32>
      }
      %0 = memref.load %v[] : memref<i32>
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def HoistAllocas : Pass<"sysy-hoist-allocas", "func::FuncOp"> {
  let summary = "Move local arrays to the function's entry";
  let description = [{
    An allocation inside a loop would grow the stack each time round. One
    inside a parallel loop moves to the start of that loop's body, since each
    thread needs its own. A heap buffer of fixed size that stays in its region
    is treated as a local array.

    ```mlir
    func.func @f(%c: i1) {
      scf.if %c {
        %a = memref.alloca() : memref<100xi32>
      }
      return
    }
    ```
  }];
}

def RemoveDeadCode : Pass<"sysy-remove-dead-code", "func::FuncOp"> {
  let summary = "Keep only what an effect or the result depends on";
  let description = [{
    Marks and sweeps, so it also removes values that only feed themselves round
    a loop, which the canonicaliser keeps. A loop without effects is assumed to
    end, unless it carries the mark of `while (1)`.

    ```mlir
    func.func @f(%n: i32, %step: i32) {
      %sum = scf.for %i = %step to %n step %step iter_args(%s = %n) -> i32 : i32 {
        %next = arith.addi %s, %i : i32
        scf.yield %next : i32
      }
      return
    }
    ```
  }];
}

def Simplify : Pass<"sysy-simplify", "ModuleOp"> {
  let summary = "Fold, share and tidy arithmetic and control flow";
  let description = [{
    Runs upstream's canonical patterns for `arith`, `scf` and `cf`, and CSE.
    It also decides comparisons from ranges, shortens sums, and turns cheap
    short-circuit logic into `arith`.

    ```mlir
    func.func @f(%x: i32, %y: i32) -> i32 {
      %0 = arith.addi %x, %y : i32
      %1 = arith.addi %0, %x : i32
      %2 = arith.addi %1, %x : i32
      %3 = arith.subi %2, %y : i32
      return %3 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect",
                           "scf::SCFDialect"];
}

def WhileToFor : Pass<"sysy-while-to-for", "ModuleOp"> {
  let summary = "Turn counted loops into scf.for";
  let description = [{
    A loop is counted if its condition compares values that change by the same
    amount in each iteration. A counter that goes down becomes `-1 - i`. If a counter may
    wrap, the `scf.for` runs as many iterations as surely do not, and an
    `scf.while` around it tests the condition again.

    ```mlir
    func.func @f(%from: i32, %to: i32) -> i32 {
      %one = arith.constant 1 : i32
      %end = scf.while (%i = %from) : (i32) -> i32 {
        %more = arith.cmpi slt, %i, %to : i32
        scf.condition(%more) %i : i32
      } do {
      ^bb0(%i: i32):
        %next = arith.addi %i, %one : i32
        scf.yield %next : i32
      }
      return %end : i32
    }
    ```
  }];
  let options = [
    Option<"compound", "compound", "bool", "true",
           "Also take loops with several counters in their condition">
  ];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def SetTuning : Pass<"sysy-set-tuning", "ModuleOp"> {
  let summary = "Describe the target to the cost models";
  let description = [{
    Writes the module's `sysy.tuning` attribute, as `sysyc` does from its
    flags. Without it, the passes tune for RV64GC.

    ```mlir
    module {}
    ```
  }];
  let options = [
    Option<"vectorBits", "vector-bits", "unsigned", "0",
           "The least width of a vector register">,
    Option<"hasBitManip", "bit-manip", "bool", "false",
           "Min, max and bit counts are single instructions">,
    Option<"outOfOrder", "out-of-order", "bool", "false",
           "Latency, branches and caches decide the time">,
    Option<"ignoreCostModels", "ignore-cost-models", "bool", "false",
           "Apply every legal transformation">,
    Option<"parallel", "parallel", "bool", "false",
           "Loops may run on several threads">
  ];
}

#endif // SYSY_TRANSFORMS_STRUCTURE_PASSES_TD
