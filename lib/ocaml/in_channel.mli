(* Input channels. *)

type t = in_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

val stdin : in_channel
val open_bin : string -> in_channel
val open_text : string -> in_channel
val open_gen : open_flag list -> int -> string -> in_channel
val close : in_channel -> unit
val close_noerr : in_channel -> unit
val with_open_bin : string -> (in_channel -> 'a) -> 'a
val with_open_text : string -> (in_channel -> 'a) -> 'a
val with_open_gen : open_flag list -> int -> string -> (in_channel -> 'a) -> 'a
val seek : in_channel -> int64 -> unit
val pos : in_channel -> int64
val length : in_channel -> int64
val set_binary_mode : in_channel -> bool -> unit
val is_binary_mode : t -> bool
val isatty : in_channel -> bool
val input_byte : in_channel -> int option
val input_char : in_channel -> char option
val input_line : in_channel -> string option
val input : in_channel -> bytes -> int -> int -> int
val really_input : in_channel -> bytes -> int -> int -> unit option
val really_input_string : in_channel -> int -> string option
val fold_lines : ('a -> string -> 'a) -> 'a -> in_channel -> 'a
val input_lines : in_channel -> string list
val input_all : in_channel -> string
val input_bigarray :
  in_channel -> ('a, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int -> int
val really_input_bigarray :
  in_channel -> ('a, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t -> int -> int -> unit option
