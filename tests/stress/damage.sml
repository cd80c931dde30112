(* Damages its own heap in the way that its argument names, for -stress to notice. *)
val forget = _import "basalt_forget" : unit -> unit;
val addressOf = _import "basalt_foreign_same" : Word64.word array -> MLton.Pointer.t;

datatype node = End | Node of Word64.word array * node ref

val size = length (CommandLine.arguments ())
fun chain 0 = End
  | chain n = Node (Array.array (size, 0w1), ref (chain (n - 1)))
fun count End = 0
  | count (Node (words, next)) = Array.length words + count (!next)

val slots = Array.tabulate (size + 1, fn _ => chain size)
val () = MLton.GC.collect ()

fun setLength words =
  case Array.sub (slots, 0) of
    Node (array, _) => MLton.Pointer.setWord64 (addressOf array, ~1, words)
  | End => ()

val () =
  case CommandLine.arguments () of
    ["barrier"] => (Array.update (slots, 0, Node (Array.array (size, 0w2), ref End)); forget ())
  | ["overlap"] => setLength 0w3
  | ["length"] => setLength 0wx1000000
  | _ => ()

val () = MLton.GC.collect ()
val () = print (Int.toString (Array.foldl (fn (node, sum) => sum + count node) 0 slots) ^ "\n")
