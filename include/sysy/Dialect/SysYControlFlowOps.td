// Scopes, conditions, loops, and the exits that leave them.

#ifndef SYSY_DIALECT_SYSYCONTROLFLOWOPS_TD
#define SYSY_DIALECT_SYSYCONTROLFLOWOPS_TD

include "mlir/Interfaces/SideEffectInterfaces.td"
include "sysy/Dialect/SysYDialect.td"

// Builders create each region empty: the caller adds a block and ends it.

def SysY_ScopeOp : SysY_Op<"scope", [NoRegionArguments]> {
  let summary = "block of statements";
  let description = [{
    Runs its region once. Like every region of statements, it ends in
    `sysy.break`, `sysy.continue`, `sysy.return`, or a `sysy.yield` that is
    not printed.

    ```mlir
    sysy.scope {
      %x = sysy.var "x" : !sysy.ref<i32>
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "custom<Statements>($body) attr-dict";
  let hasRegionVerifier = 1;
}

def SysY_IfOp : SysY_Op<"if", [NoRegionArguments]> {
  let summary = "if statement";
  let description = [{
    ```mlir
    sysy.if %found {
      sysy.return %i : i32
    } else {
      sysy.store %next, %x : !sysy.ref<i32>
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion,
                        MaxSizedRegion<1>:$elseRegion);
  let assemblyFormat = [{
    $condition custom<Statements>($thenRegion)
    (`else` custom<Statements>($elseRegion)^)? attr-dict
  }];
  let hasRegionVerifier = 1;
}

def SysY_WhileOp : SysY_Op<"while", [NoRegionArguments]> {
  let summary = "while or for statement";
  let description = [{
    Runs the body for as long as the condition holds. A `for` statement also
    has a step, which runs after the body and after `sysy.continue`. Exits
    stand in the body only.

    A loop whose condition is the constant `true` never ends but through an
    exit. Any other loop without effects may be assumed to end.

    ```mlir
    sysy.while {
      %more = arith.cmpi slt, %i, %n : i32
      sysy.condition %more
    } do {
      sysy.if %done {
        sysy.break
      }
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$condition, SizedRegion<1>:$body,
                        MaxSizedRegion<1>:$step);
  let assemblyFormat = [{
    $condition `do` custom<Statements>($body)
    (`step` custom<Statements>($step)^)? attr-dict
  }];
  let hasRegionVerifier = 1;
}

class SysY_ShortCircuitOp<string mnemonic, string skipsWhen>
    : SysY_Op<mnemonic, [NoRegionArguments, RecursiveMemoryEffects]> {
  let summary = "short-circuit " # mnemonic;
  let description = [{
    The region computes the right operand. It does not run when the left one
    is }] # skipsWhen # [{.

    ```mlir
    %2 = sysy.}] # mnemonic # [{ %0 {
      %1 = arith.cmpi ne, %x, %zero : i32
      sysy.yield %1
    }
    ```
  }];
  let arguments = (ins I1:$lhs);
  let results = (outs I1:$result);
  let regions = (region SizedRegion<1>:$rhs);
  let assemblyFormat = "$lhs $rhs attr-dict";
  let hasRegionVerifier = 1;
}

def SysY_AndOp : SysY_ShortCircuitOp<"and", "false">;
def SysY_OrOp : SysY_ShortCircuitOp<"or", "true">;

def SysY_YieldOp : SysY_Op<"yield", [Pure, Terminator,
    ParentOneOf<["ScopeOp", "IfOp", "WhileOp", "AndOp", "OrOp",
                 "func::FuncOp"]>]> {
  let summary = "normal end of a region";
  let description = [{
    Has an operand in `sysy.and` and `sysy.or`, and none elsewhere. A function
    that ends this way returns zero.

    ```mlir
    sysy.yield %0
    ```
  }];
  let arguments = (ins Optional<I1>:$value);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, Value()); }]>];
  let assemblyFormat = "($value^)? attr-dict";
}

def SysY_ConditionOp : SysY_Op<"condition",
    [Pure, Terminator, HasParent<"WhileOp">]> {
  let summary = "end of a loop's condition";
  let description = [{
    ```mlir
    sysy.condition %more
    ```
  }];
  let arguments = (ins I1:$value);
  let assemblyFormat = "$value attr-dict";
}

class SysY_LoopExitOp<string mnemonic, string effect>
    : SysY_Op<mnemonic, [Terminator]> {
  let summary = mnemonic # " statement";
  let description = effect # [{

    ```mlir
    sysy.}] # mnemonic # [{

    ```
  }];
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def SysY_BreakOp : SysY_LoopExitOp<"break",
    "Leaves the innermost `sysy.while`.">;
def SysY_ContinueOp : SysY_LoopExitOp<"continue",
    "Ends the body of the innermost `sysy.while`.">;

def SysY_ReturnOp : SysY_Op<"return", [Terminator]> {
  let summary = "return statement";
  let description = [{
    Leaves the function, from any depth of statements.

    ```mlir
    sysy.return %0 : i32
    ```
  }];
  let arguments = (ins Optional<AnyType>:$value);
  let assemblyFormat = "($value^ `:` type($value))? attr-dict";
  let hasVerifier = 1;
}

#endif // SYSY_DIALECT_SYSYCONTROLFLOWOPS_TD
