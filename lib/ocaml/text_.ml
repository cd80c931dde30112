(* What String and Bytes share. *)
open Stdlib

external fill : bytes -> int -> int -> char -> unit = "%c basalt_fill"
external find_byte : string -> int -> int -> char -> int = "%c pure basalt_find_byte"
external compare_parts : string -> int -> string -> int -> int -> int = "%c pure basalt_text_compare"

module Make (Text : sig
  type t

  val unsafe_get : t -> int -> char

  (* Neither of these copies. *)
  val of_fresh : bytes -> t
  val view : t -> string

  (* A string that would not change may be its own result; bytes must be copied. *)
  val unchanged : t -> t
end) =
struct
  open Text
  include Scalar_.Make (Text)

  external length : t -> int = "%prim length"

  let make n c =
    let text = Core_.create_bytes n in
    fill text 0 n c;
    of_fresh text

  let init n f =
    let text = Core_.create_bytes n in
    for i = 0 to n - 1 do Prim_.bytes_set text i (f i) done;
    of_fresh text

  let unsafe_sub (s : t) start count = of_fresh (Core_.unsafe_sub s start count)
  let sub s start count = Core_.check_range "String.sub / Bytes.sub" (length s) start count; unsafe_sub s start count
  let cat (a : t) (b : t) = of_fresh (Core_.join a b)

  let concat separator parts =
    let rec measure n = function
      | [] -> n
      | [ last ] -> n + length last
      | part :: rest -> measure (n + length part + length separator) rest
    in
    let text = Core_.create_bytes (measure 0 parts) in
    let put at part = Prim_.copy text at part 0 (length part); at + length part in
    let rec write at = function
      | [] -> ()
      | [ last ] -> ignore (put at last)
      | part :: rest -> write (put (put at part) separator) rest
    in
    write 0 parts;
    of_fresh text

  (* Iteration *)

  let iteri (f : int -> char -> unit) s = for i = 0 to length s - 1 do f i (unsafe_get s i) done
  let iter f s = iteri (fun _ c -> f c) s
  let mapi f s = init (length s) (fun i -> f i (unsafe_get s i))
  let map f s = mapi (fun _ c -> f c) s

  let fold_left f init s =
    let rec loop acc i = if i < length s then loop (f acc (unsafe_get s i)) (i + 1) else acc in
    loop init 0

  let fold_right f s init =
    let rec loop acc i = if i >= 0 then loop (f (unsafe_get s i) acc) (i - 1) else acc in
    loop init (length s - 1)

  let prefix_length p s =
    let rec from i = if i < length s && p (unsafe_get s i) then from (i + 1) else i in
    from 0

  let for_all p s = prefix_length p s = length s
  let exists p s = not (for_all (fun c -> not (p c)) s)
  let to_seq s = Seq.init (length s) (fun i -> unsafe_get s i)
  let to_seqi s = Seq.init (length s) (fun i -> (i, unsafe_get s i))

  let of_seq chars =
    let add (text, n) c =
      let text = if n < Prim_.length text then text else Core_.join text text in
      Prim_.bytes_set text n c;
      (text, n + 1)
    in
    let text, n = Seq.fold_left add (Prim_.new_bytes 32, 0) chars in
    of_fresh (Core_.unsafe_sub text 0 n)

  (* Transformation *)

  let uppercase_ascii s = map Char.uppercase_ascii s
  let lowercase_ascii s = map Char.lowercase_ascii s
  let capitalize_ascii s = mapi (fun i c -> if i = 0 then Char.uppercase_ascii c else c) s
  let uncapitalize_ascii s = mapi (fun i c -> if i = 0 then Char.lowercase_ascii c else c) s

  let trim s =
    let is_space = function ' ' | '\t' | '\n' | '\012' | '\r' -> true | _ -> false in
    let start = prefix_length is_space s in
    let rec back stop = if stop > start && is_space (unsafe_get s (stop - 1)) then back (stop - 1) else stop in
    let count = back (length s) - start in
    if count = length s then unchanged s else unsafe_sub s start count

  let escaped s =
    let special = fold_left (fun n c -> Prim_.add n (Bool.to_int (Escape_.is_special '"' c))) 0 s in
    if special = 0 then unchanged s
    else begin
      let text = Core_.create_bytes (length s + (3 * special)) in
      let add at c =
        if Escape_.is_special '"' c then Escape_.write '"' c text at else (Prim_.bytes_set text at c; Prim_.add at 1)
      in
      of_fresh (Core_.unsafe_sub text 0 (fold_left add 0 s))
    end

  (* Searching. A position of -1 means that there is none. *)

  let forward s start c = find_byte (view s) start (length s) c
  let rec backward s i c = if i < 0 || unsafe_get s i = c then i else backward s (i - 1) c
  let misused name = invalid_arg ("String." ^ name ^ " / Bytes." ^ name)
  let search name s i c = if i < 0 || i > length s then misused name else forward s i c
  let search_back name s i c = if i < -1 || i >= length s then misused name else backward s i c
  let found i = if i < 0 then raise Not_found else i
  let optional i = if i < 0 then None else Some i
  let index s c = found (forward s 0 c)
  let index_opt s c = optional (forward s 0 c)
  let index_from s i c = found (search "index_from" s i c)
  let index_from_opt s i c = optional (search "index_from_opt" s i c)
  let rindex s c = found (backward s (length s - 1) c)
  let rindex_opt s c = optional (backward s (length s - 1) c)
  let rindex_from s i c = found (search_back "rindex_from" s i c)
  let rindex_from_opt s i c = optional (search_back "rindex_from_opt" s i c)
  let contains s c = forward s 0 c >= 0
  let contains_from s i c = search "contains_from" s i c >= 0
  let rcontains_from s i c = if i < 0 then misused "rcontains_from" else search_back "rcontains_from" s i c >= 0
  let occurs_at part s at = length part <= length s && compare_parts (view part) 0 (view s) at (length part) = 0
  let starts_with ~prefix s = occurs_at prefix s 0
  let ends_with ~suffix s = occurs_at suffix s (length s - length suffix)

  let split_on_char separator s =
    let rec before stop fields =
      let i = backward s (stop - 1) separator in
      let fields = unsafe_sub s (i + 1) (stop - i - 1) :: fields in
      if i < 0 then fields else before i fields
    in
    before (length s) []

  (* Binary integers. Every target is little-endian. *)

  let load width s at = if Core_.within (length s) at width then Prim_.load s at else raise Core_.out_of_bounds
  let get_uint8 s at = Core_.check_index (length s) at; Char.code (unsafe_get s at)
  let signed bits n = (n lxor (1 lsl (bits - 1))) - (1 lsl (bits - 1))
  let get_int8 s at = signed 8 (get_uint8 s at)
  let get_uint16_le s at = get_uint8 s at lor (get_uint8 s (at + 1) lsl 8)
  let get_uint16_be s at = (get_uint8 s at lsl 8) lor get_uint8 s (at + 1)
  let get_int16_le s at = signed 16 (get_uint16_le s at)
  let get_int16_be s at = signed 16 (get_uint16_be s at)
  let get_int32_le s at : int32 = load 4 s at
  let get_int64_le s at : int64 = load 8 s at
  let get_int32_be s at = Prim_.byte_swap (get_int32_le s at)
  let get_int64_be s at = Prim_.byte_swap (get_int64_le s at)
  let get_uint16_ne = get_uint16_le
  let get_int16_ne = get_int16_le
  let get_int32_ne = get_int32_le
  let get_int64_ne = get_int64_le

  (* Unicode *)

  let get_utf_8_uchar s at = Utf_.decode_8 (view s) at

  let get_utf_16 get s at =
    Core_.check_index (length s) at;
    Utf_.decode_16 (fun i -> get s (at + i)) (length s - at)

  let get_utf_16le_uchar s at = get_utf_16 get_uint16_le s at
  let get_utf_16be_uchar s at = get_utf_16 get_uint16_be s at

  let is_valid decode s =
    let rec from at =
      at >= length s || (let d = decode s at in Uchar.utf_decode_is_valid d && from (at + Uchar.utf_decode_length d))
    in
    from 0

  let is_valid_utf_8 s = Utf_.is_valid_8 (view s)
  let is_valid_utf_16le s = is_valid get_utf_16le_uchar s
  let is_valid_utf_16be s = is_valid get_utf_16be_uchar s
end
