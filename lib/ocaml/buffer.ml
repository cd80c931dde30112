type t = { mutable store : bytes; mutable used : int; initial : int }

let create room =
  let initial = max 1 (min room Core_.max_string_length) in
  { store = Core_.create_bytes initial; used = 0; initial }

let length b = b.used
let clear b = b.used <- 0
let reset b = b.used <- 0; if Prim_.length b.store > b.initial then b.store <- Prim_.new_bytes b.initial
let truncate b n = if n < 0 || n > b.used then invalid_arg "Buffer.truncate" else b.used <- n

(* Reading *)

let to_bytes b = Core_.unsafe_sub b.store 0 b.used
let contents b = Prim_.freeze (to_bytes b)

let sub b start count =
  Core_.check_range "Buffer.sub" b.used start count;
  Prim_.freeze (Core_.unsafe_sub b.store start count)

let nth b i = if i < 0 || i >= b.used then invalid_arg "Buffer.nth" else Prim_.bytes_get b.store i
let output_buffer oc b = output oc b.store 0 b.used

let blit b from (target : bytes) at count =
  Core_.check_range "Buffer.blit" b.used from count;
  Core_.checked_copy "Buffer.blit" b.store from target at count

let to_seqi b : (int * char) Seq.t = Seq.unfold (fun i -> if i < b.used then Some ((i, nth b i), i + 1) else None) 0
let to_seq b = Seq.map snd (to_seqi b)

(* Adding *)

let grow b count =
  if count > Core_.max_string_length - b.used then failwith "Buffer.add: cannot grow buffer";
  let larger = Core_.create_bytes (max (b.used + count) (2 * Prim_.length b.store)) in
  Prim_.copy larger 0 b.store 0 b.used;
  b.store <- larger

let reserve b count = if count > Prim_.sub (Prim_.length b.store) b.used then grow b count

(* Adds count bytes, which [write] stores. *)
let extend b count (write : bytes -> int -> unit) =
  let at = b.used in
  reserve b count;
  write b.store at;
  b.used <- Prim_.add at count

let add_part b text from count = extend b count (fun store at -> Prim_.copy store at text from count)
let add_char b c = extend b 1 (fun store at -> Prim_.bytes_set store at c)
let add_string b (s : string) = add_part b s 0 (Prim_.length s)
let add_bytes b (s : bytes) = add_part b s 0 (Prim_.length s)
let add_buffer b other = add_part b other.store 0 other.used

let add_substring b (s : string) from count =
  Core_.check_range "Buffer.add_substring" (Prim_.length s) from count;
  add_part b s from count

let add_subbytes b (s : bytes) from count =
  Core_.check_range "Buffer.add_subbytes" (Prim_.length s) from count;
  add_part b s from count

let add_channel b ic count =
  if count < 0 || count > Core_.max_string_length then invalid_arg "Buffer.add_channel";
  reserve b count;
  let got = Channel_.input_fully ic b.store b.used count in
  b.used <- b.used + got;
  if got < count then raise End_of_file

let add_seq b chars = Seq.iter (add_char b) chars
let of_seq chars = let b = create 32 in add_seq b chars; b

(* Binary integers. Every target is little-endian. *)

let add_uint8 b n = add_char b (Core_.unsafe_chr n)
let add_uint16_le b n = add_uint8 b n; add_uint8 b (n asr 8)
let add_uint16_be b n = add_uint8 b (n asr 8); add_uint8 b n
let add_int32_le b (n : int32) = extend b 4 (fun store at -> Prim_.store store at n)
let add_int64_le b (n : int64) = extend b 8 (fun store at -> Prim_.store store at n)
let add_int32_be b n = add_int32_le b (Prim_.byte_swap n)
let add_int64_be b n = add_int64_le b (Prim_.byte_swap n)
let add_int8 = add_uint8
let add_int16_le = add_uint16_le
let add_int16_be = add_uint16_be
let add_uint16_ne = add_uint16_le
let add_int16_ne = add_uint16_le
let add_int32_ne = add_int32_le
let add_int64_ne = add_int64_le
let add_utf_8_uchar b u = ignore (Utf_.encode_8 (fun _ n -> add_uint8 b n) 4 u)
let add_utf_16le_uchar b u = ignore (Utf_.encode_16 (fun _ n -> add_uint16_le b n) 4 u)
let add_utf_16be_uchar b u = ignore (Utf_.encode_16 (fun _ n -> add_uint16_be b n) 4 u)

(* Substitution *)

(* The name of the variable whose dollar sign precedes start, and the position after it. *)
let variable_at text start =
  let n = Prim_.length text and at = Prim_.string_get text in
  let part from stop = Prim_.freeze (Core_.unsafe_sub text from (stop - from)) in
  let rec bracketed close depth i =
    if i = n then None
    else if at i = close && depth = 0 then Some (part (start + 1) i, i + 1)
    else bracketed close (if at i = at start then depth + 1 else if at i = close then depth - 1 else depth) (i + 1)
  in
  let rec plain i =
    match if i < n then at i else ' ' with
    | 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> plain (i + 1)
    | _ -> if i = start then None else Some (part start i, i)
  in
  match if start < n then at start else ' ' with
  | '(' -> bracketed ')' 0 (start + 1)
  | '{' -> bracketed '}' 0 (start + 1)
  | _ -> plain start

let add_substitute b (lookup : string -> string) text =
  let n = Prim_.length text and at = Prim_.string_get text in
  let rec from i =
    if i + 1 < n && at i = '\\' && at (i + 1) = '$' then (add_char b '$'; from (i + 2))
    else if i < n then
      match if at i = '$' then variable_at text (i + 1) else None with
      | Some (name, next) -> add_string b (lookup name); from next
      | None -> add_char b (at i); from (i + 1)
  in
  from 0
