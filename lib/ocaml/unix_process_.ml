(* Processes, their environment and their signals. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_environment : unit -> int64 = "%c basalt_environment"
external c_setenv : string -> string -> bool -> int32 = "%c setenv"
external c_exec : string -> bool -> string -> int -> string -> int -> int32 = "%c basalt_exec"
external c_spawn : string -> bool -> string -> int -> string -> int -> int32 array -> int32 = "%c basalt_spawn_with"
external c_fork : unit -> int32 = "%c fork"
external c_waitpid : int32 -> int32 array -> int32 -> int32 = "%c waitpid"
external c_exit : int32 -> unit = "%c _exit"
external c_getpid : unit -> int32 = "%c getpid"
external c_getppid : unit -> int32 = "%c getppid"
external c_setsid : unit -> int32 = "%c setsid"
external c_nice : int32 -> int32 array -> int32 = "%c basalt_nice"
external c_kill : int32 -> int32 -> int32 = "%c kill"
external c_pending : unit -> int64 = "%c basalt_signal_pending"
external c_suspend : int64 -> unit = "%c basalt_signal_suspend"

let environment () = strings_at (c_environment ())
let unsafe_environment = environment
let getenv = Sys.getenv
let unsafe_getenv = getenv
let putenv name value = check "putenv" name (c_setenv (c_string "putenv" name) (c_string "putenv" value) true)
let getpid () = widen (c_getpid ())
let getppid () = widen (c_getppid ())
let setsid () = number "setsid" "" (c_setsid ())
let nice increment = let result = [| 0l |] in check "nice" "" (c_nice (narrow increment) result); widen result.(0)
let fork () = number "fork" "" (c_fork ())
let _exit status = c_exit (narrow status); Prim_.unreachable ()

(* Starting programs *)

(* The shims take strings end to end, and their count. *)
let launch call start search program arguments variables =
  let packed strings = String.concat "" (List.map (c_string call) (Array.to_list strings)) in
  start (path program) search (packed arguments) (Array.length arguments) (packed variables) (Array.length variables)

let exec call search program arguments variables =
  ignore (launch call c_exec search program arguments variables);
  fail call program

let execv program arguments = exec "execv" false program arguments (environment ())
let execve program arguments variables = exec "execve" false program arguments variables
let execvp program arguments = exec "execvp" true program arguments (environment ())
let execvpe program arguments variables = exec "execvpe" true program arguments variables

let create_process_env program arguments variables input output errors =
  let streams = Array.mapi (fun standard fd -> if fd = standard then -1l else narrow fd) [| input; output; errors |] in
  number "create_process" program (launch "create_process" c_spawn true program arguments variables streams)

let create_process program arguments input = create_process_env program arguments (environment ()) input

let wait_for call flags pid =
  let status = [| 0l |] and options = union (function WNOHANG -> "WNOHANG" | WUNTRACED -> "WUNTRACED") flags in
  let pid = number call "" (c_waitpid (narrow pid) status options) in
  let how = decode_status status.(0) status in
  let n = widen status.(0) in
  (pid, match how with 0l -> WEXITED n | 1l -> WSIGNALED (Signal_.of_system n) | _ -> WSTOPPED (Signal_.of_system n))

let waitpid flags pid = wait_for "waitpid" flags pid
let wait () = wait_for "wait" [] (-1)
let rec finish pid = try snd (waitpid [] pid) with Unix_error (EINTR, _, _) -> finish pid
let shell = "/bin/sh"
let in_shell start command = start shell [| shell; "-c"; command |]
let system command = finish (in_shell create_process command 0 1 2)

(* Children with pipes. Each is known by the parent's ends. *)

type ends = in_channel option * out_channel option * in_channel option

let children : (ends * int) list ref = ref []

let open_child ~input ~output ~errors program arguments variables : ends =
  let opened = ref [] in
  let pipe wanted =
    if not wanted then None
    else let from, into = Unix_io_.pipe ~cloexec:true () in opened := from :: into :: !opened; Some (from, into)
  in
  match
    let input = pipe input in
    let output = pipe output in
    let errors = pipe errors in
    let stream standard side = function Some pipe -> side pipe | None -> standard in
    (create_process_env program arguments variables (stream 0 fst input) (stream 1 snd output) (stream 2 snd errors),
     input, output, errors)
  with
  | exception e -> List.iter Unix_io_.close !opened; raise e
  | pid, input, output, errors ->
    let reading (from, into) = Unix_io_.close into; Channel_.in_of_descriptor from in
    let writing (from, into) = Unix_io_.close from; Channel_.out_of_descriptor into in
    let ends = (Option.map reading output, Option.map writing input, Option.map reading errors) in
    children := (ends, pid) :: !children;
    ends

let open_process_args_in program arguments =
  let ic, _, _ = open_child ~input:false ~output:true ~errors:false program arguments (environment ()) in
  Option.get ic

let open_process_args_out program arguments =
  let _, oc, _ = open_child ~input:true ~output:false ~errors:false program arguments (environment ()) in
  Option.get oc

let open_process_args program arguments =
  let ic, oc, _ = open_child ~input:true ~output:true ~errors:false program arguments (environment ()) in
  (Option.get ic, Option.get oc)

let open_process_args_full program arguments variables =
  let ic, oc, errors = open_child ~input:true ~output:true ~errors:true program arguments variables in
  (Option.get ic, Option.get oc, Option.get errors)

let open_process_in command = in_shell open_process_args_in command
let open_process_out command = in_shell open_process_args_out command
let open_process command = in_shell open_process_args command
let open_process_full command variables = in_shell open_process_args_full command variables

let same (a, b, c) (x, y, z) = Option.equal ( == ) a x && Option.equal ( == ) b y && Option.equal ( == ) c z

let pid_of call (ends : ends) =
  match List.find_opt (fun (known, _) -> same known ends) !children with Some (_, pid) -> pid | None -> fail_with EBADF call ""

let close_child call ((ic, oc, errors) as ends) =
  let pid = pid_of call ends in
  children := List.filter (fun (_, other) -> other <> pid) !children;
  Option.iter close_in ic;
  Option.iter close_out_noerr oc;
  Option.iter close_in errors;
  finish pid

let process_in_pid ic = pid_of "process_in_pid" (Some ic, None, None)
let process_out_pid oc = pid_of "process_out_pid" (None, Some oc, None)
let process_pid (ic, oc) = pid_of "process_pid" (Some ic, Some oc, None)
let process_full_pid (ic, oc, errors) = pid_of "process_full_pid" (Some ic, Some oc, Some errors)
let close_process_in ic = close_child "close_process_in" (Some ic, None, None)
let close_process_out oc = close_child "close_process_out" (None, Some oc, None)
let close_process (ic, oc) = close_child "close_process" (Some ic, Some oc, None)
let close_process_full (ic, oc, errors) = close_child "close_process_full" (Some ic, Some oc, Some errors)

(* Signals *)

let kill pid signal = check "kill" "" (c_kill (narrow pid) (narrow (Signal_.to_system signal))); Core_.poll_signals ()

let to_set signals =
  let add set signal =
    let number = Signal_.to_system signal in
    if number < 1 || number > Signal_.last then set else Int64.logor set (Signal_.only number)
  in
  List.fold_left add 0L signals

let of_set set =
  let member number = if Int64.logand set (Signal_.only number) = 0L then None else Some (Signal_.of_system number) in
  List.filter_map member (List.init Signal_.last (fun i -> Signal_.last - i))

let sigprocmask command signals =
  let old = Signal_.blocked () and set = to_set signals in
  Signal_.set_blocked
    (match command with
     | SIG_SETMASK -> set
     | SIG_BLOCK -> Int64.logor old set
     | SIG_UNBLOCK -> Int64.logand old (Int64.lognot set));
  Core_.poll_signals ();
  of_set old

let sigpending () = of_set (c_pending ())
let suspend set = c_suspend set; Core_.poll_signals ()
let sigsuspend signals = suspend (to_set signals)
let pause () = suspend (Signal_.blocked ())
