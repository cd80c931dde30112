type t = bytes

let copy (b : bytes) = Core_.unsafe_sub b 0 (Prim_.length b)

include Text_.Make (struct
  type t = bytes

  let unsafe_get = Prim_.bytes_get
  let of_fresh b = b
  let view = Prim_.freeze
  let unchanged = copy
end)

external length : bytes -> int = "%prim length"
external unsafe_get : bytes -> int -> char = "%prim arrayGet"
external unsafe_set : bytes -> int -> char -> unit = "%prim arraySet"

let get = Core_.bytes_get
let set = Core_.bytes_set

(* A program may read these before it writes them, so they cannot be left undefined. *)
let create n = make n '\000'
let empty = create 0
let unsafe_to_string = Prim_.freeze
let unsafe_of_string = Prim_.thaw
let to_string = String.of_bytes
let of_string = String.to_bytes
let sub_string b start count = unsafe_to_string (sub b start count)
let unsafe_escape = escaped
let unsafe_fill = Text_.fill
let fill b start count c = Core_.check_range "String.fill / Bytes.fill" (length b) start count; unsafe_fill b start count c
let unsafe_blit (source : bytes) from (target : bytes) at count = Prim_.copy target at source from count
let blit (source : bytes) from (target : bytes) at count = Core_.checked_copy "Bytes.blit" source from target at count
let unsafe_blit_string = String.unsafe_blit
let blit_string = String.blit

let extend b left right =
  let add x y = if Prim_.add x y = x + y then x + y else invalid_arg "Bytes.extend" in
  let result = create (add (add (length b) left) right) in
  let from = max 0 (-left) and at = max 0 left in
  let count = min (length b - from) (length result - at) in
  if count > 0 then blit b from result at count;
  result

(* Binary integers. Every target is little-endian. *)

let check b at width = if not (Core_.within (length b) at width) then raise Core_.out_of_bounds
let set_uint8 b at n = set b at (Char.unsafe_chr n)

let set_pair b at first second =
  check b at 2;
  unsafe_set b at (Char.unsafe_chr first);
  unsafe_set b (at + 1) (Char.unsafe_chr second)

let set_uint16_le b at n = set_pair b at n (n asr 8)
let set_uint16_be b at n = set_pair b at (n asr 8) n
let set_int32_le b at (n : int32) = check b at 4; Prim_.store b at n
let set_int64_le b at (n : int64) = check b at 8; Prim_.store b at n
let set_int32_be b at n = set_int32_le b at (Prim_.byte_swap n)
let set_int64_be b at n = set_int64_le b at (Prim_.byte_swap n)
let set_int8 = set_uint8
let set_int16_le = set_uint16_le
let set_int16_be = set_uint16_be
let set_uint16_ne = set_uint16_le
let set_int16_ne = set_uint16_le
let set_int32_ne = set_int32_le
let set_int64_ne = set_int64_le

(* Unicode *)

let set_utf_8_uchar b at u = Utf_.encode_8 (fun i n -> set_uint8 b (at + i) n) (length b - at) u
let set_utf_16le_uchar b at u = check b at 1; Utf_.encode_16 (fun i n -> set_uint16_le b (at + i) n) (length b - at) u
let set_utf_16be_uchar b at u = check b at 1; Utf_.encode_16 (fun i n -> set_uint16_be b (at + i) n) (length b - at) u
