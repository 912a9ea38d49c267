func.func @main() -> i32 {
  "notes.note"() : () -> ()
  %0 = arith.constant 0 : i32
  %1 = arith.addi %0, %0 {notes.binary} : i32
  return %1 : i32
}
