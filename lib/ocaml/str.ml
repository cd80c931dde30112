type regexp = Regex_.t
type split_result = Text of string | Delim of string

let between text start stop = String.sub text start (stop - start)
let string_before text n = between text 0 n
let string_after text n = between text n (String.length text)
let first_chars = string_before
let last_chars text n = string_after text (String.length text - n)

(* Expressions *)

let regexp text = Regex_.compile (Regex_syntax_.parse ~fold:false text)
let regexp_case_fold text = Regex_.compile (Regex_syntax_.parse ~fold:true text)
let regexp_string text = Regex_.compile (Regex_syntax_.of_string ~fold:false text, 1)
let regexp_string_case_fold text = Regex_.compile (Regex_syntax_.of_string ~fold:true text, 1)

let quote text =
  let quoted = Buffer.create (String.length text) in
  let add c =
    (match c with '$' | '^' | '\\' | '.' | '*' | '+' | '?' | '[' | ']' -> Buffer.add_char quoted '\\' | _ -> ());
    Buffer.add_char quoted c
  in
  String.iter add text;
  Buffer.contents quoted

(* Matching *)

(* The start and end of each group of the last match. *)
let last = ref [||]

let finds ?partial name regexp text from until =
  if from < 0 || from > String.length text then invalid_arg name;
  last := Regex_.search ?partial regexp text ~from ~until;
  Array.length !last > 0

let has_group n = !last.(2 * n) >= 0 && !last.((2 * n) + 1) >= 0

let bound name n side =
  if n < 0 || n >= Array.length !last / 2 then invalid_arg name;
  if has_group n then !last.((2 * n) + side) else raise Not_found

let group_beginning n = bound "Str.group_beginning" n 0
let group_end n = bound "Str.group_end" n 1
let matched_group n text = between text (bound "Str.matched_group" n 0) (bound "Str.matched_group" n 1)
let match_beginning () = group_beginning 0
let match_end () = group_end 0
let matched_string text = matched_group 0 text
let string_match regexp text at = finds "Str.string_match" regexp text at at
let string_partial_match regexp text at = finds ~partial:true "Str.string_partial_match" regexp text at at
let finds_forward regexp text from = finds "Str.search_forward" regexp text from (String.length text)
let search_forward regexp text from = if finds_forward regexp text from then match_beginning () else raise Not_found
let search_backward regexp text from = if finds "Str.search_backward" regexp text from 0 then match_beginning () else raise Not_found

(* Replacing *)

let add_replacement result template text =
  let rec from i =
    if i < String.length template then
      if template.[i] <> '\\' then (Buffer.add_char result template.[i]; from (i + 1))
      else if i + 1 = String.length template then failwith "Str.replace: illegal backslash sequence"
      else (escape template.[i + 1]; from (i + 2))
  and escape = function
    | '\\' -> Buffer.add_char result '\\'
    | '0' .. '9' as digit ->
      let n = Char.code digit - Char.code '0' in
      if n >= Array.length !last / 2 || not (has_group n) then failwith "Str.replace: reference to unmatched group";
      Buffer.add_substring result text (group_beginning n) (group_end n - group_beginning n)
    | c -> Buffer.add_char result '\\'; Buffer.add_char result c
  in
  from 0

let replace_matched template text =
  let result = Buffer.create (String.length template) in
  add_replacement result template text;
  Buffer.contents result

(* Copies a text, with what [add] writes for the first match or for all. *)
let rewrite ~all regexp text add =
  let result = Buffer.create (String.length text) in
  let copy start stop = Buffer.add_substring result text start (stop - start) in
  let rec from copied at =
    if at > String.length text || not (finds_forward regexp text at) then copied
    else begin
      let start = match_beginning () and stop = match_end () in
      copy copied start;
      add result;
      if all then from stop (max stop (start + 1)) else stop
    end
  in
  copy (from 0 0) (String.length text);
  Buffer.contents result

let substitute ~all regexp f text = rewrite ~all regexp text (fun result -> Buffer.add_string result (f text))
let replace ~all regexp template text = rewrite ~all regexp text (fun result -> add_replacement result template text)
let substitute_first regexp f text = substitute ~all:false regexp f text
let global_substitute regexp f text = substitute ~all:true regexp f text
let replace_first regexp template text = replace ~all:false regexp template text
let global_replace regexp template text = replace ~all:true regexp template text

(* Splitting *)

(* An empty delimiter cannot start a field, or there would be no end to them. *)
let finds_delimiter regexp text at =
  finds_forward regexp text at && (match_end () > at || (at < String.length text && finds_forward regexp text (at + 1)))

(* Cuts a text from a position on into at most [most] fields, or any number if that is not positive. [field] adds one, and
   its delimiter, to the front of a list. The last has none, and is left out if it is empty, unless [keep_empty]. *)
let fields ~keep_empty regexp text at most field =
  let length = String.length text in
  let rec from at most found =
    if at = length && not keep_empty then found
    else if most <> 1 && finds_delimiter regexp text at then
      from (match_end ()) (most - 1) (field found (between text at (match_beginning ())) ~delimited:true)
    else field found (string_after text at) ~delimited:false
  in
  List.rev (from at most [])

let plain found field ~delimited:_ = field :: found

let bounded_split regexp text most =
  fields ~keep_empty:false regexp text (if string_match regexp text 0 then match_end () else 0) most plain

let bounded_split_delim regexp text most = fields ~keep_empty:(text <> "") regexp text 0 most plain

let bounded_full_split regexp text most =
  fields ~keep_empty:false regexp text 0 most (fun found field ~delimited ->
      let found = if field = "" then found else Text field :: found in
      if delimited then Delim (matched_string text) :: found else found)

let split regexp text = bounded_split regexp text 0
let split_delim regexp text = bounded_split_delim regexp text 0
let full_split regexp text = bounded_full_split regexp text 0
