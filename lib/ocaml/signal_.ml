(* Signals, over runtime/c/signals.c. Only a program that can install a handler is compiled with polls. *)
open Stdlib

type behavior = Signal_default | Signal_ignore | Signal_handle of (int -> unit)

external entry : (unit -> unit) -> int64 = "%prim entry"
external c_catch : int32 -> int64 -> int32 = "%c basalt_signal_catch"
external c_dispose : int32 -> bool -> int32 = "%c basalt_signal_dispose"
external is_ignored : int32 -> int32 = "%c basalt_signal_is_ignored"
external take : int32 -> int32 = "%c basalt_signal_take"
external rearm : unit -> unit = "%c basalt_signal_rearm"
external blocked : unit -> int64 = "%c basalt_signal_blocked"
external set_blocked : int64 -> unit = "%c basalt_signal_set_blocked"

(* OCaml numbers these -1, -2 and so on. Any other has the system's number. *)
let names =
  [| "ABRT"; "ALRM"; "FPE"; "HUP"; "ILL"; "INT"; "KILL"; "PIPE"; "QUIT"; "SEGV"; "TERM"; "USR1"; "USR2"; "CHLD"; "CONT";
     "STOP"; "TSTP"; "TTIN"; "TTOU"; "VTALRM"; "PROF"; "BUS"; "POLL"; "SYS"; "TRAP"; "URG"; "XCPU"; "XFSZ" |]

let last = 64
let to_system n = if n < 0 && n >= -Array.length names then Native_.constant ("SIG" ^ names.(-n - 1)) else n

let of_system number =
  let rec search n = if n < -Array.length names then number else if to_system n = number then n else search (n - 1) in
  search (-1)

(* A set has bit n - 1 for the system's signal n. *)
let only number = Int64.shift_left 1L (number - 1)

let handlers : (int -> unit) option array = Array.make (last + 1) None
let after_collection : (unit -> unit) option ref = ref None

(* A signal is blocked while its handler runs. If that raises, the others wait for the next poll. *)
let rec run_handlers () =
  match Native_.widen (take 0l) with
  | 0 -> Option.iter (fun action -> action ()) !after_collection
  | number ->
    let mask = blocked () in
    let run handler =
      set_blocked (Int64.logor mask (only number));
      match handler (of_system number) with
      | () -> set_blocked mask
      | exception e -> set_blocked mask; rearm (); raise e
    in
    Option.iter run handlers.(number);
    run_handlers ()

let at_poll () = try run_handlers () with e -> Core_.interruption := Some e

(* Has the action run at the first poll after each major collection, and at some others. *)
let on_collection action = after_collection := Some action; ignore (c_catch 0l (entry at_poll))

let install signal behavior =
  let number = to_system signal in
  if number < 1 || number > last then invalid_arg "Sys.signal: unavailable signal";
  let c_number = Native_.narrow number in
  let previous =
    match handlers.(number) with
    | Some handler -> Signal_handle handler
    | None -> if is_ignored c_number = 1l then Signal_ignore else Signal_default
  in
  let result, handler =
    match behavior with
    | Signal_default -> (c_dispose c_number false, None)
    | Signal_ignore -> (c_dispose c_number true, None)
    | Signal_handle handler -> (c_catch c_number (entry at_poll), Some handler)
  in
  if result < 0l then Channel_.fail "";
  handlers.(number) <- handler;
  Core_.poll_signals ();
  previous
