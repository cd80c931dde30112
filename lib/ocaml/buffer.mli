(* Strings that grow at their end. *)

type t

val create : int -> t
val length : t -> int
val clear : t -> unit
val reset : t -> unit
val truncate : t -> int -> unit
val to_bytes : t -> bytes
val contents : t -> string
val sub : t -> int -> int -> string
val nth : t -> int -> char
val output_buffer : out_channel -> t -> unit
val blit : t -> int -> bytes -> int -> int -> unit
val to_seqi : t -> (int * char) Seq.t
val to_seq : t -> char Seq.t
val add_char : t -> char -> unit
val add_string : t -> string -> unit
val add_bytes : t -> bytes -> unit
val add_buffer : t -> t -> unit
val add_substring : t -> string -> int -> int -> unit
val add_subbytes : t -> bytes -> int -> int -> unit
val add_channel : t -> in_channel -> int -> unit
val add_seq : t -> char Seq.t -> unit
val of_seq : char Seq.t -> t
val add_uint8 : t -> int -> unit
val add_uint16_le : t -> int -> unit
val add_uint16_be : t -> int -> unit
val add_int32_le : t -> int32 -> unit
val add_int64_le : t -> int64 -> unit
val add_int32_be : t -> int32 -> unit
val add_int64_be : t -> int64 -> unit
val add_int8 : t -> int -> unit
val add_int16_le : t -> int -> unit
val add_int16_be : t -> int -> unit
val add_uint16_ne : t -> int -> unit
val add_int16_ne : t -> int -> unit
val add_int32_ne : t -> int32 -> unit
val add_int64_ne : t -> int64 -> unit
val add_utf_8_uchar : t -> Uchar.t -> unit
val add_utf_16le_uchar : t -> Uchar.t -> unit
val add_utf_16be_uchar : t -> Uchar.t -> unit
val add_substitute : t -> (string -> string) -> string -> unit
