(* Immutable sequences of bytes. *)

type t = string

val compare : string -> string -> int
val equal : string -> string -> bool
val seeded_hash : int -> string -> int
val hash : string -> int
val make : int -> char -> string
val init : int -> (int -> char) -> string
val sub : string -> int -> int -> string
val cat : string -> string -> string
val concat : string -> string list -> string
val iteri : (int -> char -> unit) -> string -> unit
val iter : (char -> unit) -> string -> unit
val mapi : (int -> char -> char) -> string -> string
val map : (char -> char) -> string -> string
val fold_left : ('a -> char -> 'a) -> 'a -> string -> 'a
val fold_right : (char -> 'a -> 'a) -> string -> 'a -> 'a
val for_all : (char -> bool) -> string -> bool
val exists : (char -> bool) -> string -> bool
val to_seq : string -> char Seq.t
val to_seqi : string -> (int * char) Seq.t
val of_seq : char Seq.t -> string
val uppercase_ascii : string -> string
val lowercase_ascii : string -> string
val capitalize_ascii : string -> string
val uncapitalize_ascii : string -> string
val trim : string -> string
val escaped : string -> string
val index : string -> char -> int
val index_opt : string -> char -> int option
val index_from : string -> int -> char -> int
val index_from_opt : string -> int -> char -> int option
val rindex : string -> char -> int
val rindex_opt : string -> char -> int option
val rindex_from : string -> int -> char -> int
val rindex_from_opt : string -> int -> char -> int option
val contains : string -> char -> bool
val contains_from : string -> int -> char -> bool
val rcontains_from : string -> int -> char -> bool
val starts_with : prefix:string -> string -> bool
val ends_with : suffix:string -> string -> bool
val split_on_char : char -> string -> string list
val get_uint8 : string -> int -> int
val get_int8 : string -> int -> int
val get_uint16_le : string -> int -> int
val get_uint16_be : string -> int -> int
val get_int16_le : string -> int -> int
val get_int16_be : string -> int -> int
val get_int32_le : string -> int -> int32
val get_int64_le : string -> int -> int64
val get_int32_be : string -> int -> int32
val get_int64_be : string -> int -> int64
val get_uint16_ne : string -> int -> int
val get_int16_ne : string -> int -> int
val get_int32_ne : string -> int -> int32
val get_int64_ne : string -> int -> int64
val get_utf_8_uchar : string -> int -> Uchar.utf_decode
val get_utf_16le_uchar : string -> int -> Uchar.utf_decode
val get_utf_16be_uchar : string -> int -> Uchar.utf_decode
val is_valid_utf_8 : string -> bool
val is_valid_utf_16le : string -> bool
val is_valid_utf_16be : string -> bool
external length : string -> int = "%prim length"
external unsafe_get : string -> int -> char = "%prim vectorGet"
val get : string -> int -> char
val empty : string
val to_bytes : string -> bytes
val of_bytes : bytes -> string
val unsafe_blit : string -> int -> bytes -> int -> int -> unit
val blit : string -> int -> bytes -> int -> int -> unit
