// The passes that take the sysy dialect to scf, cf, memref and func.

#ifndef SYSY_CONVERSION_SYSYTOSCF_PASSES_TD
#define SYSY_CONVERSION_SYSYTOSCF_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerRecords : Pass<"sysy-lower-records", "func::FuncOp"> {
  let summary = "Turn copies and initialisers of records into accesses";
  let description = [{
    A small record is written member by member, so that its members can become
    SSA values. A large one, or one whose members overlap, is seen as an array
    of words or bytes.

    ```mlir
    !P = !sysy.record<"P", size = 8, align = 4,
                      <"x", !sysy.ref<i32>, 0>, <"y", !sysy.ref<f32>, 4>>
    func.func @f(%p: !sysy.ref<!P>, %q: !sysy.ref<!P>) {
      sysy.copy %p to %q : !sysy.ref<!P>
      sysy.return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def LowerInitializers : Pass<"sysy-lower-initializers", "ModuleOp"> {
  let summary = "Turn aggregate initialisers into stores and loops";
  let description = [{
    Replaces each `sysy.init` with code whose size follows the length of the
    list. A small object gets one store per element, so that it can become SSA
    values. A larger one is zeroed in a loop, and many constants are copied
    from a table. An array of constants that is only read becomes a constant
    global, and costs nothing at run time.

    ```mlir
    func.func @f(%a: !sysy.ref<1000xi32>, %x: i32) {
      sysy.init %a = <i32, 0: [7]> with [1: %x] : !sysy.ref<1000xi32>
      sysy.return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def LowerPutf : Pass<"sysy-lower-putf", "ModuleOp"> {
  let summary = "Turn formatted output into calls";
  let description = [{
    `func.func` cannot be variadic, so each list of argument types gets its own
    declaration, marked `sysy.variadic = "putf"`. The format becomes a constant
    global, and floats widen to double.

    ```mlir
    func.func @f(%x: f32) {
      sysy.putf "%f"(%x) : f32
      sysy.return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def FlattenScopes : Pass<"sysy-flatten-scopes", "func::FuncOp"> {
  let summary = "Merge scopes into the blocks that hold them";
  let description = [{
    Names are already resolved, so a scope only hides exits from the passes
    that follow. What comes after a scope that ends in an exit is dropped.

    ```mlir
    func.func @f(%x: i32) -> i32 {
      sysy.scope {
        sysy.return %x : i32
      }
      sysy.yield
    }
    ```
  }];
}

def RestructureExits : Pass<"sysy-restructure-exits", "func::FuncOp"> {
  let summary = "Move exits to where they need no branch";
  let description = [{
    Moves what follows a guard into the guard's other arm, so that a `continue`
    or `return` is the last thing that its loop body or function does. A
    leading `break` joins the loop's condition. It adds no flag variables,
    which LLVM does not always remove again. Scopes should be flattened first.

    ```mlir
    func.func @f(%c: i1, %x: i32) -> i32 {
      sysy.if %c {
        sysy.return %x : i32
      }
      %0 = arith.muli %x, %x : i32
      sysy.return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "LLVM::LLVMDialect"];
}

def LowerControlFlow : Pass<"sysy-lower-control-flow", "func::FuncOp"> {
  let summary = "Turn statements and exits into scf, or cf where needed";
  let description = [{
    A construct that no exit leaves maps to its `scf` twin, and so does an `if`
    whose exits are the last thing to run. The rest becomes `cf` branches, in
    an `scf.execute_region` that is as small as the exits allow. A `while (1)`
    is marked so that no pass deletes it. Needs scopes flattened.

    ```mlir
    func.func @f(%more: i1, %done: i1) {
      sysy.while {
        sysy.condition %more
      } do {
        sysy.if %done {
          sysy.break
        }
      }
      sysy.return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect",
                           "LLVM::LLVMDialect", "scf::SCFDialect"];
}

def LowerMemory : Pass<"sysy-lower-memory", "ModuleOp"> {
  let summary = "Turn variables and accesses into memref";
  let description = [{
    A variable becomes a `memref.alloca` where it was declared, or a
    `memref.global`. An array parameter becomes a strided memref with an
    unknown offset, since it may be a part of any array. Records become bytes,
    and their members `memref.view`. Needs everything else lowered.

    ```mlir
    func.func @f(%a: !sysy.ref<?x4xi32>, %i: i32) -> i32 {
      %0 = sysy.load %a[%i, %i] : !sysy.ref<?x4xi32>
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

#endif // SYSY_CONVERSION_SYSYTOSCF_PASSES_TD
