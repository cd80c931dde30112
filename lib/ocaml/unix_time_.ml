(* Clocks, dates and timers. *)
open Stdlib
open Unix_types_
open Native_

external c_sleep : int array -> unit = "%c basalt_sleep"
external c_split : int -> bool -> int array -> int32 = "%c basalt_split_time"
external c_join : int array -> int32 = "%c basalt_join_time"
external c_alarm : int32 -> int32 = "%c alarm"
external c_getitimer : int32 -> int array -> int32 = "%c getitimer"
external c_setitimer : int32 -> int array -> int array -> int32 = "%c setitimer"

let gettimeofday () = float (clock false / 1000) /. 1e6
let time () = float (clock false / 1_000_000_000)

(* Whole seconds, and the rest in parts of which so many make a second. *)
let split_seconds round parts seconds =
  let whole = floor (Float.min seconds 1e18) in
  let rest = int_of_float (round ((seconds -. whole) *. float parts)) in
  if rest >= parts || rest < 0 then [| int_of_float whole + 1; 0 |] else [| int_of_float whole; rest |]

let timespec seconds = split_seconds floor 1_000_000_000 seconds
let timeval seconds = split_seconds ceil 1_000_000 seconds
let of_timeval (fields : int array) at = float fields.(at) +. (float fields.(at + 1) /. 1e6)

let sleepf seconds =
  if seconds > 0. then begin
    let left = timespec seconds in
    while left.(0) > 0 || left.(1) > 0 do c_sleep left; Core_.poll_signals () done
  end

let sleep seconds = sleepf (float seconds)

let times () =
  let own = fields 2 and children = fields 2 and seconds n = float n /. 1e9 in
  cpu_times false own;
  cpu_times true children;
  { tms_utime = seconds own.(0); tms_stime = seconds own.(1); tms_cutime = seconds children.(0);
    tms_cstime = seconds children.(1) }

let date f =
  { tm_sec = f.(0); tm_min = f.(1); tm_hour = f.(2); tm_mday = f.(3); tm_mon = f.(4); tm_year = f.(5); tm_wday = f.(6);
    tm_yday = f.(7); tm_isdst = f.(8) > 0 }

let split call is_local seconds =
  let parts = fields 10 in
  if c_split (int_of_float seconds) is_local parts < 0l then Unix_error_.fail_with EINVAL call "" else date parts

let gmtime seconds = split "gmtime" false seconds
let localtime seconds = split "localtime" true seconds

let mktime t =
  let parts = [| t.tm_sec; t.tm_min; t.tm_hour; t.tm_mday; t.tm_mon; t.tm_year; 0; 0; 0; 0 |] in
  if c_join parts < 0l then Unix_error_.fail_with ERANGE "mktime" "" else (float parts.(9), date parts)

let alarm seconds = widen (c_alarm (narrow seconds))

let with_timer call f timer =
  let name = match timer with ITIMER_REAL -> "ITIMER_REAL" | ITIMER_VIRTUAL -> "ITIMER_VIRTUAL" | ITIMER_PROF -> "ITIMER_PROF" in
  let old = fields 4 in
  Unix_error_.check call "" (f (Unix_error_.c_int name) old);
  { it_interval = of_timeval old 0; it_value = of_timeval old 2 }

let getitimer timer = with_timer "getitimer" c_getitimer timer

let setitimer timer { it_interval; it_value } =
  with_timer "setitimer" (fun which old -> c_setitimer which (Array.append (timeval it_interval) (timeval it_value)) old) timer
