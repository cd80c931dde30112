(* Unchecked changes of type, as a front end uses them where copying per type cannot finish. *)
type any = Any.t
fun magic (x : 'a) : 'b = (_prim "coerce" : 'a -> 'b;) x
fun repr x : any = magic x
fun obj (x : any) = magic x
fun same (a : 'a, b) = (_prim "physicalEq" : 'a * 'a -> bool;) (a, b)
fun compare (a : 'a, b) = Int64.toInt ((_prim "compare" : 'a * 'a -> Int64.int;) (a, b))
fun say label parts = print (label ^ ": " ^ String.concatWith " " parts ^ "\n")
fun attempt f = f () handle e => exnName e
val (int, bool) = (Int.toString, Bool.toString)

(* existentials *)
datatype shown = Shown of any * (any -> string)
fun pack (x : 'a, f : 'a -> string) = Shown (repr x, magic f)
val () = say "existentials" (map (fn Shown (x, f) => f x)
  [pack (1, int), pack (2.5, Real.toString), pack ((3, "x"), fn (n, s) => s ^ int n), pack (fn n => n + 1, fn f => int (f 4))])

(* polymorphic recursion over a nested datatype *)
datatype 'a nest = Leaf of 'a | Node of ('a * 'a) nest
fun build (0, x : any) : any nest = Leaf x
  | build (n, x) = Node (magic (build (n - 1, repr (x, x))))
fun total (Leaf x, f : any -> int) = f x
  | total (Node rest, f) = total (magic rest, magic (fn (a, b) => f a + f b))
val () = say "nested" [int (total (build (10, repr 3), magic (fn n : int => n))),
                       int (total (magic (Node (Leaf ("ab", "c"))), magic size))]

(* a parser's stack *)
val stack = Array.array (4, repr ())
val () = (Array.update (stack, 0, repr [1, 2]); Array.update (stack, 1, repr "plus"); Array.update (stack, 2, repr 1.5))
fun peek i = obj (Array.sub (stack, i))
val () = say "stack" [int (length (peek 0 : int list)), peek 1, Real.toString (peek 2), attempt (fn () => peek 0), attempt (fn () => peek 3)]

(* numbers *)
datatype color = Red | Mixed of int | Green | Blue
val () = say "numbers" [int (magic #"a"), int (magic true), int (magic Blue), bool (magic true = Green), bool (null (magic () : int list)),
                        attempt (fn () => int (magic (Mixed 1))), attempt (fn () => bool (magic #"a" = Red))]

(* dummies *)
datatype ring = Ring of {value : int, next : ring ref}
val none : ring = magic ()
val ring as Ring {next, ...} = Ring {value = 7, next = ref none}
val wasNone = same (!next, none)
val () = next := ring
fun value (Ring {value, ...}) = value
val names : (string * (int -> int)) array = Array.array (2, obj (repr ()))
val () = Array.update (names, 0, ("double", fn n => 2 * n))
val () = say "dummies" [bool wasNone, bool (same (!next, none)), int (value (!next)), attempt (fn () => int (value none)),
                        #1 (Array.sub (names, 0)), attempt (fn () => int (#2 (Array.sub (names, 1)) 1))]

(* mutable objects are not copied *)
val (counter, word) = (ref 1, ref "a")
fun swap (a : any ref, b) = let val x = !a in a := !b; b := x end
val () = (swap (magic counter, magic (ref 5)); swap (magic word, magic (ref "z")))
val () = say "aliasing" [int (!counter), !word, bool (same (repr counter, repr counter)), bool (same (repr counter, repr word))]

(* a type that holds itself *)
fun apply (f : any) (n : int) : int = (obj f : any -> int -> int) f n
val () = say "cycle" [int (apply (repr (fn self => fn n => if n = 0 then 1 else n * apply self (n - 1))) 5)]

(* exceptions *)
exception Carry of any
fun carried x = obj ((raise Carry (repr x)) handle Carry y => y)
val () = say "exceptions" [int (carried 4), carried "four", exnName (carried Div)]

(* a weak pointer goes to the object, and not to its box *)
val kept = ref 11
val pointers = map MLton.Weak.new [repr kept, repr (Array.array (3, 0))]
val () = MLton.GC.collect ()
val () = say "weak" [int (!(obj (valOf (MLton.Weak.get (hd pointers))))), bool (isSome (MLton.Weak.get (List.last pointers))), int (!kept)]
val () = (_prim "touch" : any -> unit;) (repr kept)

(* C sees plain bytes *)
val strlen = _import "strlen" : string -> Int64.int;
val () = say "C" [Int64.toString (strlen (peek 1 ^ "\000")), Word8.toString (Word8Vector.sub (Byte.stringToBytes (peek 1), 0))]

(* One of these gives a box and the other an int. Without tail calls, they would need gigabytes of stack. *)
fun boxed (n : int) : any = if n < 0 then repr "negative" else if n = 0 then repr 42 else repr (plain (n - 1))
and plain n : int = obj (boxed n)
val () = say "tail calls" [int (plain 300000000), obj (boxed ~1)]

val () = say "compare" (map (int o compare) [(repr #"a", repr #"b"), (repr "b", repr "a"), (repr true, repr #"\001"), (repr (), repr "a"),
                                            (repr [1, 2], repr [1, 2])])
