include Word_.Make (struct
  type t = int32

  let name = "Int32"
  let bits = 32
end)

external bits_of_float : float -> int32 = "%sml OCamlNarrow_.toBits"
external float_of_bits : int32 -> float = "%sml OCamlNarrow_.fromBits"
