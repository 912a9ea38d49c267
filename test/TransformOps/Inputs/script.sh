# Usage: script.sh LINE OP [ARGUMENTS]
# Prints a script that applies transform.sysy.OP to the loop at a line.
line=$1 op=$2
shift 2
cat <<END
!any = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !any) {
    %loop = transform.sysy.loop_at $line in %module : (!any) -> !any
    %result = transform.sysy.$op %loop $* : (!any) -> !any
    transform.yield
  }
}
END
