(* Parses a format at run time, as elaborate/ocaml/format does a literal. A bad one raises Failure. *)
open Stdlib
open Format_

type size = Absent | Star | Fixed of int

type item =
  | Text of string
  | Indication of string * directive
  | Conversion of conversion

and conversion = {
  letter : char;
  modifier : char; (* l, n, L, or a space *)
  flags : int;
  width : size;
  precision : size;
  ignored : bool;
  set : string; (* of %[ *)
  inner : item list; (* of %( and %{ *)
}

type cursor = { format : string; mutable at : int; stop : int }

let fail c message = failwith ("invalid format " ^ Print_.quote c.format ^ ": " ^ message)
let fail_at c position message = fail c ("at character number " ^ string_of_int position ^ ", " ^ message)

let looking_at c s =
  let rec from i = i = String.length s || (c.at + i < c.stop && c.format.[c.at + i] = s.[i] && from (i + 1)) in
  from 0

let accept c s = looking_at c s && (c.at <- c.at + String.length s; true)
let is_next c among = c.at < c.stop && String.exists (( = ) c.format.[c.at]) among
let since c start = String.sub c.format start (c.at - start)

let take c =
  if c.at = c.stop then fail_at c c.at "unexpected end of format";
  c.at <- c.at + 1;
  c.format.[c.at - 1]

let number c =
  let start = c.at in
  while c.at < c.stop && Numeral_.digit_value c.format.[c.at] < 10 do c.at <- c.at + 1 done;
  if c.at = start then Absent
  else
    match int_of_string_opt (since c start) with
    | Some n when n <= Sys.max_string_length -> Fixed n
    | _ -> fail_at c start "this number is too large"

let size c = if accept c "*" then Star else number c

let character_set c =
  let set = Bytes.make 32 '\000' in
  let member () =
    match take c with
    | '%' when not (accept c "%") ->
      if accept c "@" then '@'
      else fail c ("'%' alone is not accepted in character sets, use %% instead at position " ^ string_of_int c.at ^ ".")
    | member -> member
  in
  let rec ranges () =
    let low = member () in
    let high = if not (looking_at c "-]") && accept c "-" then member () else low in
    for code = Char.code low to Char.code high do
      Bytes.set_uint8 set (code / 8) (Bytes.get_uint8 set (code / 8) lor (1 lsl (code mod 8)))
    done;
    if not (accept c "]") then ranges ()
  in
  let flip = if accept c "^" then 255 else 0 in
  ranges ();
  String.init 32 (fun i -> Char.chr (Bytes.get_uint8 set i lxor flip))

(* Reads the opener, from one up to most integers, and >; or nothing. *)
let bracketed c opener most =
  let start = c.at in
  let rec more numbers =
    while accept c " " do () done;
    if numbers <> [] && accept c ">" then List.rev numbers
    else
      let sign = if accept c "-" then -1 else 1 in
      match number c with
      | Fixed n when List.length numbers < most -> more ((sign * n) :: numbers)
      | _ -> c.at <- start; []
  in
  if accept c opener then more [] else []

let rec digest items =
  let star = function Star -> "%i" | _ -> "" in
  let part = function
    | Conversion ({ ignored = false; _ } as v) -> star v.width ^ star v.precision ^ value_digest v
    | Conversion { letter = 'r'; _ } -> "%_r"
    | Conversion { letter = '('; inner; _ } -> digest inner
    | _ -> ""
  in
  String.concat "" (List.map part items)

(* It is empty for an unknown letter. *)
and value_digest v =
  match v.letter with
  | 'd' | 'i' | 'u' | 'x' | 'X' | 'o' | 'l' | 'n' | 'L' | 'N' ->
    if v.modifier = ' ' then "%i" else "%" ^ String.make 1 v.modifier ^ "i"
  | 'f' | 'e' | 'E' | 'g' | 'G' | 'F' | 'h' | 'H' -> "%f"
  | 's' | 'S' | '[' -> "%s"
  | 'c' | 'C' -> "%c"
  | 'b' | 'B' -> "%B"
  | 'a' | 't' | 'r' -> "%" ^ String.make 1 v.letter
  | '(' -> "%(" ^ digest v.inner ^ "%)"
  | '{' -> "%{" ^ digest v.inner ^ "%}"
  | _ -> ""

(* The functions below add to a reversed list. *)

let rec items c closer found =
  if closer <> "" && accept c closer then found
  else if c.at = c.stop then
    if closer = "" then found
    else fail c ("unclosed sub-format, expected \"" ^ closer ^ "\" at character number " ^ string_of_int c.at)
  else if accept c "%" then items c closer (percent c found)
  else if accept c "@" then items c closer (indication c found)
  else begin
    let start = c.at in
    while c.at < c.stop && not (is_next c "%@") do c.at <- c.at + 1 done;
    items c closer (Text (since c start) :: found)
  end

and percent c found =
  let start = c.at - 1 in
  let ignored = accept c "_" and flags = ref 0 in
  let set flag = flags := !flags lor flag in
  while is_next c "-0+ #" do set (Print_.left lsl String.index "-0+ #" (take c)) done;
  let width = match size c with Absent when !flags land Print_.(left + zero) = Print_.zero -> Fixed 0 | width -> width in
  let precision =
    if not (accept c ".") then Absent
    else begin
      if accept c "-" && width = Absent then set Print_.left else ignore (accept c "+");
      set Print_.precise;
      match size c with Absent -> Fixed 0 | precision -> precision
    end
  in
  let first = take c in
  let modifier, letter = if String.contains "lnL" first && is_next c "diuxXo" then (first, take c) else (' ', first) in
  let incompatible a b =
    fail_at c start (Print_.(quote_char a ^ " is incompatible with " ^ quote_char b ^ " in sub-format " ^ quote (since c start)))
  in
  if ignored && String.contains "at!%@," letter then incompatible '_' letter;
  let v = { letter; modifier; flags = !flags; width; precision; ignored; set = ""; inner = [] } in
  let v =
    if String.contains "diuxXofeEgGFhH" letter then v
    else if String.contains "sSbB" letter then
      { v with width = (if width = Absent then precision else width); precision = Absent; flags = v.flags land Print_.left }
    else if String.contains "c[({" letter then if width = Star then incompatible '*' letter else { v with precision = Absent }
    else { v with width = Absent; precision = Absent; flags = 0 }
  in
  if ignored && (v.width = Star || v.precision = Star) then incompatible '*' '_';
  match letter with
  | ',' -> found
  | '%' | '@' -> Text (String.make 1 letter) :: found
  | '!' -> Indication ("", Flush) :: found
  | '[' -> Conversion { v with set = character_set c } :: found
  | '(' -> Conversion { v with inner = List.rev (items c "%)" []) } :: found
  | '{' -> Conversion { v with inner = List.rev (items c "%}" []) } :: found
  | _ when value_digest v = "" -> fail_at c (c.at - 1) ("invalid conversion \"%" ^ String.make 1 letter ^ "\"")
  | _ -> Conversion v :: found

and indication c found =
  let start = c.at - 1 in
  let just directive = Indication (since c start, directive) :: found in
  let opening bare gathered =
    match String.index_from_opt c.format c.at '>' with
    | Some stop when stop < c.stop && accept c "<" ->
      let found = items { c with stop } "" (just Start_spec) in
      c.at <- stop + 1;
      Indication (">", gathered) :: found
    | _ -> just bare
  in
  if accept c "%%" then Indication ("@%", Escaped) :: found
  else if c.at = c.stop || looking_at c "%" then Text "@" :: found
  else
    match take c with
    | '[' -> opening (Open_box "") End_box_spec
    | '{' -> opening (Open_tag "") End_tag_spec
    | ']' -> just Close_box
    | '}' -> just Close_tag
    | ',' -> just (Break (0, 0))
    | ' ' -> just (Break (1, 0))
    | ';' -> just (match bracketed c "<" 2 with [] -> Break (1, 0) | [ n ] -> Break (n, 0) | n :: offset :: _ -> Break (n, offset))
    | '<' -> just (match bracketed c "" 1 with [ n ] -> Size n | _ -> Unknown)
    | '?' -> just Flush_boxes
    | '\n' -> just Newline
    | '.' -> just Flush_newline
    | '@' -> just Escaped
    | _ -> just Unknown

let parse format = List.rev (items { format; at = 0; stop = String.length format } "" [])
