type t = char

include Scalar_.Make (struct type t = char end)

external code : char -> int = "%prim resizeU"
external unsafe_chr : int -> char = "%prim resizeU"

let chr n = if Prim_.unsigned_less n 256 then unsafe_chr n else invalid_arg "Char.chr"
let compare a b = code a - code b
let lowercase_ascii c = if 'A' <= c && c <= 'Z' then unsafe_chr (code c + 32) else c
let uppercase_ascii c = if 'a' <= c && c <= 'z' then unsafe_chr (code c - 32) else c

let escaped c =
  let text = Prim_.new_bytes 4 in
  Prim_.freeze_first text (Escape_.write '\'' c text 0)
