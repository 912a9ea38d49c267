// Makes transpose.sy work on 32 columns at a time, and four rows at once. Each
// op checks the dependences first, and fails rather than change the result.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %rows = transform.sysy.loop_at 15 in %module : (!transform.any_op) -> !transform.any_op
    %tiled = transform.sysy.tile %rows by 32 : (!transform.any_op) -> !transform.any_op
    %jammed = transform.sysy.unroll_and_jam %tiled by 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
