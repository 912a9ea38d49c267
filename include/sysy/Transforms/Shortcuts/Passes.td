// The passes that leave work undone.

#ifndef SYSY_TRANSFORMS_SHORTCUTS_PASSES_TD
#define SYSY_TRANSFORMS_SHORTCUTS_PASSES_TD

include "mlir/Pass/PassBase.td"

def EvaluateConstants : Pass<"sysy-evaluate-constants", "ModuleOp"> {
  let summary = "Run at compile time what needs no input";
  let description = [{
    Interprets calls and loops whose inputs are constants, within a budget. An
    array that only they write, and that is read only afterwards, becomes a
    constant table.

    ```mlir
    func.func @f() -> i32 {
      %one = arith.constant 1 : i32
      %ten = arith.constant 10 : i32
      %0 = scf.for %i = %one to %ten step %one iter_args(%p = %one) -> i32 : i32 {
        %next = arith.muli %p, %i : i32
        scf.yield %next : i32
      }
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def ClosedForms : Pass<"sysy-closed-forms", "ModuleOp"> {
  let summary = "Compute the end of a recurrence without the loop";
  let description = [{
    Solves sums of polynomials in the counter, and repeated multiplication or
    division by a power of two. A sum of linear terms with a remainder taken at
    each step is solved under a run-time check that nothing wraps or is
    negative.

    ```mlir
    func.func @f(%n: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %0 = scf.for %i = %zero to %n step %one iter_args(%s = %zero) -> i32 : i32 {
        %next = arith.addi %s, %i : i32
        scf.yield %next : i32
      }
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def BitSerial : Pass<"sysy-bit-serial", "ModuleOp"> {
  let summary = "Turn loops over the bits of words into word operations";
  let description = [{
    Takes a loop that halves some values in each step. It runs one step
    symbolically for each combination of their lowest bits, and so learns what
    the step adds to each sum. The loop stays for negative inputs.

    ```mlir
    func.func @count_ones(%x: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %two = arith.constant 2 : i32
      %bits = arith.constant 32 : i32
      %0:2 = scf.for %i = %zero to %bits step %one
          iter_args(%rest = %x, %n = %zero) -> (i32, i32) : i32 {
        %bit = arith.remsi %rest, %two : i32
        %sum = arith.addi %n, %bit : i32
        %half = arith.divsi %rest, %two : i32
        scf.yield %half, %sum : i32, i32
      }
      return %0#1 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "math::MathDialect", "scf::SCFDialect"];
}

def ModularProducts : Pass<"sysy-modular-products", "ModuleOp"> {
  let summary = "Turn doubling and adding into one wide multiplication";
  let description = [{
    Proves by induction over the bits of `b` that a loop or a recursive function
    computes `a * b % m`. The original stays for operands outside `0 <= a < m`,
    `0 <= b` and `m <= 2^30`. Needs a 64-bit target.

    ```mlir
    func.func private @times(%a: i32, %b: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %m = arith.constant 10007 : i32
      %done = arith.cmpi eq, %b, %zero : i32
      %0 = scf.if %done -> i32 {
        scf.yield %zero : i32
      } else {
        %less = arith.subi %b, %one : i32
        %rest = func.call @times(%a, %less) : (i32, i32) -> i32
        %sum = arith.addi %rest, %a : i32
        %reduced = arith.remsi %sum, %m : i32
        scf.yield %reduced : i32
      }
      return %0 : i32
    }
    func.func @f(%a: i32, %b: i32) -> i32 {
      %0 = call @times(%a, %b) : (i32, i32) -> i32
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def DropIterations : Pass<"sysy-drop-iterations", "ModuleOp"> {
  let summary = "Leave out iterations that change nothing in the end";
  let description = [{
    Runs only the last iteration if it overwrites all that the others wrote.
    Peels the first if a carried value settles after it. Stops a loop that does
    not use its counter once an iteration leaves its values as they were.

    ```mlir
    func.func @f(%n: i32, %out: memref<i32>) {
      %one = arith.constant 1 : i32
      scf.for %i = %one to %n step %one : i32 {
        memref.store %i, %out[] : memref<i32>
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def Memoize : Pass<"sysy-memoize", "ModuleOp"> {
  let summary = "Remember the results of tree recursion that only reads";
  let description = [{
    Results go into a table of fixed size, with their exact arguments. Each
    call from outside starts a new generation of entries if the function reads
    memory. When too few lookups hit, a plain copy of the function takes over.

    ```mlir
    func.func private @paths(%n: i32) -> i32 {
      %one = arith.constant 1 : i32
      %done = arith.cmpi sle, %n, %one : i32
      %0 = scf.if %done -> i32 {
        scf.yield %one : i32
      } else {
        %less = arith.subi %n, %one : i32
        %a = func.call @paths(%less) : (i32) -> i32
        %least = arith.subi %less, %one : i32
        %b = func.call @paths(%least) : (i32) -> i32
        %sum = arith.addi %a, %b : i32
        scf.yield %sum : i32
      }
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect"];
}

#endif // SYSY_TRANSFORMS_SHORTCUTS_PASSES_TD
