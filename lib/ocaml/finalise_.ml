(* Finalisers and alarms. They run at the first poll after a major collection, so a program that has any has polls. *)
open Stdlib

external statistic : int32 -> int = "%c basalt_statistic"

let major_collections () = statistic 4l

(* Each gives its action once that is due. The newest is first. *)
let watched : (unit -> (unit -> unit) option) list ref = ref []
let alarms : (unit -> unit) ref list ref = ref []
let due : (unit -> unit) Queue.t = Queue.create ()
let collections_seen = ref 0
let running = ref false

let gather () =
  let all = !watched in
  let waits check = match check () with Some action -> Queue.add action due; false | None -> true in
  let waiting = List.filter waits all in
  watched := waiting;
  List.iter (fun alarm -> Queue.add !alarm due) !alarms

(* No finaliser interrupts another, unless that has released the rest. *)
let rec run_due () =
  if not !running then begin
    running := true;
    if !collections_seen <> major_collections () then (collections_seen := major_collections (); gather ());
    match Queue.take_opt due with
    | None -> running := false
    | Some action ->
      (try action () with e -> running := false; raise e);
      running := false;
      run_due ()
  end

let release () = running := false

let start () =
  if Option.is_none !Signal_.after_collection then begin
    collections_seen := major_collections ();
    Signal_.on_collection run_due
  end

let watch check =
  Weak_cell_.keep_holders ();
  let was_running = !running in
  start ();
  running := true;
  watched := check :: !watched;
  running := was_running

let first f x =
  let guardian = Weak_cell_.guard x in
  watch (fun () -> Option.map (fun x () -> f x) (Weak_cell_.rescued guardian))

let last f x =
  let cell = Weak_cell_.make x in
  watch (fun () -> if Weak_cell_.is_alive cell then None else Some f)
