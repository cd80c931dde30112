include Gc_types_

external collect : unit -> unit = "%prim collect"

(* Numbered as in runtime/c/sys_mlton.c. *)
let words statistic = Finalise_.statistic statistic / 8
let forced = ref 0

let full_major () =
  incr forced;
  collect ();
  Option.iter (fun run_due -> run_due ()) !Signal_.after_collection

let major = full_major
let compact = full_major

(* The collector chooses when to do less than all. *)
let minor () = ()
let major_slice (_ : int) = 0
let get_minor_free () = 0

(* Figures *)

let minor_words () = float (words 0l + words 6l)
let counters () = let promoted = float (words 5l) in (minor_words (), promoted, promoted)
let allocated_bytes () = 8. *. minor_words ()

let quick_stat () =
  let minor_words, promoted_words, major_words = counters () in
  let heap_words = words 7l and live_words = words 1l and major_collections = Finalise_.major_collections () in
  let free_words = heap_words - live_words in
  { minor_words; promoted_words; major_words; minor_collections = Finalise_.statistic 3l; major_collections; heap_words;
    heap_chunks = 1; live_words; live_blocks = 0; free_words; free_blocks = 1; largest_free = free_words; fragments = 0;
    compactions = major_collections; top_heap_words = max heap_words (words 2l); stack_size = words 8l;
    forced_major_collections = !forced }

let stat () = full_major (); quick_stat ()

let print_stat oc =
  let s = stat () in
  let group figures =
    String.concat "" (List.map (fun (name, figure) -> name ^ ": " ^ string_of_int figure ^ "\n") figures)
  in
  output_string oc
    (String.concat "\n"
       [ group [ ("minor_collections", s.minor_collections); ("major_collections", s.major_collections);
                 ("compactions", s.compactions); ("forced_major_collections", s.forced_major_collections) ];
         group [ ("minor_words", truncate s.minor_words); ("promoted_words", truncate s.promoted_words);
                 ("major_words", truncate s.major_words) ];
         group [ ("top_heap_words", s.top_heap_words); ("heap_words", s.heap_words); ("live_words", s.live_words);
                 ("free_words", s.free_words); ("largest_free", s.largest_free); ("fragments", s.fragments) ];
         group [ ("live_blocks", s.live_blocks); ("free_blocks", s.free_blocks); ("heap_chunks", s.heap_chunks) ] ])

let settings =
  ref
    { minor_heap_size = 262144; major_heap_increment = 0; space_overhead = 120; verbose = 0; max_overhead = 0;
      stack_limit = 134217728; allocation_policy = 0; window_size = 0; custom_major_ratio = 44; custom_minor_ratio = 100;
      custom_minor_max_size = 70000 }

let get () = !settings
let set control = settings := control
let eventlog_pause () = ()
let eventlog_resume () = ()

(* Finalisers *)

let finalise f x = if Weak_cell_.is_number x then invalid_arg "Gc.finalise" else Finalise_.first f x
let finalise_last f x = if Weak_cell_.is_number x then invalid_arg "Gc.finalise" else Finalise_.last f x
let finalise_release = Finalise_.release

type alarm = (unit -> unit) ref

let create_alarm f =
  let alarm = ref f in
  Finalise_.start ();
  Finalise_.alarms := alarm :: !Finalise_.alarms;
  alarm

let delete_alarm alarm = Finalise_.alarms := List.filter (fun other -> other != alarm) !Finalise_.alarms
