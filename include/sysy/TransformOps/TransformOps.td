// The checked loop transformations, as ops of the transform dialect.

#ifndef SYSY_TRANSFORMOPS_TRANSFORMOPS_TD
#define SYSY_TRANSFORMOPS_TRANSFORMOPS_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class SysY_TransformOp<string mnemonic, Trait effects = FunctionalStyleTransformOpTrait>
    : Op<Transform_Dialect, "sysy." # mnemonic, [effects, MemoryEffectsOpInterface,
         DeclareOpInterfaceMethods<TransformOpInterface>]> {
  let results = (outs TransformHandleTypeInterface:$result);
}

def LoopAtOp : SysY_TransformOp<"loop_at", NavigationTransformOpTrait> {
  let summary = "the counted loop at a source line";
  let description = [{
    If the loop was copied, as by inlining, the handle has every copy.

    ```mlir
    %loop = transform.sysy.loop_at 12 in %module : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, I64Attr:$line);
  let assemblyFormat = "$line `in` $target attr-dict `:` functional-type(operands, results)";
}

def InterchangeLoopsOp : SysY_TransformOp<"interchange"> {
  let summary = "exchange a loop with the one loop that it holds";
  let description = [{
    Returns the new outer loop.

    ```mlir
    %outer = transform.sysy.interchange %loop : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def TileLoopOp : SysY_TransformOp<"tile"> {
  let summary = "run a loop for one tile of its inner loop at a time";
  let description = [{
    Returns the loop, which now stands in the loop over the tiles.

    ```mlir
    %tiled = transform.sysy.tile %loop by 32 : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       ConfinedAttr<I32Attr, [IntPositive]>:$size);
  let assemblyFormat = "$target `by` $size attr-dict `:` functional-type(operands, results)";
}

def JamLoopOp : SysY_TransformOp<"unroll_and_jam"> {
  let summary = "run several iterations of a loop in the same inner loops";
  let description = [{
    Returns the jammed loop; a remainder follows it. On an innermost loop, this
    is plain unrolling.

    ```mlir
    %jammed = transform.sysy.unroll_and_jam %loop by 4 : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       ConfinedAttr<I32Attr, [IntPositive, IntMaxValue<256>]>:$factor);
  let assemblyFormat = "$target `by` $factor attr-dict `:` functional-type(operands, results)";
}

def FuseLoopsOp : SysY_TransformOp<"fuse"> {
  let summary = "merge a loop with the one that follows it";
  let description = [{
    Returns the merged loop.

    ```mlir
    %fused = transform.sysy.fuse %loop : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def DistributeLoopOp : SysY_TransformOp<"distribute"> {
  let summary = "split the loop around an op in two, in front of that op";
  let description = [{
    Returns the second loop, which holds the op and what follows it.

    ```mlir
    %second = transform.sysy.distribute %inner : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

#endif // SYSY_TRANSFORMOPS_TRANSFORMOPS_TD
