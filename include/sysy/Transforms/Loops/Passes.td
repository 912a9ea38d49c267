// The passes that reorder and rewrite loop nests.

#ifndef SYSY_TRANSFORMS_LOOPS_PASSES_TD
#define SYSY_TRANSFORMS_LOOPS_PASSES_TD

include "mlir/Pass/PassBase.td"

def Unroll : Pass<"sysy-unroll", "ModuleOp"> {
  let summary = "Replace loops of few iterations with copies of their bodies";
  let description = [{
    Takes short inner loops, so that the loop around them becomes innermost,
    and longer ones whose branches the counter decides. Partial unrolling is
    left to LLVM.

    ```mlir
    func.func @f(%n: i32, %out: memref<?xi32>) {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %three = arith.constant 3 : i32
      scf.for %i = %zero to %n step %one : i32 {
        scf.for %j = %zero to %three step %one : i32 {
          %at = arith.index_cast %j : i32 to index
          memref.store %i, %out[%at] : memref<?xi32>
        }
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def SplitRanges : Pass<"sysy-split-ranges", "ModuleOp"> {
  let summary = "Run the iterations where conditions are known without testing them";
  let description = [{
    Splits a loop where its comparisons of the counter change their outcome.
    That clamps bounds, peels borders, and unswitches on the invariant
    conditions beside them. A loop that stores to `a[j]` and loads `a[k]` is
    split around `j == k`, which frees the other iterations of that dependence.

    ```mlir
    func.func @f(%n: i32, %limit: i32, %out: memref<i32>) {
      %one = arith.constant 1 : i32
      scf.for %i = %one to %n step %one : i32 {
        %early = arith.cmpi slt, %i, %limit : i32
        scf.if %early {
          memref.store %i, %out[] : memref<i32>
        }
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def ArrayLayout : Pass<"sysy-array-layout", "ModuleOp"> {
  let summary = "Pad or transpose global arrays for the cache";
  let description = [{
    Swaps the dimensions of a matrix that inner loops only walk by columns, and
    pads rows whose length maps them all to the same cache sets. A large padded
    array gets an odd number of rows, which staggers it against the next. Every
    subscript must be proved to stay in its dimension, so that no flat view is
    observed.

    ```mlir
    memref.global "private" @a : memref<1024x1024xi32> = dense<0>
    func.func @f() -> i32 {
      %a = memref.get_global @a : memref<1024x1024xi32>
      %one = arith.constant 1 : index
      %0 = memref.load %a[%one, %one] : memref<1024x1024xi32>
      return %0 : i32
    }
    ```
  }];
}

def Interchange : Pass<"sysy-interchange", "ModuleOp"> {
  let summary = "Put innermost the loop that walks along rows";
  let description = [{
    Exchanges two loops if more accesses then have unit stride. It first
    distributes the outer loop if other statements stand beside the inner one.
    Where both orders have strided accesses, it tiles instead.

    ```mlir
    func.func @f(%a: memref<64x64xi32>) {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %n = arith.constant 64 : i32
      scf.for %j = %zero to %n step %one : i32 {
        scf.for %i = %zero to %n step %one : i32 {
          %row = arith.index_cast %i : i32 to index
          %column = arith.index_cast %j : i32 to index
          memref.store %i, %a[%row, %column] : memref<64x64xi32>
        }
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def Fuse : Pass<"sysy-fuse", "ModuleOp"> {
  let summary = "Merge neighbouring loops that work on the same elements";
  let description = [{
    The loops need the same bounds, and the merged loop must have independent
    iterations.

    ```mlir
    func.func @f(%a: memref<?xi32>, %n: i32) {
      %one = arith.constant 1 : i32
      scf.for %i = %one to %n step %one : i32 {
        %at = arith.index_cast %i : i32 to index
        memref.store %i, %a[%at] : memref<?xi32>
      }
      scf.for %i = %one to %n step %one : i32 {
        %at = arith.index_cast %i : i32 to index
        %0 = memref.load %a[%at] : memref<?xi32>
        %1 = arith.muli %0, %0 : i32
        memref.store %1, %a[%at] : memref<?xi32>
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def Skew : Pass<"sysy-skew", "ModuleOp"> {
  let summary = "Run several sweeps over a strip of rows while it is cached";
  let description = [{
    Takes a loop of steps, each of which sweeps over the rows of large arrays,
    as a stencil does. If a row depends only on rows near it, the sweeps of
    several steps follow each other through a strip, each a few rows behind the
    one before. It adds instructions, so it runs only for out-of-order cores.

    ```mlir
    module attributes {sysy.tuning = {outOfOrder = true}} {
      func.func @f(%a: memref<?xi32>, %steps: i32, %n: i32) {
        %one = arith.constant 1 : i32
        scf.for %t = %one to %steps step %one : i32 {
          scf.for %i = %one to %n step %one : i32 {
            %next = arith.addi %i, %one : i32
            %from = arith.index_cast %next : i32 to index
            %to = arith.index_cast %i : i32 to index
            %0 = memref.load %a[%from] : memref<?xi32>
            memref.store %0, %a[%to] : memref<?xi32>
          }
        }
        return
      }
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def UnrollAndJam : Pass<"sysy-unroll-and-jam", "ModuleOp"> {
  let summary = "Run several iterations of outer loops in one inner loop";
  let description = [{
    Chooses factors for the two loops around an innermost one, so that the most
    loads and stores are shared and the values still fit in registers. Each
    float keeps its order of operations.

    ```mlir
    func.func @f(%x: memref<?xf32>, %n: i32) -> f32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %start = arith.constant 0.0 : f32
      %y = memref.alloca() : memref<1000xf32>
      scf.for %i = %zero to %n step %one : i32 {
        %row = arith.index_cast %i : i32 to index
        %sum = scf.for %j = %zero to %n step %one iter_args(%s = %start) -> f32 : i32 {
          %at = arith.index_cast %j : i32 to index
          %0 = memref.load %x[%at] : memref<?xf32>
          %next = arith.addf %s, %0 : f32
          scf.yield %next : f32
        }
        memref.store %sum, %y[%row] : memref<1000xf32>
      }
      return %start : f32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def ReuseLoads : Pass<"sysy-reuse-loads", "ModuleOp"> {
  let summary = "Carry a loaded element to the iterations that load it again";
  let description = [{
    In an innermost loop that reads `a[i]` and `a[i + 1]`, only the second load
    stays. An integer sum of such elements is carried as partial sums. Loops that
    may become vectors are left alone.

    ```mlir
    func.func @f(%a: memref<?xi32>, %n: i32) -> i32 {
      %one = arith.constant 1 : i32
      %sum = scf.for %i = %one to %n step %one iter_args(%s = %one) -> i32 : i32 {
        %next = arith.addi %i, %one : i32
        %here = arith.index_cast %i : i32 to index
        %there = arith.index_cast %next : i32 to index
        %0 = memref.load %a[%here] : memref<?xi32>
        %1 = memref.load %a[%there] : memref<?xi32>
        %2 = arith.muli %0, %1 : i32
        %3 = arith.addi %s, %2 : i32
        scf.yield %3 : i32
      }
      return %sum : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def DivideByInvariants : Pass<"sysy-divide-by-invariants", "ModuleOp"> {
  let summary = "Replace division by a loop invariant with multiplication";
  let description = [{
    Computes a reciprocal in front of the loop, which is exact for every divisor.
    It costs more instructions, so it is done where latency decides the time.

    ```mlir
    module attributes {sysy.tuning = {outOfOrder = true}} {
      func.func @f(%n: i32, %d: i32) -> i32 {
        %one = arith.constant 1 : i32
        %sum = scf.for %i = %one to %n step %one iter_args(%s = %one) -> i32 : i32 {
          %0 = arith.divsi %i, %d : i32
          %1 = arith.addi %s, %0 : i32
          scf.yield %1 : i32
        }
        return %sum : i32
      }
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "math::MathDialect"];
}

def Vectorize : Pass<"sysy-vectorize", "ModuleOp"> {
  let summary = "Run neighbouring iterations in the lanes of vectors";
  let description = [{
    Takes an innermost loop, or the loop around one that cannot be taken, such
    as an ordered sum of floats. Conditions and the last iterations use masks.
    Each lane does what its iteration did, so results do not change. Integer
    reductions are left to LLVM.

    ```mlir
    module attributes {sysy.tuning = {vectorBits = 128}} {
      func.func @f(%a: memref<?xf32>, %n: i32) {
        %one = arith.constant 1 : i32
        scf.for %i = %one to %n step %one : i32 {
          %at = arith.index_cast %i : i32 to index
          %0 = memref.load %a[%at] : memref<?xf32>
          %1 = arith.mulf %0, %0 : f32
          memref.store %1, %a[%at] : memref<?xf32>
        }
        return
      }
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect", "ub::UBDialect", "vector::VectorDialect"];
}

def Parallelize : Pass<"sysy-parallelize", "ModuleOp"> {
  let summary = "Share independent iterations among threads";
  let description = [{
    Cuts the outermost such loop into chunks, under an `scf.parallel`. Integer
    sums, minima and maxima become its reductions. If the work is small or an
    assumption fails at run time, there is one chunk.

    ```mlir
    module attributes {sysy.tuning = {parallel = true}} {
      func.func @f(%a: memref<?xi32>, %n: i32) {
        %one = arith.constant 1 : i32
        scf.for %i = %one to %n step %one : i32 {
          %at = arith.index_cast %i : i32 to index
          memref.store %i, %a[%at] : memref<?xi32>
        }
        return
      }
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

#endif // SYSY_TRANSFORMS_LOOPS_PASSES_TD
