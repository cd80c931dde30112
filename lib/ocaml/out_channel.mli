(* Output channels. *)

type t = out_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

val stdout : out_channel
val stderr : out_channel
val open_bin : string -> out_channel
val open_text : string -> out_channel
val open_gen : open_flag list -> int -> string -> out_channel
val close : out_channel -> unit
val close_noerr : out_channel -> unit
val with_open_bin : string -> (out_channel -> 'a) -> 'a
val with_open_text : string -> (out_channel -> 'a) -> 'a
val with_open_gen : open_flag list -> int -> string -> (out_channel -> 'a) -> 'a
val seek : out_channel -> int64 -> unit
val pos : out_channel -> int64
val length : out_channel -> int64
val set_binary_mode : out_channel -> bool -> unit
val is_binary_mode : t -> bool
val set_buffered : out_channel -> bool -> unit
val is_buffered : out_channel -> bool
val isatty : out_channel -> bool
val flush : out_channel -> unit
val flush_all : unit -> unit
val output_char : out_channel -> char -> unit
val output_byte : out_channel -> int -> unit
val output_string : out_channel -> string -> unit
val output_bytes : out_channel -> bytes -> unit
val output : out_channel -> bytes -> int -> int -> unit
val output_substring : out_channel -> string -> int -> int -> unit
val output_bigarray :
  out_channel -> ('a, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int -> unit
