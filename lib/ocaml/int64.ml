include Word_.Make (struct
  type t = int64

  let name = "Int64"
  let bits = 64
end)

external of_int32 : int32 -> int64 = "%prim resizeS"
external to_int32 : int64 -> int32 = "%prim resizeS"
external of_nativeint : nativeint -> int64 = "%prim resizeS"
external to_nativeint : int64 -> nativeint = "%prim resizeS"
external bits_of_float : float -> int64 = "%prim realToBits"
external float_of_bits : int64 -> float = "%prim bitsToReal"
