(* Marshals a tree of a million nodes, and reads it back. marshal-tree.ml is the same in OCaml.
   With any argument, it also prints the processor time of each round, in milliseconds. *)
datatype tree = Leaf | Node of tree * int * tree

fun build (low, high) =
  if low >= high then Leaf
  else let val middle = (low + high) div 2 in Node (build (low, middle), middle, build (middle + 1, high)) end

fun digest (Leaf, sum) = sum
  | digest (Node (left, key, right), sum) = digest (right, (digest (left, sum) * 31 + key) mod 1000003)

fun timed (times, f) =
  let
    val timer = Timer.startCPUTimer ()
    val result = f ()
    val {usr, sys} = Timer.checkCPUTimer timer
  in
    times := Time.toMilliseconds (Time.+ (usr, sys)) :: !times; result
  end

val (writing, reading) = (ref [] : LargeInt.int list ref, ref [] : LargeInt.int list ref)

fun rounds (0, tree) = tree
  | rounds (n, tree : tree) =
      let val bytes = timed (writing, fn () => Basalt.marshal tree)
      in rounds (n - 1, timed (reading, fn () => Basalt.unmarshal bytes)) end

val () = print (Int.toString (digest (rounds (10, build (0, 1000000)), 0)) ^ "\n")

fun report (title, times) = print (String.concatWith " " (title :: map LargeInt.toString (rev (!times))) ^ "\n")
val () = if null (CommandLine.arguments ()) then () else app report [("write", writing), ("read", reading)]
