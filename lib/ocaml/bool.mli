(* Truth values. *)

type t = bool = false | true

val compare : bool -> bool -> int
val equal : bool -> bool -> bool
val seeded_hash : int -> bool -> int
val hash : bool -> int
external not : bool -> bool = "%boolnot"
external ( && ) : bool -> bool -> bool = "%sequand"
external ( || ) : bool -> bool -> bool = "%sequor"
val to_int : bool -> int
val to_float : bool -> float
val to_string : bool -> string
