(* Buffered channels over file descriptors. Ranges are not checked. *)

type in_channel
type out_channel

(* Raises Sys_error with the prefix and the text of errno, or Sys_blocked_io. *)
val fail : string -> 'a

(* Opens a file with the flags that runtime/c/sys_stdlib.c lists, and permissions. *)
val open_file : string -> int -> int -> int

val stdin : in_channel
val stdout : out_channel
val stderr : out_channel

val out_of_descriptor : int -> out_channel

(* The descriptor is -1 once the channel is closed. *)
val out_descriptor : out_channel -> int
val flush : out_channel -> unit
val flush_all : unit -> unit
val output_char : out_channel -> char -> unit
val output_part : out_channel -> string -> int -> int -> unit
val set_buffered : out_channel -> bool -> unit
val is_buffered : out_channel -> bool
val seek_out : out_channel -> int -> unit
val pos_out : out_channel -> int
val out_channel_length : out_channel -> int
val close_out : out_channel -> unit
val close_out_noerr : out_channel -> unit

val in_of_descriptor : int -> in_channel
val in_descriptor : in_channel -> int

(* Gives -1 at the end. *)
val next_byte : in_channel -> int
val input_part : in_channel -> bytes -> int -> int -> int

(* Reads until it has the count or meets the end, and gives how much it has read. *)
val input_fully : in_channel -> bytes -> int -> int -> int
val next_line : in_channel -> string option
val seek_in : in_channel -> int -> unit
val pos_in : in_channel -> int
val in_channel_length : in_channel -> int
val close_in : in_channel -> unit
val isatty : int -> bool
