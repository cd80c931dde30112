(* C sorts an array in place while the comparison, in ML, allocates and makes old objects point to young ones. *)
val sort = _import "qsort" reentrant : Int32.int array * Word64.word * Word64.word * MLton.Pointer.t -> unit;
val export = _export "compare_numbers" : (MLton.Pointer.t * MLton.Pointer.t -> Int32.int) -> unit;
val compare = _address "compare_numbers" : MLton.Pointer.t;

val seen : string list ref = ref []
val () = export (fn (p, q) =>
  let val (a, b) = (MLton.Pointer.getInt32 (p, 0), MLton.Pointer.getInt32 (q, 0))
  in seen := Int32.toString a :: List.take (!seen, Int.min (5, length (!seen))); a - b end)

val numbers = Array.tabulate (101, fn i => Int32.fromInt (i * 37 mod 101))
val () = sort (numbers, 0w101, 0w4, compare)
val sorted = Array.foldli (fn (i, n, all) => all andalso Int32.toInt n = i) true numbers
val () = print (Bool.toString sorted ^ " " ^ Int.toString (length (List.mapPartial Int.fromString (!seen))) ^ "\n")
