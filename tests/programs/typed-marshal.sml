(* What comes back from Basalt.marshal and Basalt.unmarshal. The sizes must not depend on the compiler's flags. *)
fun copy (x : 'a) : 'a = Basalt.unmarshal (Basalt.marshal x)
fun bytes x = Word8Vector.length (Basalt.marshal x)
fun say (title, x) = print (title ^ ": " ^ Basalt.show x ^ "\n")
fun refusal f = (f (); "accepted") handle Basalt.Unmarshal reason => reason

fun same x = Basalt.show (copy x) = Basalt.show x
val () = say ("integers", same (valOf Int.minInt, valOf Int64.minInt, valOf Int64.maxInt, ~128 : Int8.int, ~4 : Int3.int))
val () = say ("words", same (0wxFFFFFFFFFFFFFFFF : Word64.word, 0w255 : Word8.word, 0w31 : Word5.word, #"\255"))
val () = say ("reals", same ([~0.0, 1E~310, Real.negInf, 0.0 / 0.0], 0.1 : Real32.real))
val () = say ("big", same (map (fn n => [n - 1, n, n + 1, ~n - 1, ~n, 1 - n]) (map (fn e => IntInf.pow (2, e)) [0, 62, 64, 900])))
val () = say ("text", same ("", "a\000b", "\U0010FFFF" : WideString.string, Substring.substring ("abcdef", 2, 3)))
val () = say ("empty", same ((), Array.array (3, ()), Vector.fromList [((), ())], Array.fromList [] : int array, ref ()))
val () = say ("grid", Array2.sub (copy (Array2.fromList [[1, 2, 3], [4, 5, 6]]), 1, 2))

(* Mutable objects stay one, or stay apart. *)
val (a, b, c) = let val r = ref 1 in copy (r, r, ref 1) end
val () = (a := 2; say ("refs", (!b, !c, a = b, a = c)))
val (a, b, c) = let val r = ref () in copy (r, r, ref ()) end
val () = say ("unit refs", (a = b, a = c))
val (a, b, c) = let val e = Array.array (0, 0) in copy (e, e, Array.array (0, 0)) end
val () = say ("empty arrays", (a = b, a = c))
val {left, right} = copy (hd (List.tabulate (2, fn i => {left = ref i, right = ref i})))
val () = say ("fields", left = right)

datatype graph = Graph of string * graph option array
val knot as Graph (_, edges) = Graph ("knot", Array.array (2, NONE))
val () = (Array.update (edges, 1, SOME knot); say ("cycle", copy knot))

(* Large enough for collections to move the objects while they are written. *)
datatype ring = End | Link of int * ring ref
fun ring n =
  let
    val last = ref End
    fun build (0, next) = next | build (i, next) = build (i - 1, Link (i, ref next))
  in
    last := build (n - 1, Link (n, last)); last
  end
fun lap start =
  let fun go (ref (Link (i, next)), n) = if i <> n then ~1 else if next = start then n else go (next, n + 1) | go _ = ~2
  in go (start, 1) end
val () = say ("ring", lap (copy (ring 200000)))

datatype tree = Leaf | Node of tree * tree
fun doubled n = if n = 0 then Leaf else let val t = doubled (n - 1) in Node (t, t) end
fun spelledOut (n, m) = if n = 0 then Leaf else Node (spelledOut (n - 1, m), spelledOut (m - 1 - (m - n), m + 1))
fun height Leaf = 0 | height (Node (_, right)) = 1 + height right
val () = say ("dag", (height (copy (doubled 1000)), bytes (doubled 1000)))
val () = say ("sharing does not show", Basalt.marshal (doubled 14) = Basalt.marshal (spelledOut (14, 14)))
val long = CharVector.tabulate (100000, fn i => chr (i mod 251))
val () = say ("one string", bytes (List.tabulate (50000, fn _ => long)) < 400000)
val numbers = List.tabulate (500000, fn i => i)
val () = say ("long list", copy numbers = numbers)
fun leaning (0, t) = t | leaning (n, t) = leaning (n - 1, Node (t, Leaf))
val () = say ("deep", copy (leaning (300000, Leaf)) = leaning (300000, Leaf))

(* The structure of a type counts, and its name does not. Nothing but the reader builds a Theirs.t. *)
structure Ours = struct datatype t = A | B of int * string | C of t end
functor Peer (type pair) = struct datatype t = A | B of pair | C of t end
structure Theirs = Peer (type pair = int * string)
structure Renamed = struct datatype t = A | B of int * string | D of t end
val message = Basalt.marshal (Ours.C (Ours.B (7, "seven")))
val () = say ("another declaration", Basalt.unmarshal message : Theirs.t)
val () = say ("another constructor", refusal (fn () => Basalt.unmarshal message : Renamed.t))
val () = say ("another width", refusal (fn () => Basalt.unmarshal (Basalt.marshal (1 : Int32.int)) : Int64.int))
val () = say ("another label", refusal (fn () => Basalt.unmarshal (Basalt.marshal {a = 1}) : {b : int}))

datatype never = Never of never ref
val () = say ("no values", copy (NONE : never option))

val file = OS.FileSys.tmpName ()
val out = BinIO.openOut file
val () = (Basalt.marshalTo (out, long); Basalt.marshalTo (out, [SOME 1.5]); BinIO.closeOut out)
val stream = BinIO.openIn file
val () = say ("first in a stream", Basalt.unmarshalFrom stream = long)
val () = say ("second", Basalt.unmarshalFrom stream : real option list)
val () = say ("none left", refusal (fn () => Basalt.unmarshalFrom stream : int))
val () = (BinIO.closeIn stream; OS.FileSys.remove file)
