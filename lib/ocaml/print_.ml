(* The conversions of Printf and Format. Each writes one string, which Format takes as one token.
   A style is the conversion's letter and the flags below, as elaborate/ocaml/format sets them. *)
open Stdlib
open Format_

let left = 256
let zero = 512
let plus = 1024
let space = 2048
let sharp = 4096
let precise = 8192
let has flag style = style land flag <> 0
let letter style = Char.unsafe_chr (style land 255)

let text sink s = match sink with Write (put, _) -> put s | Recast _ -> ()
let indicate sink s directive = match sink with Write (_, obey) -> obey (s, directive) | Recast _ -> ()
let star sink n = match sink with Write _ -> () | Recast pass -> pass (Int n)
let user sink = match sink with Write _ -> () | Recast pass -> pass User
let digest sink digest s = match sink with Write (put, _) -> put digest | Recast pass -> pass (Format s)

let reject sink conversion =
  match sink with Write _ -> invalid_arg ("Printf: bad conversion " ^ conversion) | Recast _ -> ()

(* The sink of Printf, to which an indication is just text. *)
let plain put flush = Write (put, function _, Flush -> flush () | s, _ -> put s)

(* Puts count copies of a character into s, before position at. *)
let insert s at count filler =
  let length = String.length s in
  let wider = Bytes.make (length + count) filler in
  Bytes.blit_string s 0 wider 0 at;
  Bytes.blit_string s at wider (at + count) (length - at);
  Bytes.unsafe_to_string wider

(* The length of a number's sign or 0x, which zeros follow. *)
let prefix_length s =
  match s.[0] with
  | '+' | '-' | ' ' -> 1
  | '0' when String.length s > 1 && (s.[1] = 'x' || s.[1] = 'X') -> 2
  | _ -> 0

let pad style width s =
  let missing = abs width - String.length s in
  if missing <= 0 then s
  else if width < 0 || has left style then insert s (String.length s) missing ' '
  else if has zero style then insert s (prefix_length s) missing '0'
  else insert s 0 missing ' '

let sign style negative = if negative then "-" else if has plus style then "+" else if has space style then " " else ""

(* Text *)

let string sink s = match sink with Write (put, _) -> put s | Recast pass -> pass (String s)
let padded sink style width s = match sink with Write (put, _) -> put (pad style width s) | Recast pass -> pass (String s)
let quote s = "\"" ^ String.escaped s ^ "\""

let quoted sink style width s =
  match sink with Write (put, _) -> put (pad style width (quote s)) | Recast pass -> pass (String s)

let char sink c = match sink with Write (put, _) -> put (String.make 1 c) | Recast pass -> pass (Char c)
let quote_char c = "'" ^ Char.escaped c ^ "'"
let quoted_char sink c = match sink with Write (put, _) -> put (quote_char c) | Recast pass -> pass (Char c)

let bool sink style width b =
  match sink with Write (put, _) -> put (pad style width (string_of_bool b)) | Recast pass -> pass (Bool b)

(* Integers *)

(* The digits of an unsigned word, in groups of three if that is asked for and they are decimal. *)
let digits style (n : int64) =
  let room = 28 in
  let text = Bytes.create room in
  let rec binary bits alphabet n at =
    Bytes.set text at alphabet.[Int64.to_int n land (1 lsl bits - 1)];
    let rest = Int64.shift_right_logical n bits in
    if rest = 0L then at else binary bits alphabet rest (at - 1)
  in
  let rec decimal n at =
    if style land (sharp + plus + space) = sharp && at land 3 = 0 then (Bytes.set text at '_'; decimal n (at - 1))
    else begin
      Bytes.set text at (Char.unsafe_chr (48 + Int64.to_int (Int64.unsigned_rem n 10L)));
      let rest = Int64.unsigned_div n 10L in
      if rest = 0L then at else decimal rest (at - 1)
    end
  in
  let first =
    match letter style with
    | 'x' -> binary 4 "0123456789abcdef" n (room - 1)
    | 'X' -> binary 4 "0123456789ABCDEF" n (room - 1)
    | 'o' ->
      let first = binary 3 "01234567" n (room - 1) in
      if has sharp style && n <> 0L then (Bytes.set text (first - 1) '0'; first - 1) else first
    | _ -> decimal n (room - 1)
  in
  Bytes.sub_string text first (room - first)

(* The mask has the bits of the integer's own type. *)
let integer mask style width precision (n : int64) =
  let prefix, magnitude =
    match letter style with
    | 'd' | 'i' -> (sign style (n < 0L), Int64.abs n)
    | 'x' when has sharp style && n <> 0L -> ("0x", Int64.logand n mask)
    | 'X' when has sharp style && n <> 0L -> ("0X", Int64.logand n mask)
    | _ -> ("", Int64.logand n mask)
  in
  let body = pad zero (abs precision) (digits style magnitude) in
  let style = if has precise style then style land lnot zero else style in
  pad style width (if String.length prefix = 0 then body else prefix ^ body)

(* A bare %d. The format calls decimal_text itself: were that inlined here first, every use would get its loops. *)
let decimal_text = string_of_int
let decimal sink n text = match sink with Write (put, _) -> put text | Recast pass -> pass (Int n)

let int sink style width precision n =
  match sink with
  | Write (put, _) -> put (integer Int64.max_int style width precision (Int64.of_int n))
  | Recast pass -> pass (Int n)

let int32 sink style width precision n =
  match sink with
  | Write (put, _) -> put (integer 0xFFFF_FFFFL style width precision (Int64.of_int32 n))
  | Recast pass -> pass (Int32 n)

let int64 sink style width precision n =
  match sink with Write (put, _) -> put (integer (-1L) style width precision n) | Recast pass -> pass (Int64 n)

let nativeint sink style width precision n =
  match sink with
  | Write (put, _) -> put (integer (-1L) style width precision (Int64.of_nativeint n))
  | Recast pass -> pass (Nativeint n)

(* Floats *)

let signed style x body =
  let prefix = sign style (Int64.bits_of_float x < 0L) in
  let text = if String.length prefix = 0 then body else prefix ^ body in
  if letter style <= 'Z' && letter style <> 'F' then String.uppercase_ascii text else text

let places style precision default = if has precise style then abs precision else default

(* %f, %e and %g *)
let float sink style width precision x =
  match sink with
  | Recast pass -> pass (Float x)
  | Write (put, _) ->
    let size = abs_float x and places = places style precision 6 in
    let body =
      if not (size < infinity) then if size = infinity then "inf" else "nan"
      else
        match letter style with
        | 'f' -> Float_text_.fixed places size
        | 'e' | 'E' -> Float_text_.scientific places size
        | _ -> Float_text_.general places size
    in
    put (pad style width (signed style x body))

(* %F and %h *)
let float_literal sink style width precision x =
  match sink with
  | Recast pass -> pass (Float x)
  | Write (put, _) ->
    let size = abs_float x in
    let text =
      if letter style = 'F' && not (size < infinity) then
        if x = infinity then "infinity" else if x = neg_infinity then "neg_infinity" else "nan"
      else if letter style = 'F' && not (has sharp style) then
        signed style x (valid_float_lexem (Float_text_.general (places style precision 12) size))
      else if size < infinity then
        signed style x (Float_text_.hexadecimal (if has precise style then precision else -1) size)
      else signed style x (if size = infinity then "infinity" else "nan")
    in
    put (pad style width text)
