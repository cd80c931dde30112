(* Functors, and modules that are local, first-class or recursive. *)
let say = print_endline
let number n = say (string_of_int n)

module type SHOW = sig type t val zero : t val next : t -> t val show : t -> string end

module Whole = struct type t = int let zero = 0 let next = succ let show = string_of_int end
module Tally = struct type t = string let zero = "" let next s = s ^ "|" let show s = s end

module Twice (X : SHOW) = struct
  type t = Two of X.t
  exception Own
  let () = say "applied"
  let zero = Two X.zero
  let next (Two x) = Two (X.next (X.next x))
  let show (Two x) = X.show x
end

module Again (F : functor (X : SHOW) -> SHOW) (X : SHOW) = F (F (X))
module A = Twice (Whole)
module B = Twice (Whole)
module C = Again (Twice) (Tally)

let () = say (A.show (B.next A.zero)); say (C.show (C.next C.zero))
let () = try raise A.Own with B.Own -> say "one" | A.Own -> say "two exceptions"

let third (module X : SHOW) = X.(show (next (next (next zero))))
let () = List.iter (fun m -> say (third m)) [ (module Whole); (module Tally); (module C) ]

let step (type a) (module X : SHOW with type t = a) (x : a) = X.next x
let () = number (step (module Whole) 41)

let distinct (type a) (order : a -> a -> int) items =
  let module S = Set.Make (struct type t = a let compare = order end) in
  S.elements (S.of_list items)

let () = List.iter number (distinct compare [ 2; 1; 2 ]); List.iter say (distinct (fun a b -> compare b a) [ "a"; "b"; "a" ])

module type RICH = sig
  type colour = Red | Mixed of int * colour
  exception Stop of int * string
  exception Plain
  val favourite : colour
  val twice : ('a -> 'a) -> 'a -> 'a
  val stop : unit -> 'a
  module Inner : SHOW
  module Lift (X : SHOW) : SHOW
end

let rich n : (module RICH) =
  (module struct
    type colour = Red | Mixed of int * colour
    exception Stop of int * string
    exception Plain
    let favourite = Mixed (n, Red)
    let twice f x = f (f x)
    let stop () = raise (Stop (n, "stopped"))
    module Inner = Tally
    module Lift = Twice
  end)

module One = (val rich 1)
module Other = (val rich 2)
module Lifted = One.Lift (Other.Inner)

let () =
  (match One.favourite with One.Mixed (n, One.Red) -> number (One.twice succ n) | _ -> ());
  say (Lifted.show (One.twice Lifted.next Lifted.zero));
  (try Other.stop () with One.Stop _ -> say "wrong" | Other.Plain -> say "wrong" | Other.Stop (n, why) -> number n; say why);
  try raise One.Plain with Other.Plain -> say "wrong" | One.Plain -> say "plain"

module rec Tree : sig
  type t = Leaf of int | Node of Forest.t
  val compare : t -> t -> int
  val total : t -> int
end = struct
  type t = Leaf of int | Node of Forest.t
  let compare a b =
    match (a, b) with Leaf a, Leaf b -> a - b | Leaf _, _ -> -1 | _, Leaf _ -> 1 | Node a, Node b -> Forest.compare a b
  let total = function Leaf n -> n | Node trees -> Forest.fold (fun t sum -> sum + Tree.total t) trees 0
end

and Forest : (Set.S with type elt = Tree.t) = Set.Make (Tree)

let () = number (Tree.total (Node (Forest.of_list [ Leaf 1; Leaf 1; Node (Forest.singleton (Tree.Leaf 5)) ])))

module rec Early : sig val result : string end = struct
  let result = try Late.name () ^ Lazy.force Late.suffix with Undefined_recursive_module _ -> "too early"
end

and Late : sig val name : unit -> string val suffix : string Lazy.t end = struct
  let name () = Early.result
  let suffix = lazy (Late.name () ^ "!")
end

let () = say (Lazy.force Late.suffix)

let escape f = let exception Out of int in try f (fun n -> raise (Out n)) with Out n -> n
let () = number (escape (fun outer -> 100 + escape (fun _ -> outer 1)))

module rec Itself : sig
  type t = Wrap of Parts.t | Stop
  val missing : t -> int
end = Itself

and Parts : sig type t = { inner : Itself.t } end = Parts

let () = try number (Itself.missing (Wrap { inner = Stop })) with Undefined_recursive_module _ -> say "undefined"
