include Word_.Make (struct
  type t = int32

  let name = "Int32"
  let bits = 32
end)

(* No OCaml type holds a float of 32 bits, so C converts them. *)
external bits_of_float : float -> int32 = "%c pure basalt_single_bits"
external float_of_bits : int32 -> float = "%c pure basalt_single_value"
