(* Integers of 64 bits. *)

include Word_.S with type t = int64

val of_int32 : int32 -> int64
val to_int32 : int64 -> int32
val of_nativeint : nativeint -> int64
val to_nativeint : int64 -> nativeint
val bits_of_float : float -> int64
val float_of_bits : int64 -> float
