(* The collector. Its figures are as of the last collection; it does not count blocks, and live_blocks is 0. *)

include module type of struct include Gc_types_ end

val stat : unit -> stat
val quick_stat : unit -> stat
val print_stat : out_channel -> unit
val counters : unit -> float * float * float
val minor_words : unit -> float
val allocated_bytes : unit -> float

(* Each is one full collection, which compacts. *)
val major : unit -> unit
val full_major : unit -> unit
val compact : unit -> unit

(* The heap sizes itself, and the collector chooses when to do less than all. Settings are only remembered. *)
val get : unit -> control
val set : control -> unit
val minor : unit -> unit
val major_slice : int -> int
val get_minor_free : unit -> int
val eventlog_pause : unit -> unit
val eventlog_resume : unit -> unit

val finalise : ('a -> unit) -> 'a -> unit
val finalise_last : (unit -> unit) -> 'a -> unit
val finalise_release : unit -> unit

type alarm

val create_alarm : (unit -> unit) -> alarm
val delete_alarm : alarm -> unit
