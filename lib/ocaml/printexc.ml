type t = exn = ..

(* Exceptions as text *)

let printers : (exn -> string option) list ref = ref []
let register_printer printer = printers := printer :: !printers
let use_printers e = List.find_map (fun printer -> try printer e with _ -> None) !printers
let with_arguments e = Core_.describe_exception ~string:String.escaped ~float:string_of_float e

let at_place (file, line, column) width complaint =
  String.concat ""
    [ "File \""; file; "\", line "; string_of_int line; ", characters "; string_of_int column; "-";
      string_of_int (column + width); ": "; complaint ]

let to_string_default = function
  | Out_of_memory -> "Out of memory"
  | Stack_overflow -> "Stack overflow"
  | Match_failure (file, line, column) -> at_place (file, line, column) 5 "Pattern matching failed"
  | Assert_failure (file, line, column) -> at_place (file, line, column) 6 "Assertion failed"
  | Undefined_recursive_module (file, line, column) -> at_place (file, line, column) 6 "Undefined recursive module"
  | e -> with_arguments e

let to_string e = match use_printers e with Some text -> text | None -> to_string_default e
let string_of_extension_constructor x = with_arguments (Obj.obj x)
let exn_slot_name = Prim_.exn_name
let exn_slot_id e = Extension_.number_of e

let complain e = Core_.flush_outputs (); prerr_endline ("Uncaught exception: " ^ to_string e)
let print f x = try f x with e -> complain e; raise e
let catch f x = try f x with e -> complain e; exit 2

(* Backtraces. Only a program built with -g records its raises, and has places for its addresses. *)

type raw_backtrace_entry = int
type raw_backtrace = raw_backtrace_entry array

external c_trace : raw_backtrace -> int -> int = "%c basalt_get_trace"
external c_continue_trace : raw_backtrace -> int -> unit = "%c basalt_continue_trace"
external c_callers : raw_backtrace -> int -> int = "%c basalt_backtrace"
external c_prepare : unit -> unit = "%c basalt_prepare_backtraces"
external c_symbolize : int -> int array -> int -> int = "%c basalt_symbolize"

let recording =
  let is_on setting = String.starts_with ~prefix:"b" setting && setting <> "b=0" in
  ref (List.exists is_on (String.split_on_char ',' (Option.value (Native_.getenv "OCAMLRUNPARAM") ~default:"")))

let record_backtrace on = recording := on
let backtrace_status () = !recording

type location = {
  filename : string;
  line_number : int;
  start_char : int;
  end_char : int;
  end_line : int;
  end_col : int;
}

(* An address has a place for each call that was inlined there, the innermost first. *)
type backtrace_slot = { name : string; file : string; line : int; is_inline : bool; is_raise : bool }

let deepest_inlining = 64

(* An entry is its address, negated if that is where the exception was raised. *)
let slots_of entry =
  let frames = Native_.fields (3 * deepest_inlining) in
  let count = c_symbolize (abs entry) frames deepest_inlining in
  let slot i =
    { name = Native_.string_field frames (3 * i); file = Native_.string_field frames ((3 * i) + 1);
      line = frames.((3 * i) + 2) land 0xFFFF_FFFF; is_inline = i < count - 1; is_raise = entry < 0 && i = 0 }
  in
  let is_shown slot = slot.file <> "" && not (String.ends_with ~suffix:")/ocaml/printexc.ml" slot.file) in
  List.filter is_shown (List.init count slot)

let gather walk most =
  let rec with_room room =
    let entries = Native_.fields room in
    let count = walk entries room in
    if count = room && room < most then with_room (min most (4 * room)) else Array.sub entries 0 count
  in
  if most <= 0 then [||] else with_room (min most 64)

let get_raw_backtrace () =
  let entries = if !recording then gather c_trace 1024 else [||] in
  if Array.length entries > 0 then entries.(0) <- -entries.(0);
  entries

let get_callstack most = c_prepare (); gather c_callers most
let raise_with_backtrace e entries = c_continue_trace (Array.map abs entries) (Array.length entries); raise e
let raw_backtrace_entries = Array.copy
let raw_backtrace_length = Array.length
let unless_empty = function [] -> None | slots -> Some (Array.of_list slots)
let backtrace_slots_of_raw_entry entry = unless_empty (slots_of entry)
let all_slots entries = List.concat_map slots_of (Array.to_list entries)
let backtrace_slots entries = unless_empty (all_slots entries)

module Slot = struct
  type t = backtrace_slot

  let is_raise slot = slot.is_raise
  let is_inline slot = slot.is_inline
  let name slot = if slot.file = "" then None else Some slot.name

  let location { file; line; _ } =
    if file = "" then None
    else Some { filename = file; line_number = line; start_char = 0; end_char = 0; end_line = line; end_col = 0 }

  let format position slot =
    let start = if position = 0 then "Raised at " else "Called from " in
    if slot.file = "" then Some (start ^ "unknown location")
    else
      Some (start ^ slot.name ^ " in file \"" ^ slot.file ^ (if slot.is_inline then "\" (inlined)" else "\"")
            ^ ", line " ^ string_of_int slot.line)
end

type raw_backtrace_slot = backtrace_slot list

let get_raw_backtrace_slot entries i =
  if i < 0 || i >= Array.length entries then invalid_arg "Printexc.get_raw_backtrace_slot: index out of bounds";
  slots_of entries.(i)

let get_raw_backtrace_next_slot = function _ :: (_ :: _ as outer) -> Some outer | _ -> None

let convert_raw_backtrace_slot = function
  | slot :: _ -> slot
  | [] -> { name = ""; file = ""; line = 0; is_inline = false; is_raise = false }

let raw_backtrace_to_string entries =
  let line i slot = Option.get (Slot.format i slot) ^ "\n" in
  String.concat "" (List.mapi line (all_slots entries))

let print_raw_backtrace oc entries = output_string oc (raw_backtrace_to_string entries)
let get_backtrace () = raw_backtrace_to_string (get_raw_backtrace ())
let print_backtrace oc = output_string oc (get_backtrace ())

(* Uncaught exceptions *)

let default_uncaught_exception_handler e entries =
  Core_.flush_outputs ();
  prerr_string ("Fatal error: exception " ^ to_string e ^ "\n");
  if Array.length entries = 0 then prerr_string !Core_.uncaught_trace else print_raw_backtrace stderr entries;
  flush stderr

let set_uncaught_exception_handler handler =
  Core_.uncaught_handler :=
    fun e ->
      let entries = get_raw_backtrace () in
      try handler e entries
      with failure ->
        default_uncaught_exception_handler e entries;
        prerr_endline ("Fatal error in uncaught exception handler: exception " ^ to_string failure)

let () = set_uncaught_exception_handler default_uncaught_exception_handler
