(* Reals of 32 bits and words of 16, for which OCaml has no types. *)
structure OCamlNarrow_ :
sig
  val fromBits : word32 -> real64
  val toBits : real64 -> word32
  val toShort : int64 -> word16
  val fromShort : word16 -> int64
  val fromSignedShort : word16 -> int64
end =
struct
  fun fromBits w = (_prim "fResize" : real32 -> real64;) ((_prim "bitsToReal" : word32 -> real32;) w)
  fun toBits x = (_prim "realToBits" : real32 -> word32;) ((_prim "fResize" : real64 -> real32;) x)
  val toShort = Prim_.resizeU
  val fromShort = Prim_.resizeU
  val fromSignedShort = Prim_.resizeS
end
