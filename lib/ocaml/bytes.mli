(* Mutable sequences of bytes. *)

type t = bytes

val copy : bytes -> bytes
val compare : bytes -> bytes -> int
val equal : bytes -> bytes -> bool
val make : int -> char -> bytes
val init : int -> (int -> char) -> bytes
val sub : bytes -> int -> int -> bytes
val cat : bytes -> bytes -> bytes
val concat : bytes -> bytes list -> bytes
val iteri : (int -> char -> unit) -> bytes -> unit
val iter : (char -> unit) -> bytes -> unit
val mapi : (int -> char -> char) -> bytes -> bytes
val map : (char -> char) -> bytes -> bytes
val fold_left : ('a -> char -> 'a) -> 'a -> bytes -> 'a
val fold_right : (char -> 'a -> 'a) -> bytes -> 'a -> 'a
val for_all : (char -> bool) -> bytes -> bool
val exists : (char -> bool) -> bytes -> bool
val to_seq : bytes -> char Seq.t
val to_seqi : bytes -> (int * char) Seq.t
val of_seq : char Seq.t -> bytes
val uppercase_ascii : bytes -> bytes
val lowercase_ascii : bytes -> bytes
val capitalize_ascii : bytes -> bytes
val uncapitalize_ascii : bytes -> bytes
val trim : bytes -> bytes
val escaped : bytes -> bytes
val index : bytes -> char -> int
val index_opt : bytes -> char -> int option
val index_from : bytes -> int -> char -> int
val index_from_opt : bytes -> int -> char -> int option
val rindex : bytes -> char -> int
val rindex_opt : bytes -> char -> int option
val rindex_from : bytes -> int -> char -> int
val rindex_from_opt : bytes -> int -> char -> int option
val contains : bytes -> char -> bool
val contains_from : bytes -> int -> char -> bool
val rcontains_from : bytes -> int -> char -> bool
val starts_with : prefix:bytes -> bytes -> bool
val ends_with : suffix:bytes -> bytes -> bool
val split_on_char : char -> bytes -> bytes list
val get_uint8 : bytes -> int -> int
val get_int8 : bytes -> int -> int
val get_uint16_le : bytes -> int -> int
val get_uint16_be : bytes -> int -> int
val get_int16_le : bytes -> int -> int
val get_int16_be : bytes -> int -> int
val get_int32_le : bytes -> int -> int32
val get_int64_le : bytes -> int -> int64
val get_int32_be : bytes -> int -> int32
val get_int64_be : bytes -> int -> int64
val get_uint16_ne : bytes -> int -> int
val get_int16_ne : bytes -> int -> int
val get_int32_ne : bytes -> int -> int32
val get_int64_ne : bytes -> int -> int64
val get_utf_8_uchar : bytes -> int -> Uchar.utf_decode
val get_utf_16le_uchar : bytes -> int -> Uchar.utf_decode
val get_utf_16be_uchar : bytes -> int -> Uchar.utf_decode
val is_valid_utf_8 : bytes -> bool
val is_valid_utf_16le : bytes -> bool
val is_valid_utf_16be : bytes -> bool
external length : bytes -> int = "%prim length"
external unsafe_get : bytes -> int -> char = "%prim arrayGet"
external unsafe_set : bytes -> int -> char -> unit = "%prim arraySet"
val get : bytes -> int -> char
val set : bytes -> int -> char -> unit
val create : int -> bytes
val empty : bytes
val unsafe_to_string : bytes -> string
val unsafe_of_string : string -> bytes
val to_string : bytes -> string
val of_string : string -> bytes
val sub_string : bytes -> int -> int -> string
val unsafe_escape : bytes -> bytes
val unsafe_fill : bytes -> int -> int -> char -> unit
val fill : bytes -> int -> int -> char -> unit
val unsafe_blit : bytes -> int -> bytes -> int -> int -> unit
val blit : bytes -> int -> bytes -> int -> int -> unit
val unsafe_blit_string : string -> int -> bytes -> int -> int -> unit
val blit_string : string -> int -> bytes -> int -> int -> unit
val extend : bytes -> int -> int -> bytes
val set_uint8 : bytes -> int -> int -> unit
val set_uint16_le : bytes -> int -> int -> unit
val set_uint16_be : bytes -> int -> int -> unit
val set_int32_le : bytes -> int -> int32 -> unit
val set_int64_le : bytes -> int -> int64 -> unit
val set_int32_be : bytes -> int -> int32 -> unit
val set_int64_be : bytes -> int -> int64 -> unit
val set_int8 : bytes -> int -> int -> unit
val set_int16_le : bytes -> int -> int -> unit
val set_int16_be : bytes -> int -> int -> unit
val set_uint16_ne : bytes -> int -> int -> unit
val set_int16_ne : bytes -> int -> int -> unit
val set_int32_ne : bytes -> int -> int32 -> unit
val set_int64_ne : bytes -> int -> int64 -> unit
val set_utf_8_uchar : bytes -> int -> Uchar.t -> int
val set_utf_16le_uchar : bytes -> int -> Uchar.t -> int
val set_utf_16be_uchar : bytes -> int -> Uchar.t -> int
