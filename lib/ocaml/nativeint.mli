(* Integers as wide as an address. *)

include Word_.S with type t = nativeint

val of_int32 : int32 -> nativeint
val to_int32 : nativeint -> int32
val size : int
