(* The conversions of Scanf. A width is the most characters that one may read. *)
open Stdlib
open Format_

(* Scanf turns this into Scan_failure. *)
exception Mismatch of string

let fail message = raise (Mismatch message)

(* The marks that stand for a character. *)
let at_end = -1
let unseen = -2

let create name chunk limit fill close =
  { name; fill; close; chunk; next = 0; limit; ahead = unseen; chars = 0; lines = 0; tokens = 0;
    token = Bytes.empty; token_length = 0 }

let fetch ib =
  if ib.next = ib.limit then (ib.limit <- ib.fill ib.chunk; ib.next <- 0);
  if ib.limit = 0 then ib.ahead <- at_end
  else begin
    ib.ahead <- Char.code (Bytes.get ib.chunk ib.next);
    ib.next <- ib.next + 1;
    if ib.ahead = 10 then ib.lines <- ib.lines + 1
  end

let is_ended ib =
  if ib.ahead = unseen then fetch ib;
  ib.ahead = at_end

let peek ib = if is_ended ib then raise End_of_file else Char.unsafe_chr ib.ahead
let advance ib = ib.ahead <- unseen; ib.chars <- ib.chars + 1

let add ib c =
  if ib.token_length = Bytes.length ib.token then ib.token <- Bytes.extend ib.token 0 (ib.token_length + 24);
  Bytes.set ib.token ib.token_length c;
  ib.token_length <- ib.token_length + 1

(* Moves the character that has been seen to the token, and gives the width that is left. *)
let keep ib width = add ib (Char.unsafe_chr ib.ahead); advance ib; width - 1

let token ib =
  let length = ib.token_length in
  ib.token_length <- 0;
  ib.tokens <- ib.tokens + 1;
  Bytes.sub_string ib.token 0 length

(* The next character if it may be read, and otherwise NUL. *)
let within ib width = if width <= 0 || is_ended ib then '\000' else Char.unsafe_chr ib.ahead

let too_short what = fail ("scanning of " ^ what ^ " failed: the specified length was too short for token")

let needed what ib width =
  if width = 0 then too_short what
  else if is_ended ib then fail ("scanning of " ^ what ^ " failed: premature end of file occurred before end of token")
  else peek ib

let expect ib c =
  if peek ib = c then advance ib
  else fail ("looking for " ^ Print_.quote_char c ^ ", found " ^ Print_.quote_char (peek ib))

let is_blank = function ' ' | '\t' | '\n' | '\r' -> true | _ -> false

let match_text ib text =
  for i = 0 to String.length text - 1 do
    match text.[i] with
    | ' ' -> while is_blank (within ib 1) do advance ib done
    | '\n' when peek ib = '\r' -> advance ib; expect ib '\n'
    | c -> expect ib c
  done

(* Integers *)

let rec more_digits ib base width =
  let c = within ib width in
  if c = '_' then (advance ib; more_digits ib base (width - 1))
  else if Numeral_.digit_value c < base then more_digits ib base (keep ib width)
  else width

let digits ib base width =
  if width <= 0 then too_short (if base = 10 then "decimal digits" else "digits");
  if Numeral_.digit_value (peek ib) >= base then begin
    let kind = match base with 2 -> "valid binary" | 8 -> "valid octal" | 10 -> "decimal" | _ -> "valid hexadecimal" in
    fail ("character " ^ Print_.quote_char (peek ib) ^ " is not a " ^ kind ^ " digit")
  end;
  more_digits ib base width

let sign ib width = match peek ib with '+' | '-' -> keep ib width | _ -> width

(* Gives the text of an integer, as int_of_string reads it. *)
let integer ib letter width =
  let prefixed base marker = add ib '0'; add ib marker; digits ib base width in
  ignore
    (match letter with
     | 'd' -> digits ib 10 (sign ib width)
     | 'u' -> prefixed 10 'u'
     | 'o' -> prefixed 8 'o'
     | 'x' | 'X' -> prefixed 16 'x'
     | _ ->
       let width = sign ib width in
       if peek ib <> '0' then digits ib 10 width
       else
         let width = keep ib width in
         match within ib width with
         | 'x' | 'X' -> digits ib 16 (keep ib width)
         | 'o' -> digits ib 8 (keep ib width)
         | 'b' -> digits ib 2 (keep ib width)
         | _ -> more_digits ib 10 width);
  token ib

(* Floats *)

let fraction ib base width precision =
  if within ib width <> '.' then width
  else
    let width = keep ib width in
    let allowed = Int.min width precision in
    if Numeral_.digit_value (within ib allowed) >= base then width else width - allowed + more_digits ib base allowed

let lower ib width = Char.lowercase_ascii (within ib width)
let is_spent ib width = width <= 0 || is_ended ib
let exponent ib width = ignore (digits ib 10 (sign ib width))
let invalid_hexadecimal () = fail "not a valid float in hexadecimal notation"

let decimal_tail ib width precision =
  let width = fraction ib 10 width precision in
  if lower ib width = 'e' then exponent ib (keep ib width)

let hexadecimal_tail ib width precision =
  let width =
    if within ib width <> '.' then width
    else
      let width = keep ib width in
      let allowed = Int.min width precision in
      if is_spent ib width || lower ib width = 'p' then width else width - allowed + digits ib 16 allowed
  in
  if lower ib width = 'p' then
    let width = keep ib width in
    if is_spent ib width then invalid_hexadecimal () else exponent ib width

let hexadecimal_float ib width precision =
  let letter width c = if lower ib width = c then keep ib width else invalid_hexadecimal () in
  let word text width = String.fold_left letter width text in
  let width = if is_spent ib width then invalid_hexadecimal () else sign ib width in
  match lower ib width with
  | 'n' -> ignore (word "nan" width)
  | 'i' -> ignore (word "infinity" width)
  | _ ->
    let width = word "0x" width in
    let no_whole_part = is_spent ib width || lower ib width = '.' || lower ib width = 'p' in
    hexadecimal_tail ib (if no_whole_part then width else digits ib 16 width) precision

let float_literal ib width precision =
  let invalid () = fail "no dot or exponent part found in float token" in
  let unspent width = if is_spent ib width then invalid () else width in
  let before marker width = if lower ib width = '.' || lower ib width = marker then width else invalid () in
  let decimal width = decimal_tail ib (before 'e' (more_digits ib 10 width)) precision in
  let width = sign ib (unspent width) in
  match within ib width with
  | '0' ->
    let width = keep ib width in
    if lower ib width = 'x' then hexadecimal_tail ib (before 'p' (digits ib 16 (unspent (keep ib width)))) precision
    else decimal width
  | '1' .. '9' -> decimal width
  | _ -> invalid ()

(* Characters and strings in OCaml's syntax *)

(* Reads what follows a backslash. *)
let escape ib width =
  let illegal c = fail ("illegal escape character " ^ Print_.quote_char c) in
  let number kind prefix base count =
    let text = Bytes.create count and code = ref 0 in
    for i = 0 to count - 1 do
      if i > 0 then advance ib;
      let c = within ib 1 in
      if Numeral_.digit_value c >= base then illegal c;
      Bytes.set text i c;
      code := !code * base + Numeral_.digit_value c
    done;
    if !code > 255 then fail ("bad character " ^ kind ^ " encoding \\" ^ prefix ^ Bytes.to_string text);
    Char.chr !code
  in
  let c, used =
    match needed "a Char" ib width with
    | ('\\' | '\'' | '"') as c -> (c, 1)
    | 'n' -> ('\n', 1)
    | 't' -> ('\t', 1)
    | 'b' -> ('\b', 1)
    | 'r' -> ('\r', 1)
    | '0' .. '9' -> (number "decimal" "" 10 3, 3)
    | 'x' -> advance ib; (number "hexadecimal" "x" 16 2, 3)
    | c -> illegal c
  in
  add ib c;
  advance ib;
  width - used

let string_literal ib width =
  let next width = needed "a String" ib width in
  let rec characters width =
    match next width with
    | '"' -> advance ib
    | '\\' -> advance ib; after_backslash (width - 1)
    | _ -> characters (keep ib width)
  and after_backslash width =
    match next width with
    | '\n' -> advance ib; indentation (width - 1)
    | '\r' ->
      advance ib;
      if next (width - 1) = '\n' then (advance ib; indentation (width - 2)) else (add ib '\r'; advance ib; characters (width - 2))
    | _ -> characters (escape ib width)
  and indentation width = if next width = ' ' then (advance ib; indentation (width - 1)) else characters width in
  expect ib '"';
  characters (width - 1);
  token ib

(* What a format calls. A replayed value has the right type, as Recast_ has compared the formats' digests. *)

let wrong_type () = invalid_arg "scanf: a format is used at another type"
let text source s = match source with Direct ib -> match_text ib s | Replay _ -> ()
let finish = function Direct ib -> if not (is_ended ib) then fail "end of input not found" | Replay _ -> ()
let skip source scan = match source with Direct _ -> ignore (scan source) | Replay _ -> ()
let user = function Direct _ -> () | Replay next -> ignore (next ())

let bad_conversion conversion = invalid_arg ("scanf: bad conversion \"" ^ conversion ^ "\"")
let printer (_ : source) conversion = bad_conversion conversion
let reject source conversion = match source with Direct _ -> bad_conversion conversion | Replay _ -> ()

let replayed_int next = match next () with Int n -> n | _ -> wrong_type ()
let replayed_char next = match next () with Char c -> c | _ -> wrong_type ()
let replayed_string next = match next () with String s -> s | _ -> wrong_type ()
let star = function Direct _ -> bad_conversion "%*" | Replay next -> replayed_int next

let int source letter width =
  match source with Direct ib -> int_of_string (integer ib letter width) | Replay next -> replayed_int next

let int32 source letter width =
  match source with
  | Direct ib -> Int32.of_string (integer ib letter width)
  | Replay next -> (match next () with Int32 n -> n | _ -> wrong_type ())

let int64 source letter width =
  match source with
  | Direct ib -> Int64.of_string (integer ib letter width)
  | Replay next -> (match next () with Int64 n -> n | _ -> wrong_type ())

let nativeint source letter width =
  match source with
  | Direct ib -> Nativeint.of_string (integer ib letter width)
  | Replay next -> (match next () with Nativeint n -> n | _ -> wrong_type ())

let counter source letter =
  match source with
  | Direct ib -> (match letter with 'l' -> ib.lines | 'n' -> ib.chars | _ -> ib.tokens)
  | Replay next -> replayed_int next

let float source letter width precision =
  match source with
  | Direct ib ->
    (match letter with
     | 'F' -> float_literal ib width precision
     | 'h' | 'H' -> hexadecimal_float ib width precision
     | _ -> decimal_tail ib (more_digits ib 10 (sign ib width)) precision);
    float_of_string (token ib)
  | Replay next -> (match next () with Float x -> x | _ -> wrong_type ())

(* Reads up to the character stop, which it skips; or, if stop is negative, up to a blank. *)
let word ib width stop =
  let rec read width =
    if width > 0 && not (is_ended ib) then
      if ib.ahead = stop then advance ib else if stop >= 0 || not (is_blank (peek ib)) then read (keep ib width)
  in
  read width;
  token ib

let string source width stop = match source with Direct ib -> word ib width stop | Replay next -> replayed_string next

(* The set has a bit for each character. *)
let members source width stop set =
  match source with
  | Replay next -> replayed_string next
  | Direct ib ->
    let is_member code = code <> stop && Char.code set.[code lsr 3] land (1 lsl (code land 7)) <> 0 in
    let rec read width = if width > 0 && not (is_ended ib) && is_member ib.ahead then read (keep ib width) in
    read width;
    if stop >= 0 && not (is_ended ib) then expect ib (Char.chr stop);
    token ib

let quoted source width = match source with Direct ib -> string_literal ib width | Replay next -> replayed_string next
let next_char = function Direct ib -> peek ib | Replay next -> replayed_char next

let char = function
  | Direct ib -> let c = peek ib in advance ib; ib.tokens <- ib.tokens + 1; c
  | Replay next -> replayed_char next

let quoted_char = function
  | Replay next -> replayed_char next
  | Direct ib ->
    expect ib '\'';
    ignore (if needed "a Char" ib 1 = '\\' then (advance ib; escape ib max_int) else keep ib 1);
    ignore (needed "a Char" ib 1);
    expect ib '\'';
    (token ib).[0]

let bool = function
  | Replay next -> (match next () with Bool b -> b | _ -> wrong_type ())
  | Direct ib ->
    let length =
      match peek ib with 't' -> 4 | 'f' -> 5 | c -> fail ("the character " ^ Print_.quote_char c ^ " cannot start a boolean")
    in
    match word ib length (-1) with "true" -> true | "false" -> false | text -> fail ("invalid boolean '" ^ text ^ "'")
