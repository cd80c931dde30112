(* Pairs, from OCaml 5.4. *)

type ('a, 'b) t = 'a * 'b

val make : 'a -> 'b -> ('a, 'b) t
val fst : ('a, _) t -> 'a
val snd : (_, 'b) t -> 'b
val swap : ('a, 'b) t -> ('b, 'a) t
val fold : ('a -> 'b -> 'r) -> ('a, 'b) t -> 'r
val map : ('a -> 'x) -> ('b -> 'y) -> ('a, 'b) t -> ('x, 'y) t
val map_fst : ('a -> 'x) -> ('a, 'b) t -> ('x, 'b) t
val map_snd : ('b -> 'y) -> ('a, 'b) t -> ('a, 'y) t
val iter : ('a -> unit) -> ('b -> unit) -> ('a, 'b) t -> unit
val equal : ('a -> 'a -> bool) -> ('b -> 'b -> bool) -> ('a, 'b) t -> ('a, 'b) t -> bool
val compare : ('a -> 'a -> int) -> ('b -> 'b -> int) -> ('a, 'b) t -> ('a, 'b) t -> int
