// The passes that take scf, memref, arith and func to the LLVM dialect.

#ifndef SYSY_CONVERSION_SCFTOLLVM_PASSES_TD
#define SYSY_CONVERSION_SCFTOLLVM_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerSparseGlobals : Pass<"sysy-lower-sparse-globals", "ModuleOp"> {
  let summary = "Fill in large, sparse globals when the program starts";
  let description = [{
    LLVM would spell out every element. Instead the global is zero, so it costs
    nothing in the file, and a new `main` copies its values from a table before
    it calls the old one.

    ```mlir
    memref.global "private" @a : memref<100000xi32> = sparse<[[7]], [1]>
    func.func @main() -> i32 {
      %0 = arith.constant 0 : i32
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def OutlineParallel : Pass<"sysy-outline-parallel", "ModuleOp"> {
  let summary = "Run scf.parallel on libgomp's threads";
  let description = [{
    The body becomes a function. Each thread takes the next iteration from a
    shared counter, and adds its reductions atomically. A loop of one iteration
    wakes no thread. It acts only if the module's tuning allows threads.

    ```mlir
    module attributes {sysy.tuning = {parallel = true}} {
      func.func @f(%a: memref<?xi32>, %n: index, %x: i32) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        scf.parallel (%i) = (%zero) to (%n) step (%one) {
          memref.store %x, %a[%i] : memref<?xi32>
        }
        return
      }
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def MakeArraysStatic : Pass<"sysy-make-arrays-static", "ModuleOp"> {
  let summary = "Take large local arrays off the stack";
  let description = [{
    Another runtime's stack may be small. A large array of a function that is
    never active twice becomes a global.

    ```mlir
    func.func @f() {
      %a = memref.alloca() : memref<1000000xi32>
      return
    }
    ```
  }];
}

def PrefixSymbols : Pass<"sysy-prefix-symbols", "ModuleOp"> {
  let summary = "Keep the program's names apart from all others";
  let description = [{
    Puts `sy.` in front of each private definition's name, so that it is never
    the name of a register or of a library function that LLVM calls.

    ```mlir
    func.func private @memset() {
      return
    }
    ```
  }];
}

def LowerAsserts : Pass<"sysy-lower-asserts", "ModuleOp"> {
  let summary = "Turn run-time checks into a message and an exit";
  let description = [{
    A `cf.assert` that fails writes its message to standard error, and ends the
    program with status 134 after its output is flushed.

    ```mlir
    func.func @f(%ok: i1) {
      cf.assert %ok, "x.sy:3:5: run-time error: division by zero\0A"
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect",
                           "scf::SCFDialect"];
}

def LowerToBranches : Pass<"sysy-lower-to-branches", "func::FuncOp"> {
  let summary = "Turn scf into cf";
  let description = [{
    Applies upstream's patterns in an order that takes linear time, and tells
    LLVM that the counter of an `scf.for` does not wrap. The mark of `while (1)`
    goes, since LLVM keeps endless loops.

    ```mlir
    func.func @f(%from: i32, %to: i32, %step: i32) {
      scf.for %i = %from to %to step %step : i32 {
      }
      return
    }
    ```
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect",
                           "LLVM::LLVMDialect"];
}

def ConvertToLLVM : Pass<"sysy-convert-to-llvm", "ModuleOp"> {
  let summary = "Turn memref, arith, cf and func into the LLVM dialect";
  let description = [{
    A memref becomes one pointer, to its first element, so its strides must be
    constants. An access is one `inbounds` step from there, which may be
    negative. A local array starts with arbitrary values that are not `undef`.

    ```mlir
    func.func @f(%a: memref<?x4xi32, strided<[4, 1], offset: ?>>, %i: index) -> i32 {
      %0 = memref.load %a[%i, %i] : memref<?x4xi32, strided<[4, 1], offset: ?>>
      return %0 : i32
    }
    ```
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
}

#endif // SYSY_CONVERSION_SCFTOLLVM_PASSES_TD
