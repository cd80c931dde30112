(* Exceptions as text, and backtraces, which are empty unless the program is built with -g. *)

type t = exn = ..

val to_string : exn -> string
val to_string_default : exn -> string
val register_printer : (exn -> string option) -> unit
val use_printers : exn -> string option
val print : ('a -> 'b) -> 'a -> 'b
val catch : ('a -> 'b) -> 'a -> 'b
val exn_slot_name : exn -> string

(* A hash of the name. *)
val exn_slot_id : exn -> int
val string_of_extension_constructor : Obj.t -> string

type raw_backtrace
type raw_backtrace_entry = private int
type raw_backtrace_slot
type backtrace_slot

(* Columns are not recorded, and are 0. *)
type location = {
  filename : string;
  line_number : int;
  start_char : int;
  end_char : int;
  end_line : int;
  end_col : int;
}

val record_backtrace : bool -> unit
val backtrace_status : unit -> bool
val get_backtrace : unit -> string
val print_backtrace : out_channel -> unit
val get_raw_backtrace : unit -> raw_backtrace
val get_callstack : int -> raw_backtrace
val raise_with_backtrace : exn -> raw_backtrace -> 'a
val raw_backtrace_to_string : raw_backtrace -> string
val print_raw_backtrace : out_channel -> raw_backtrace -> unit
val raw_backtrace_entries : raw_backtrace -> raw_backtrace_entry array
val raw_backtrace_length : raw_backtrace -> int
val backtrace_slots : raw_backtrace -> backtrace_slot array option
val backtrace_slots_of_raw_entry : raw_backtrace_entry -> backtrace_slot array option
val get_raw_backtrace_slot : raw_backtrace -> int -> raw_backtrace_slot
val get_raw_backtrace_next_slot : raw_backtrace_slot -> raw_backtrace_slot option
val convert_raw_backtrace_slot : raw_backtrace_slot -> backtrace_slot

module Slot : sig
  type t = backtrace_slot

  val is_raise : t -> bool
  val is_inline : t -> bool
  val name : t -> string option
  val location : t -> location option
  val format : int -> t -> string option
end

val default_uncaught_exception_handler : exn -> raw_backtrace -> unit
val set_uncaught_exception_handler : (exn -> raw_backtrace -> unit) -> unit
