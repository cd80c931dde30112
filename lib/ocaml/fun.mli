(* Combinators on functions. *)

exception Finally_raised of exn

external id : 'a -> 'a = "%identity"
val const : 'a -> 'b -> 'a
val compose : ('a -> 'b) -> ('c -> 'a) -> 'c -> 'b
val flip : ('a -> 'b -> 'c) -> 'b -> 'a -> 'c
val negate : ('a -> bool) -> 'a -> bool
val protect : finally:(unit -> unit) -> (unit -> 'a) -> 'a
