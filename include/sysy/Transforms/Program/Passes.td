// The passes that work on the whole program and its memory.

#ifndef SYSY_TRANSFORMS_PROGRAM_PASSES_TD
#define SYSY_TRANSFORMS_PROGRAM_PASSES_TD

include "mlir/Pass/PassBase.td"

def Inline : Pass<"sysy-inline", "ModuleOp"> {
  let summary = "Replace calls with the bodies of their functions";
  let description = [{
    Takes small functions, those with one call, and larger ones that are called
    in a loop or given an array, so that loops see which arrays they work on.
    Removes the functions that are left without calls. With `recursive`, it
    instead copies a small function that calls itself into itself, and into the
    loops that call it.

    ```mlir
    func.func private @square(%x: i32) -> i32 {
      %0 = arith.muli %x, %x : i32
      return %0 : i32
    }
    func.func @f(%x: i32) -> i32 {
      %0 = call @square(%x) : (i32) -> i32
      return %0 : i32
    }
    ```
  }];
  let options = [
    Option<"recursive", "recursive", "bool", "false", "Inline calls of a function in itself">
  ];
  let dependentDialects = ["scf::SCFDialect"];
}

def PeelBaseCases : Pass<"sysy-peel-base-cases", "ModuleOp"> {
  let summary = "Test for a recursion's base case before the call";
  let description = [{
    Most calls of a tree recursion are leaves. If the function starts by testing
    for a short base case, its own calls and those in loops do that test, and
    make no frame for it.

    ```mlir
    func.func private @putint(i32)
    func.func @walk(%n: i32) {
      %one = arith.constant 1 : i32
      %inner = arith.cmpi sgt, %n, %one : i32
      scf.if %inner {
        %less = arith.subi %n, %one : i32
        func.call @walk(%less) : (i32) -> ()
        func.call @putint(%n) : (i32) -> ()
        func.call @walk(%less) : (i32) -> ()
      }
      return
    }
    ```
  }];
  let dependentDialects = ["scf::SCFDialect"];
}

def Specialize : Pass<"sysy-specialize", "ModuleOp"> {
  let summary = "Put what every call passes into the function";
  let description = [{
    A parameter that is always the same constant or the same global array is
    replaced by it. A parameter that is only passed on to itself is dropped.

    ```mlir
    func.func private @scale(%x: i32, %by: i32) -> i32 {
      %0 = arith.muli %x, %by : i32
      return %0 : i32
    }
    func.func @f(%x: i32) -> i32 {
      %ten = arith.constant 10 : i32
      %0 = call @scale(%x, %ten) : (i32, i32) -> i32
      return %0 : i32
    }
    ```
  }];
}

def OptimizeGlobals : Pass<"sysy-optimize-globals", "ModuleOp"> {
  let summary = "Fold, remove and localise variables";
  let description = [{
    A global that is never written becomes constant, and its loads are folded.
    A global or a local array that is never read goes, with its stores. A scalar
    that only `main` uses becomes its local.

    ```mlir
    memref.global "private" @n : memref<i32> = dense<50>
    func.func @main() -> i32 {
      %n = memref.get_global @n : memref<i32>
      %0 = memref.load %n[] : memref<i32>
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def ForwardMemory : Pass<"sysy-forward-memory", "ModuleOp"> {
  let summary = "Reuse what is known of memory and of calls";
  let description = [{
    Removes a load of a known value, a store that changes nothing or is
    overwritten, and a call that only reads and is repeated or unused.

    ```mlir
    func.func @f(%a: memref<8xi32>, %i: index, %x: i32) -> i32 {
      memref.store %x, %a[%i] : memref<8xi32>
      %0 = memref.load %a[%i] : memref<8xi32>
      return %0 : i32
    }
    ```
  }];
}

def HoistInvariants : Pass<"sysy-hoist-invariants", "ModuleOp"> {
  let summary = "Do once what each iteration would repeat";
  let description = [{
    Moves arithmetic, loads, calls and whole inner loops out of a loop, and
    stores too if they are the same each time. What may fault runs only if the
    loop does, and nothing but arithmetic moves across input, output or a timer.

    ```mlir
    func.func @f(%n: i32, %x: i32, %y: i32) -> i32 {
      %one = arith.constant 1 : i32
      %sum = scf.for %i = %one to %n step %one iter_args(%s = %one) -> i32 : i32 {
        %quotient = arith.divsi %x, %y : i32
        %next = arith.addi %s, %quotient : i32
        scf.yield %next : i32
      }
      return %sum : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def PromoteMemory : Pass<"sysy-promote-memory", "ModuleOp"> {
  let summary = "Keep a global or an element in a local while a loop runs";
  let description = [{
    Takes scalar globals that no call in the loop touches. With `elements`, it
    takes array elements that no other access in the loop can reach.
    `sysy-promote-scalars` then turns the locals into SSA values.

    ```mlir
    memref.global "private" @sum : memref<i32> = dense<0>
    func.func @f(%n: i32) {
      %one = arith.constant 1 : i32
      %sum = memref.get_global @sum : memref<i32>
      scf.for %i = %one to %n step %one : i32 {
        %0 = memref.load %sum[] : memref<i32>
        %1 = arith.addi %0, %i : i32
        memref.store %1, %sum[] : memref<i32>
      }
      return
    }
    ```
  }];
  let options = [
    Option<"elements", "elements", "bool", "false", "Take array elements">
  ];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def PrintAnalysis : Pass<"sysy-print-analysis", "ModuleOp"> {
  let summary = "Report an analysis as remarks";
  let description = [{
    `effects` gives what each function reads and writes, `ranges` the bounds of
    each argument and returned value, and `dependences` what each loop carries.

    ```mlir
    func.func @f(%a: memref<i32>, %x: i32) {
      memref.store %x, %a[] : memref<i32>
      return
    }
    ```
  }];
  let options = [
    Option<"what", "what", "std::string", "\"effects\"",
           "effects, ranges or dependences">
  ];
}

#endif // SYSY_TRANSFORMS_PROGRAM_PASSES_TD
