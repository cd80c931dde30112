(* Formats whose text is known only at run time: those of %( and of Scanf.format_from_string.
   The functions of a literal of the same type move the values, while an interpreter here follows the text. *)
open Stdlib
open Format_
open Format_text_

(* Printing *)

let print_value sink v width precision value =
  let style = v.flags lor Char.code v.letter in
  match v.letter, value with
  | '[', _ -> Print_.reject sink "%["
  | '{', _ -> Print_.text sink (digest v.inner)
  | _, Int n -> Print_.int sink style width precision n
  | _, Int32 n -> Print_.int32 sink style width precision n
  | _, Int64 n -> Print_.int64 sink style width precision n
  | _, Nativeint n -> Print_.nativeint sink style width precision n
  | ('F' | 'h' | 'H'), Float x -> Print_.float_literal sink style width precision x
  | _, Float x -> Print_.float sink style width precision x
  | 'S', String s -> Print_.quoted sink style width s
  | _, String s -> Print_.padded sink style width s
  | 'C', Char c -> Print_.quoted_char sink c
  | _, Char c -> Print_.char sink c
  | _, Bool b -> Print_.bool sink style width b
  | _, (Format _ | User | Done) -> ()

(* Prints the items up to the next that wants a value, and with it; gives those that are left. *)
let rec print_through sink value items =
  let amount = function Fixed n -> n | Absent | Star -> 0 in
  match items, value with
  | [], _ -> []
  | Text s :: rest, _ -> Print_.text sink s; print_through sink value rest
  | Indication (s, directive) :: rest, _ -> Print_.indicate sink s directive; print_through sink value rest
  | Conversion { ignored = true; _ } :: rest, _ -> Print_.reject sink "%_"; rest
  | Conversion ({ width = Star; _ } as v) :: rest, Int n -> Conversion { v with width = Fixed n } :: rest
  | Conversion ({ precision = Star; _ } as v) :: rest, Int n -> Conversion { v with precision = Fixed n } :: rest
  | Conversion { letter = '('; _ } :: rest, Format text -> parse text @ rest
  | Conversion v :: rest, _ -> print_value sink v (amount v.width) (amount v.precision) value; rest

(* Under another interpreter, which knows the whole text, values just go through. *)
let start_printing sink items =
  match sink with
  | Recast _ -> sink
  | Write _ ->
    let left = ref items in
    Recast (fun value -> left := print_through sink value !left)

let finish_printing outer inner = match outer, inner with Write _, Recast pass -> pass Done | _ -> ()

let substitute sink text =
  match sink with Recast pass -> pass (Format text); sink | Write _ -> start_printing sink (parse text)

(* Scanning *)

(* Parses text, which must have the digest of another format. *)
let parse_like text ~expected ~shown =
  let items = try parse text with Failure message -> Scan_.fail message in
  if digest items <> expected then
    Scan_.fail ("bad input: format type mismatch between " ^ Print_.quote text ^ " and " ^ Print_.quote shown);
  items

let format_token source width expected =
  let text = Scan_.quoted source width in
  (text, parse_like text ~expected ~shown:expected)

let limit = function Fixed n -> n | Absent | Star -> max_int

let scan_value source v stop =
  let width = limit v.width in
  if v.width = Star || v.precision = Star then Scan_.bad_conversion "%*";
  if Print_.(has left) v.flags && v.width <> Absent then Scan_.bad_conversion "%-";
  match v.letter, v.modifier with
  | _, 'l' -> Int32 (Scan_.int32 source v.letter width)
  | _, 'L' -> Int64 (Scan_.int64 source v.letter width)
  | _, 'n' -> Nativeint (Scan_.nativeint source v.letter width)
  | ('d' | 'i' | 'u' | 'x' | 'X' | 'o'), _ -> Int (Scan_.int source v.letter width)
  | ('l' | 'n' | 'L' | 'N'), _ -> Int (Scan_.counter source v.letter)
  | 's', _ -> String (Scan_.string source width stop)
  | '[', _ -> String (Scan_.members source width stop v.set)
  | 'S', _ -> String (Scan_.quoted source width)
  | 'c', _ -> Char (if width = 0 then Scan_.next_char source else Scan_.char source)
  | 'C', _ -> Char (Scan_.quoted_char source)
  | ('b' | 'B'), _ -> Bool (Scan_.bool source)
  | '{', _ -> Format (fst (format_token source width (digest v.inner)))
  | 'r', _ -> User
  | ('a' | 't'), _ -> Scan_.bad_conversion ("%" ^ String.make 1 v.letter)
  | _ -> Float (Scan_.float source v.letter width (limit v.precision))

(* Scans the items up to the next that gives a value, and with it. *)
let rec scan_through source items =
  let found v value rest = if v.ignored && v.letter <> 'r' then scan_through source rest else (value, rest) in
  match items with
  | [] -> (Done, [])
  | Indication (_, Flush) :: rest -> Scan_.finish source; scan_through source rest
  | (Text s | Indication (s, _)) :: rest -> Scan_.text source s; scan_through source rest
  | Conversion ({ letter = '('; _ } as v) :: rest ->
    let text, inner = format_token source (limit v.width) (digest v.inner) in
    found v (Format text) (inner @ rest)
  | Conversion ({ letter = 's' | '['; _ } as v) :: Indication (s, _) :: rest when String.length s > 1 ->
    found v (scan_value source v (Char.code s.[1])) (Text (String.sub s 2 (String.length s - 2)) :: rest)
  | Conversion v :: rest -> found v (scan_value source v (-1)) rest

let start_scanning source items =
  match source with
  | Replay _ -> source
  | Direct _ ->
    let left = ref items in
    Replay (fun () -> let value, rest = scan_through source !left in left := rest; value)

let finish_scanning outer inner = match outer, inner with Direct _, Replay next -> ignore (next ()) | _ -> ()
let replay source (format : _ format6) = start_scanning source (parse format.seen_as_)

let skip_format source width expected =
  match source with Replay _ -> source | Direct _ -> start_scanning source (snd (format_token source width expected))

(* The format that text spells, which must have the type of like. *)
let recast text (like : _ format6) =
  let items = parse_like text ~expected:(digest (parse like.seen_as_)) ~shown:like.seen_as_ in
  let print output (sink, target, result) =
    let inner = start_printing sink items in
    output (inner, target, result);
    finish_printing sink inner
  in
  let scan read (source, target) =
    let inner = start_scanning source items in
    let give = read (inner, target) in
    finish_scanning source inner;
    give
  in
  { seen_as_ = text;
    print = (fun k -> like.print (fun output -> k (print output)));
    scan = match like.scan with No_scanner -> No_scanner | Scanner s -> Scanner (fun k -> s (fun read -> k (scan read))) }

let read_format source width like =
  match source with
  | Direct _ -> recast (Scan_.quoted source width) like
  | Replay next -> (match next () with Format text -> recast text like | _ -> Scan_.wrong_type ())
