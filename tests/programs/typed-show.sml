(* Basalt.show and Basalt.typeName. MLton has neither: the expected text is that of docs/run-time-types.md. *)
fun say x = print (Basalt.show x ^ "\n")
fun name x = print (Basalt.typeName x ^ "\n")

datatype 'a tree = Leaf | Node of 'a tree * 'a * 'a tree
datatype shape = Circle of {radius : real} | Dot of unit | Box of int * int | Nothing | Never of string
datatype 'a nest = One of 'a | Deeper of ('a * 'a) nest
exception Bad of string * int list
exception Plain

val () = say (1, ~2, 0wxFF, #"\n", "a\"b\\\200", (), true, LESS)
val () = say (valOf Int64.minInt, ~4 : Int3.int, 0w255 : Word8.word, IntInf.pow (~10, 25))
val () = say [0.1, ~0.0, 1.0, 1234.5, 1E22, 1.5E~7, 0.001, 100.0, 0.1 + 0.2, Real.posInf, Real.negInf, 0.0 / 0.0]
val () = say (0.1 : Real32.real, "x\u0394" : WideString.string, #"\u0394" : WideChar.char)
val () = say {name = "n", age = SOME (SOME 3), none = NONE : int option, 1 = [[], [SOME ()]]}
val () = say (Node (Node (Leaf, 1, Leaf), 2, Leaf), [Circle {radius = 1.0}, Dot (), Box (1, 2), Nothing])
val () = say (SOME (Vector.fromList [1, 2]), Array.array (2, ref "a"), Array.fromList [] : int array, SOME (ref [1]))
val () = say (SOME (fn x => x + 1), Deeper (Deeper (One ((1, 2), (3, 4)))), MLton.Weak.new "w")
val () = say [Bad ("x", [1]), Plain, Fail "f", Div, let exception Local of exn in Local (Fail "in") end]
fun generative n = let exception Fresh of int exception Bare in [Fresh n, Bare] end
val () = say (generative 7)

datatype node = End | Link of int * node ref
val shared = ref End
val () = say (Link (1, shared), Link (2, shared))
val () = (shared := Link (1, ref (Link (2, shared))); say (!shared))

(* Every vertex leads to every other. Each is shown once, not once for each path. *)
datatype vertex = Vertex of vertex list ref
fun complete n =
  let val all = List.tabulate (n, fn _ => Vertex (ref []))
  in app (fn Vertex edges => edges := all) all; hd all end
val () = say (complete 2)
val () = say (size (Basalt.show (complete 100)))

(* Long enough for collections to move the refs meanwhile. *)
fun ring n =
  let
    val last = ref End
    fun build (0, next) = next | build (i, next) = build (i - 1, Link (0, ref next))
  in
    last := build (n - 1, Link (0, last)); last
  end
val () = say (size (Basalt.show (ring 100000)) = 100000 * size "ref (Link (0, ))" + size "...")
val () = say (size (Basalt.show (List.tabulate (1000000, fn _ => 0))))

structure Outer = struct datatype ('a, 'b) either = Left of 'a | Right of 'b end
val () = name (1, "s", [0w1], {x = 1.0, y = #"c"}, ())
val () = name (fn (f : int -> int, _ : (int * int) list) => fn () => SOME f)
val () = name (Outer.Left (0w1 : Word8.word) : (Word8.word, IntInf.int tree ref) Outer.either, Array.array (1, Div))
