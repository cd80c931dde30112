(* UTF-8 and UTF-16. Each function reads or writes code units by their byte offsets, of which [room] are there. *)
open Stdlib

let valid length code = Uchar.utf_decode length (Uchar.unsafe_of_int code)

(* A fault consumes the longest start of a valid sequence, or else one byte, as Unicode recommends. *)
let decode_8 byte room =
  let rec continue length i code low high =
    if i = length then valid length code
    else if i < room && low <= byte i && byte i <= high then
      continue length (i + 1) ((code lsl 6) lor (byte i land 0x3F)) 0x80 0xBF
    else Uchar.utf_decode_invalid i
  in
  let first = byte 0 in
  if first < 0x80 then valid 1 first
  else if first < 0xC2 || first > 0xF4 then Uchar.utf_decode_invalid 1
  else
    let length = if first < 0xE0 then 2 else if first < 0xF0 then 3 else 4 in
    let low = match first with 0xE0 -> 0xA0 | 0xF0 -> 0x90 | _ -> 0x80
    and high = match first with 0xED -> 0x9F | 0xF4 -> 0x8F | _ -> 0xBF in
    continue length 1 (first land (0x7F asr length)) low high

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
