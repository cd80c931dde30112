(* UTF-8 and UTF-16. *)
open Stdlib

let valid length code = Uchar.utf_decode length (Uchar.unsafe_of_int code)

(* A fault consumes the longest start of a valid sequence, or else one byte, as Unicode recommends. *)
let decode_long (text : string) at first =
  let byte i = if i < Prim_.sub (Prim_.length text) at then Char.code (Prim_.string_get text (Prim_.add at i)) else 0 in
  let follows byte = byte land 0xC0 = 0x80 and append code byte = Prim_.shift_left code 6 lor (byte land 0x3F) in
  let second = byte 1 in
  if first < 0xC2 || first > 0xF4 || not (follows second) then Uchar.utf_decode_invalid 1
  else if first < 0xE0 then valid 2 (append (first land 0x1F) second)
  else
    (* Two bytes show whether the form is too long, or the code a surrogate or too large. *)
    let code = append (first land 0xF) second and third = byte 2 in
    if if first < 0xF0 then code < 0x20 || code land 0x3E0 = 0x360 else code < 0x10 || code > 0x10F then
      Uchar.utf_decode_invalid 1
    else if not (follows third) then Uchar.utf_decode_invalid 2
    else if first < 0xF0 then valid 3 (append code third)
    else if follows (byte 3) then valid 4 (append (append code third) (byte 3))
    else Uchar.utf_decode_invalid 3

let decode_8 text at =
  let first = Char.code (Core_.string_get text at) in
  if first < 0x80 then valid 1 first else decode_long text at first

let is_valid_8 (text : string) =
  let eight_ascii at = Prim_.add at 8 <= Prim_.length text && Prim_.logand (Prim_.load text at) 0x8080_8080_8080_8080L = 0L in
  let rec from at =
    at >= Prim_.length text
    ||
    let first = Char.code (Prim_.string_get text at) in
    if first < 0x80 then if eight_ascii at then from (Prim_.add at 8) else from (Prim_.add at 1)
    else
      let d = decode_long text at first in
      Uchar.utf_decode_is_valid d && from (Prim_.add at (Uchar.utf_decode_length d))
  in
  from 0

(* The functions below read or write code units by their byte offsets, of which [room] are there. *)

let decode_16 unit room =
  if room < 2 then Uchar.utf_decode_invalid 1
  else
    let first = unit 0 in
    if first land 0xF800 <> 0xD800 then valid 2 first
    else if first >= 0xDC00 then Uchar.utf_decode_invalid 2
    else if room < 4 then Uchar.utf_decode_invalid room
    else if unit 2 land 0xFC00 <> 0xDC00 then Uchar.utf_decode_invalid 2
    else valid 4 (0x10000 + ((first land 0x3FF) lsl 10) + (unit 2 land 0x3FF))

(* These give the number of bytes written, which is 0 if they do not fit. *)

let encode_8 (put : int -> int -> unit) room u =
  let code = Uchar.to_int u and length = Uchar.utf_8_byte_length u in
  if length = 1 then (put 0 code; 1)
  else if length > room then 0
  else begin
    put 0 ((0xFF00 asr length) lor (code asr (6 * (length - 1))));
    for i = 1 to length - 1 do put i (0x80 lor ((code asr (6 * (length - 1 - i))) land 0x3F)) done;
    length
  end

let encode_16 (put : int -> int -> unit) room u =
  let code = Uchar.to_int u in
  if Uchar.utf_16_byte_length u > room then 0
  else if code < 0x10000 then (put 0 code; 2)
  else (put 0 (0xD800 lor ((code - 0x10000) asr 10)); put 2 (0xDC00 lor (code land 0x3FF)); 4)
