(* Characters of eight bits. *)

type t = char

val equal : char -> char -> bool
val seeded_hash : int -> char -> int
val hash : char -> int
external code : char -> int = "%prim resizeU"
external unsafe_chr : int -> char = "%prim resizeU"
val chr : int -> char
val compare : char -> char -> int
val lowercase_ascii : char -> char
val uppercase_ascii : char -> char
val escaped : char -> string
