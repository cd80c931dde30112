open Pretty_

type formatter = Pretty_.t
type stag = Pretty_.stag = ..
type tag = string
type stag += String_tag = Pretty_.String_tag
type geometry = { max_indent : int; margin : int }

type formatter_out_functions = device = {
  out_string : string -> int -> int -> unit;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}

type formatter_stag_functions = tagging = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}

(* Boxes and breaks *)

let pp_open_box p indent = open_box p Structural indent
let pp_open_hbox p () = open_box p Horizontal 0
let pp_open_vbox p indent = open_box p Vertical indent
let pp_open_hvbox p indent = open_box p Consistent indent
let pp_open_hovbox p indent = open_box p Packing indent
let pp_close_box p () = close_box p
let pp_print_break p spaces offset = break p (Break (spaces, offset)) spaces
let pp_print_space p () = pp_print_break p 1 0
let pp_print_cut p () = pp_print_break p 0 0

let pp_print_custom_break p ~fits:((before, spaces, after) as fits) ~breaks =
  break p (Custom_break (fits, breaks)) (String.length before + spaces + String.length after)

let pp_force_newline p () = command p Newline
let pp_print_if_newline p () = command p If_newline
let pp_print_flush p () = drain p ~newline:false; p.device.out_flush ()
let pp_print_newline p () = drain p ~newline:true; p.device.out_flush ()

let pp_open_tbox p () = p.depth <- p.depth + 1; command p Begin_tabs
let pp_close_tbox p () = if p.depth > 1 && is_shown p then (command p End_tabs; p.depth <- p.depth - 1)
let pp_set_tab p () = command p Set_tab
let pp_print_tbreak p spaces offset = break p (Tab_break (spaces, offset)) spaces
let pp_print_tab p () = pp_print_tbreak p 0 0

(* Values *)

let pp_print_as p size s = text p size (Text s)
let pp_print_string p s = pp_print_as p (String.length s) s
let pp_print_substring_as ~pos ~len p size s = text p size (Slice (s, pos, len))
let pp_print_substring ~pos ~len p s = pp_print_substring_as ~pos ~len p len s
let pp_print_bytes p b = pp_print_string p (Bytes.to_string b)
let pp_print_int p n = pp_print_string p (string_of_int n)
let pp_print_float p x = pp_print_string p (string_of_float x)
let pp_print_char p c = pp_print_string p (String.make 1 c)
let pp_print_bool p b = pp_print_string p (string_of_bool b)
let pp_print_nothing _ () = ()

let pp_print_iter ?(pp_sep = pp_print_cut) iter print p items =
  let started = ref false in
  iter (fun item -> if !started then pp_sep p () else started := true; print p item) items

let pp_print_list ?pp_sep print p items = pp_print_iter ?pp_sep List.iter print p items
let pp_print_array ?pp_sep print p items = pp_print_iter ?pp_sep Array.iter print p items
let pp_print_seq ?pp_sep print p items = pp_print_iter ?pp_sep Seq.iter print p items
let pp_print_option ?(none = pp_print_nothing) print p = function None -> none p () | Some x -> print p x
let pp_print_result ~ok ~error p = function Ok x -> ok p x | Error e -> error p e
let pp_print_either ~left ~right p = function Either.Left x -> left p x | Either.Right x -> right p x

let pp_print_text p s =
  let word start stop = pp_print_substring ~pos:start ~len:(stop - start) p s in
  let rec from start i =
    if i = String.length s then (if start < i then word start i)
    else
      match s.[i] with
      | ' ' -> word start i; pp_print_space p (); from (i + 1) (i + 1)
      | '\n' -> word start i; pp_force_newline p (); from (i + 1) (i + 1)
      | _ -> from start (i + 1)
  in
  from 0 0

(* Geometry and limits *)

let pp_infinity = Pretty_.infinity
let pp_get_margin (p : formatter) () = p.margin
let pp_get_max_indent (p : formatter) () = p.max_indent
let pp_get_geometry (p : formatter) () = { max_indent = p.max_indent; margin = p.margin }

let pp_set_max_indent (p : formatter) indent =
  if 1 < indent && indent < p.margin then begin
    p.min_room <- p.margin - indent;
    p.max_indent <- indent;
    reset p
  end

let pp_set_margin (p : formatter) margin =
  if margin >= 1 then begin
    p.margin <- Int.min margin (pp_infinity - 1);
    pp_set_max_indent p (if p.max_indent <= p.margin then p.max_indent else Int.max (p.margin - p.min_room) (p.margin / 2))
  end

let geometry_fault { max_indent; margin } =
  if max_indent < 2 then Some "max_indent < 2"
  else if margin <= max_indent then Some "margin <= max_indent"
  else if margin >= pp_infinity then Some "margin >= pp_infinity"
  else None

let check_geometry geometry = Option.is_none (geometry_fault geometry)
let impose p { max_indent; margin } = pp_set_margin p margin; pp_set_max_indent p max_indent
let pp_update_geometry p update = impose p (update (pp_get_geometry p ()))
let pp_safe_set_geometry p ~max_indent ~margin = if check_geometry { max_indent; margin } then impose p { max_indent; margin }

let pp_set_geometry p ~max_indent ~margin =
  match geometry_fault { max_indent; margin } with
  | None -> impose p { max_indent; margin }
  | Some fault -> invalid_arg ("Format.pp_set_geometry: " ^ fault)

let pp_set_max_boxes p count = if count > 1 then p.max_boxes <- count
let pp_get_max_boxes p () = p.max_boxes
let pp_over_max_boxes p () = p.depth = p.max_boxes
let pp_set_ellipsis_text p s = p.ellipsis <- s
let pp_get_ellipsis_text p () = p.ellipsis

(* Tags *)

let pp_open_stag = open_tag
let pp_close_stag p () = close_tag p
let pp_set_print_tags p on = p.print_tags <- on
let pp_set_mark_tags p on = p.mark_tags <- on
let pp_set_tags p on = p.print_tags <- on; p.mark_tags <- on
let pp_get_print_tags p () = p.print_tags
let pp_get_mark_tags p () = p.mark_tags
let pp_set_formatter_stag_functions p tagging = p.tagging <- tagging
let pp_get_formatter_stag_functions p () = p.tagging

(* Devices *)

let pp_set_formatter_out_functions p device = p.device <- device
let pp_get_formatter_out_functions p () = p.device
let pp_set_formatter_output_functions p out_string out_flush = p.device <- { p.device with out_string; out_flush }
let pp_get_formatter_output_functions p () = (p.device.out_string, p.device.out_flush)
let formatter_of_out_functions = create

let blanks = "                                                                                "

let rec output_blanks p count =
  if count > 0 then begin
    p.device.out_string blanks 0 (Int.min count (String.length blanks));
    output_blanks p (count - String.length blanks)
  end

(* White space goes to whichever out_string the formatter has at the time. *)
let write_to p out_string out_flush =
  let out_spaces count = output_blanks p count in
  p.device <- { out_string; out_flush; out_newline = (fun () -> output p "\n"); out_spaces; out_indent = out_spaces }

let no_device =
  { out_string = (fun _ _ _ -> ()); out_flush = ignore; out_newline = ignore; out_spaces = ignore; out_indent = ignore }

let make_formatter out_string out_flush =
  let p = create no_device in
  write_to p out_string out_flush;
  p

let pp_set_formatter_out_channel p oc = write_to p (fun s pos len -> output_substring oc s pos len) (fun () -> flush oc)

let formatter_of_out_channel oc =
  let p = create no_device in
  pp_set_formatter_out_channel p oc;
  p

let formatter_of_buffer buffer = make_formatter (fun s pos len -> Buffer.add_substring buffer s pos len) ignore

let std_formatter = formatter_of_out_channel stdout
let err_formatter = formatter_of_out_channel stderr
let stdbuf = Buffer.create 512
let str_formatter = formatter_of_buffer stdbuf
let get_std_formatter () = std_formatter
let get_err_formatter () = err_formatter
let get_stdbuf () = stdbuf
let get_str_formatter () = str_formatter
let () = at_exit (fun () -> pp_print_flush std_formatter (); pp_print_flush err_formatter ())

let take_contents p buffer =
  drain p ~newline:false;
  let contents = Buffer.contents buffer in
  Buffer.reset buffer;
  contents

let flush_str_formatter () = take_contents str_formatter stdbuf

type symbolic_output_item =
  | Output_flush
  | Output_newline
  | Output_string of string
  | Output_spaces of int
  | Output_indent of int

type symbolic_output_buffer = symbolic_output_item list ref

let make_symbolic_output_buffer () = ref []
let clear_symbolic_output_buffer items = items := []
let get_symbolic_output_buffer items = List.rev !items
let add_symbolic_output_item items item = items := item :: !items

let flush_symbolic_output_buffer items =
  let contents = List.rev !items in
  items := [];
  contents

let formatter_of_symbolic_output_buffer items =
  let add = add_symbolic_output_item items in
  create
    { out_string = (fun s pos len -> add (Output_string (String.sub s pos len)));
      out_flush = (fun () -> add Output_flush);
      out_newline = (fun () -> add Output_newline);
      out_spaces = (fun count -> add (Output_spaces count));
      out_indent = (fun count -> add (Output_indent count)) }

(* Format strings *)

(* Opens the box that a text such as "hov 2" describes. *)
let open_described p spec =
  let invalid () = failwith ("invalid box description " ^ Print_.quote spec) in
  let rec past wanted i = if i < String.length spec && wanted spec.[i] then past wanted (i + 1) else i in
  let past_blanks i = past (fun c -> c = ' ' || c = '\t') i in
  let word = past_blanks 0 in
  let word_end = past (fun c -> 'a' <= c && c <= 'z') word in
  let number = past_blanks word_end in
  let number_end = past (fun c -> c = '-' || ('0' <= c && c <= '9')) number in
  if past_blanks number_end < String.length spec then invalid ();
  let indent =
    if number = number_end then 0
    else match int_of_string_opt (String.sub spec number (number_end - number)) with Some n -> n | None -> invalid ()
  in
  let box =
    match String.sub spec word (word_end - word) with
    | "" | "b" -> Structural
    | "h" -> Horizontal
    | "v" -> Vertical
    | "hv" -> Consistent
    | "hov" -> Packing
    | _ -> invalid ()
  in
  open_box p box indent

let put p s =
  match p.next_size with
  | None -> pp_print_string p s
  | Some size -> p.next_size <- None; pp_print_as p size s

let take_spec p =
  let spec = match p.spec with Some buffer -> Buffer.contents buffer | None -> "" in
  p.spec <- None;
  spec

let obey p (s, (directive : Format_.directive)) =
  p.next_size <- None;
  match directive with
  | Open_box "" -> pp_open_box p 0
  | Open_box spec -> open_described p spec
  | Open_tag name -> open_tag p (String_tag name)
  | Start_spec -> p.spec <- Some (Buffer.create 16)
  | End_box_spec -> open_described p (take_spec p)
  | End_tag_spec -> open_tag p (String_tag (take_spec p))
  | Close_box -> pp_close_box p ()
  | Close_tag -> close_tag p
  | Break (spaces, offset) -> pp_print_break p spaces offset
  | Size size -> p.next_size <- Some size
  | Idle_size -> ()
  | Newline -> pp_force_newline p ()
  | Flush | Flush_boxes -> pp_print_flush p ()
  | Flush_newline -> pp_print_newline p ()
  | Escaped -> pp_print_char p s.[1]
  | Unknown -> pp_print_char p '@'; pp_print_char p s.[1]

let sink p = Format_.Write ((fun s -> put p s), fun indication -> obey p indication)

let fprintf p (format : _ format6) = format.print (fun output -> output (sink p, p, ignore))
let kfprintf k p (format : _ format6) = format.print (fun output -> output (sink p, p, ignore); k p)
let kdprintf k (format : _ format6) = format.print (fun output -> k (fun p -> output (sink p, p, ignore)))
let printf format = fprintf std_formatter format
let eprintf format = fprintf err_formatter format
let dprintf format = kdprintf Fun.id format
let ikfprintf = Printf.ikfprintf
let ifprintf = Printf.ifprintf

let to_string print =
  let buffer = Buffer.create 64 in
  let p = formatter_of_buffer buffer in
  print p;
  take_contents p buffer

let kasprintf k format = kdprintf (fun print -> k (to_string print)) format
let asprintf format = kasprintf Fun.id format

let ksprintf k (format : _ format6) =
  format.print (fun output -> k (to_string (fun p -> output (sink p, (), fun s -> put p s))))

let sprintf format = ksprintf Fun.id format

(* The standard formatter *)

let open_box x = pp_open_box std_formatter x
let close_box x = pp_close_box std_formatter x
let open_hbox x = pp_open_hbox std_formatter x
let open_vbox x = pp_open_vbox std_formatter x
let open_hvbox x = pp_open_hvbox std_formatter x
let open_hovbox x = pp_open_hovbox std_formatter x
let print_string x = pp_print_string std_formatter x
let print_bytes x = pp_print_bytes std_formatter x
let print_as size s = pp_print_as std_formatter size s
let print_int x = pp_print_int std_formatter x
let print_float x = pp_print_float std_formatter x
let print_char x = pp_print_char std_formatter x
let print_bool x = pp_print_bool std_formatter x
let print_space x = pp_print_space std_formatter x
let print_cut x = pp_print_cut std_formatter x
let print_break spaces offset = pp_print_break std_formatter spaces offset
let force_newline x = pp_force_newline std_formatter x
let print_if_newline x = pp_print_if_newline std_formatter x
let print_flush x = pp_print_flush std_formatter x
let print_newline x = pp_print_newline std_formatter x
let set_margin x = pp_set_margin std_formatter x
let get_margin x = pp_get_margin std_formatter x
let set_max_indent x = pp_set_max_indent std_formatter x
let get_max_indent x = pp_get_max_indent std_formatter x
let update_geometry x = pp_update_geometry std_formatter x
let get_geometry x = pp_get_geometry std_formatter x
let set_max_boxes x = pp_set_max_boxes std_formatter x
let get_max_boxes x = pp_get_max_boxes std_formatter x
let over_max_boxes x = pp_over_max_boxes std_formatter x
let open_tbox x = pp_open_tbox std_formatter x
let close_tbox x = pp_close_tbox std_formatter x
let set_tab x = pp_set_tab std_formatter x
let print_tab x = pp_print_tab std_formatter x
let print_tbreak spaces offset = pp_print_tbreak std_formatter spaces offset
let set_ellipsis_text x = pp_set_ellipsis_text std_formatter x
let get_ellipsis_text x = pp_get_ellipsis_text std_formatter x
let open_stag x = pp_open_stag std_formatter x
let close_stag x = pp_close_stag std_formatter x
let set_tags x = pp_set_tags std_formatter x
let set_print_tags x = pp_set_print_tags std_formatter x
let set_mark_tags x = pp_set_mark_tags std_formatter x
let get_print_tags x = pp_get_print_tags std_formatter x
let get_mark_tags x = pp_get_mark_tags std_formatter x
let set_formatter_out_channel x = pp_set_formatter_out_channel std_formatter x
let set_formatter_output_functions out flush = pp_set_formatter_output_functions std_formatter out flush
let get_formatter_output_functions x = pp_get_formatter_output_functions std_formatter x
let set_formatter_out_functions x = pp_set_formatter_out_functions std_formatter x
let get_formatter_out_functions x = pp_get_formatter_out_functions std_formatter x
let set_formatter_stag_functions x = pp_set_formatter_stag_functions std_formatter x
let get_formatter_stag_functions x = pp_get_formatter_stag_functions std_formatter x
let print_substring ~pos ~len s = pp_print_substring ~pos ~len std_formatter s
let print_substring_as ~pos ~len size s = pp_print_substring_as ~pos ~len std_formatter size s
let set_geometry ~max_indent ~margin = pp_set_geometry std_formatter ~max_indent ~margin
let safe_set_geometry ~max_indent ~margin = pp_safe_set_geometry std_formatter ~max_indent ~margin
