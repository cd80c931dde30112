(* The layout engine of Format: Oppen's algorithm. Tokens wait in a queue until the size of the first is
   known, or until more is waiting than the line has room for. *)
open Stdlib

type stag = ..
type stag += String_tag of string

type device = {
  out_string : string -> int -> int -> unit;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}

type tagging = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}

type box = Horizontal | Vertical | Consistent | Packing | Structural | Fitting

(* What a break prints: a text, so many spaces or a new line with that much more indentation, and a text. *)
type gap = string * int * string

type token =
  | Text of string
  | Slice of string * int * int
  | Break of int * int
  | Custom_break of gap * gap
  | Begin of box * int
  | End
  | Newline
  | If_newline
  | Begin_tabs
  | End_tabs
  | Set_tab
  | Tab_break of int * int
  | Begin_mark of stag
  | End_mark

(* The size of a box or a break reaches to its end or to the next break; it is negative until that is known.
   The length is the token's own. *)
type queue = Empty | Cell of { token : token; length : int; mutable size : int; mutable next : queue }

(* Cells whose sizes are unknown, each with the total length up to its end. *)
type unsized = All_sized | Unsized of queue * int * unsized

(* The boxes being printed, each with the room that its lines have. *)
type boxes = Outside | Inside of box * int * boxes

type t = {
  mutable device : device;
  mutable tagging : tagging;
  mutable margin : int;
  mutable max_indent : int;
  mutable min_room : int; (* margin - max_indent, as last set *)
  mutable max_boxes : int;
  mutable ellipsis : string;
  mutable print_tags : bool;
  mutable mark_tags : bool;
  (* The side of the queue where tokens enter. *)
  mutable last : queue;
  mutable entered : int;
  mutable unsized : unsized;
  mutable depth : int;
  mutable open_tags : stag list;
  mutable spec : Buffer.t option; (* gathers text in place of the queue, within @[<...> *)
  mutable next_size : int option; (* from @<n> *)
  (* The side where they leave. *)
  mutable first : queue;
  mutable printed : int;
  mutable room : int;
  mutable indent : int;
  mutable at_line_start : bool;
  mutable boxes : boxes;
  mutable tabs : int list ref list;
  mutable marks : stag list;
}

let infinity = 1_000_000_010

(* Printing tokens *)

let output p s = p.device.out_string s 0 (String.length s)

let print_slice p size s start length =
  p.room <- p.room - size;
  p.device.out_string s start length;
  p.at_line_start <- false

let print_text p s = if String.length s > 0 then print_slice p (String.length s) s 0 (String.length s)

let new_line p width (before, offset, after) =
  print_text p before;
  p.device.out_newline ();
  p.at_line_start <- true;
  p.indent <- Int.min p.max_indent (p.margin - width + offset);
  p.room <- p.margin - p.indent;
  p.device.out_indent p.indent;
  print_text p after

let same_line p (before, spaces, after) =
  print_text p before;
  p.room <- p.room - spaces;
  p.device.out_spaces spaces;
  print_text p after

let print_break p size fits ((before, offset, _) as breaks) =
  match p.boxes with
  | Outside -> ()
  | Inside (box, width, _) ->
    let overflows = size + String.length before > p.room in
    let splits =
      match box with
      | Horizontal | Fitting -> false
      | Vertical | Consistent -> true
      | Packing -> overflows
      | Structural -> (not p.at_line_start) && (overflows || p.indent > p.margin - width + offset)
    in
    if splits then new_line p width breaks else same_line p fits

let print_begin p size box offset =
  if p.margin - p.room > p.max_indent then begin
    match p.boxes with
    | Outside -> p.device.out_newline ()
    | Inside ((Horizontal | Fitting), _, _) -> ()
    | Inside (_, width, _) -> if width > p.room then new_line p width ("", 0, "")
  end;
  p.boxes <- Inside ((if size > p.room || box = Vertical then box else Fitting), p.room - offset, p.boxes)

let print_tab_break p stops spaces offset =
  let column = p.margin - p.room in
  let stop = match List.find_opt (fun stop -> stop >= column) stops, stops with
    | Some stop, _ | None, stop :: _ -> stop
    | None, [] -> column
  in
  if stop >= column then same_line p ("", stop - column + spaces, "") else new_line p p.margin ("", stop + offset, "")

let drop_first p next =
  p.first <- next;
  match next with Empty -> p.last <- Empty | Cell _ -> ()

let print_token p size = function
  | Text s -> print_slice p size s 0 (String.length s)
  | Slice (s, start, length) -> print_slice p size s start length
  | Break (spaces, offset) -> print_break p size ("", spaces, "") ("", offset, "")
  | Custom_break (fits, breaks) -> print_break p size fits breaks
  | Begin (box, offset) -> print_begin p size box offset
  | End -> (match p.boxes with Inside (_, _, outer) -> p.boxes <- outer | Outside -> ())
  | Newline -> (match p.boxes with Inside (_, width, _) -> new_line p width ("", 0, "") | Outside -> p.device.out_newline ())
  | If_newline ->
    (match p.first with
     | Cell skipped when p.indent <> p.margin - p.room ->
       drop_first p skipped.next;
       p.printed <- p.printed - skipped.length;
       p.room <- p.room + skipped.size
     | _ -> ())
  | Begin_tabs -> p.tabs <- ref [] :: p.tabs
  | End_tabs -> (match p.tabs with _ :: outer -> p.tabs <- outer | [] -> ())
  | Set_tab -> (match p.tabs with stops :: _ -> stops := List.merge Int.compare !stops [ p.margin - p.room ] | [] -> ())
  | Tab_break (spaces, offset) -> (match p.tabs with stops :: _ -> print_tab_break p !stops spaces offset | [] -> ())
  | Begin_mark tag -> output p (p.tagging.mark_open_stag tag); p.marks <- tag :: p.marks
  | End_mark -> (match p.marks with tag :: outer -> p.marks <- outer; output p (p.tagging.mark_close_stag tag) | [] -> ())

let rec advance p =
  match p.first with
  | Cell cell when cell.size >= 0 || p.entered - p.printed >= p.room ->
    drop_first p cell.next;
    print_token p (if cell.size >= 0 then cell.size else infinity) cell.token;
    p.printed <- p.printed + cell.length;
    advance p
  | _ -> ()

(* Queueing tokens *)

let enqueue p token ~size length =
  let cell = Cell { token; length; size; next = Empty } in
  (match p.last with Cell last -> last.next <- cell | Empty -> p.first <- cell);
  p.last <- cell;
  p.entered <- p.entered + length

let add_text p size token =
  match p.spec, token with
  | Some spec, Text s -> Buffer.add_string spec s
  | Some spec, Slice (s, start, length) -> Buffer.add_substring spec s start length
  | _ -> enqueue p token ~size size; advance p

let is_shown p = p.depth < p.max_boxes
let text p size token = if is_shown p then add_text p size token
let command p token = if is_shown p then (enqueue p token ~size:0 0; advance p)

(* The latest box, or else the latest break, ends here. *)
let settle p ~box =
  match p.unsized with
  | Unsized (_, total, _) when total < p.printed -> p.unsized <- All_sized
  | Unsized (Cell cell, _, earlier) when box = (match cell.token with Begin _ -> true | _ -> false) ->
    cell.size <- cell.size + p.entered;
    p.unsized <- earlier
  | _ -> ()

let remember_last p = p.unsized <- Unsized (p.last, p.entered, p.unsized)

let break p token length =
  if is_shown p then begin
    enqueue p token ~size:(-p.entered) length;
    settle p ~box:false;
    remember_last p
  end

let begin_box p box offset = enqueue p (Begin (box, offset)) ~size:(-p.entered) 0; remember_last p

let open_box p box offset =
  p.depth <- p.depth + 1;
  if is_shown p then begin_box p box offset
  else if p.depth = p.max_boxes then add_text p (String.length p.ellipsis) (Text p.ellipsis)

let close_box p =
  if p.depth > 1 then begin
    if is_shown p then (enqueue p End ~size:0 0; settle p ~box:false; settle p ~box:true);
    p.depth <- p.depth - 1
  end

let open_tag p tag =
  if p.print_tags then (p.open_tags <- tag :: p.open_tags; p.tagging.print_open_stag tag);
  if p.mark_tags then enqueue p (Begin_mark tag) ~size:0 0

let close_tag p =
  if p.mark_tags then enqueue p End_mark ~size:0 0;
  match p.open_tags with
  | tag :: outer when p.print_tags -> p.open_tags <- outer; p.tagging.print_close_stag tag
  | _ -> ()

(* Forgets whatever is waiting, and opens the outermost box. Totals start at 1, so that unknown sizes are negative. *)
let reset p =
  drop_first p Empty;
  p.entered <- 1;
  p.printed <- 1;
  p.unsized <- All_sized;
  p.boxes <- Outside;
  p.tabs <- [];
  p.open_tags <- [];
  p.marks <- [];
  p.spec <- None;
  p.indent <- 0;
  p.room <- p.margin;
  p.depth <- 1;
  begin_box p Packing 0

let drain p ~newline =
  List.iter (fun _ -> close_tag p) p.open_tags;
  while p.depth > 1 do close_box p done;
  p.entered <- infinity + p.printed;
  advance p;
  if newline then p.device.out_newline ();
  reset p

let default_tagging =
  let mark opener = function String_tag name -> opener ^ name ^ ">" | _ -> "" in
  { mark_open_stag = mark "<"; mark_close_stag = mark "</"; print_open_stag = ignore; print_close_stag = ignore }

let create device =
  let p =
    { device; tagging = default_tagging; margin = 78; max_indent = 68; min_room = 10; max_boxes = max_int; ellipsis = ".";
      print_tags = false; mark_tags = false; last = Empty; entered = 1; unsized = All_sized; depth = 1; open_tags = [];
      spec = None; next_size = None; first = Empty; printed = 1; room = 78; indent = 0; at_line_start = true;
      boxes = Outside; tabs = []; marks = [] }
  in
  reset p;
  p
