type t = int

include Scalar_.Make (struct type t = int end)

let min : t = 0
let max : t = 0x10FFFF
let bom : t = 0xFEFF
let rep : t = 0xFFFD
let is_valid n = (0 <= n && n < 0xD800) || (0xE000 <= n && n <= max)

let rec hex digits n =
  if n = 0 && digits <= 0 then ""
  else hex (digits - 1) (n lsr 4) ^ Prim_.freeze (Core_.unsafe_sub "0123456789ABCDEF" (n land 15) 1)

let succ (u : t) : t = if u = max then invalid_arg "U+10FFFF has no successor" else if u = 0xD7FF then 0xE000 else u + 1
let pred (u : t) : t = if u = min then invalid_arg "U+0000 has no predecessor" else if u = 0xE000 then 0xD7FF else u - 1
let of_int n : t = if is_valid n then n else invalid_arg (hex 1 n ^ " is not a Unicode scalar value")
let unsafe_of_int (n : int) : t = n
let to_int (u : t) : int = u
let is_char (u : t) = u < 256
let of_char c : t = int_of_char c
let unsafe_to_char (u : t) = Core_.unsafe_chr u
let to_char u = if is_char u then unsafe_to_char u else invalid_arg ("U+" ^ hex 4 u ^ " is not a latin1 character")

(* From the low end: 24 bits of character, three of length, and one of validity. *)
type utf_decode = int

let utf_decode length (u : t) : utf_decode = (1 lsl 27) lor (length lsl 24) lor u
let utf_decode_invalid length : utf_decode = (length lsl 24) lor rep
let utf_decode_is_valid (d : utf_decode) = d asr 27 = 1
let utf_decode_length (d : utf_decode) = (d asr 24) land 7
let utf_decode_uchar (d : utf_decode) : t = d land 0xFFFFFF
let utf_8_byte_length (u : t) = if u < 0x80 then 1 else if u < 0x800 then 2 else if u < 0x10000 then 3 else 4
let utf_16_byte_length (u : t) = if u < 0x10000 then 2 else 4
