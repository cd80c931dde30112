(* Reading integers of any width. *)
open Core_

external high_product : int64 -> int64 -> int64 = "%prim mulHighU"

let digit_value = function
  | '0' .. '9' as c -> int_of_char c - 48
  | 'a' .. 'f' as c -> int_of_char c - 87
  | 'A' .. 'F' as c -> int_of_char c - 55
  | _ -> 16

(* The digits from start on, unless they exceed the unsigned limit. Underscores may follow the first. *)
let magnitude text start base (limit : int64) =
  let radix : int64 = Prim_.resize base in
  let rec read i n =
    if i = Prim_.length text then if Prim_.unsigned_less limit n then None else Some n
    else
      let c = Prim_.string_get text i in
      let digit = digit_value c and scaled = Prim_.mul n radix in
      let next = Prim_.add scaled (Prim_.resize digit) in
      if digit >= base then if c = '_' && i > start then read (Prim_.add i 1) n else None
      else if high_product n radix <> 0L || Prim_.unsigned_less next scaled then None
      else read (Prim_.add i 1) next
  in
  if start < Prim_.length text then read start 0L else None

(* The value of some decimal digits that end the text, or -1. There are too few to overflow. *)
let rec few_digits text i (n : int) =
  if i = Prim_.length text then n
  else
    let digit = int_of_char (Prim_.string_get text i) - 48 in
    if Prim_.unsigned_less digit 10 then few_digits text (Prim_.add i 1) (Prim_.add (Prim_.mul n 10) digit) else -1

(* A plain decimal must fit as a signed number; one with a prefix may use every bit. *)
let parse_any bits text : int64 option =
  let at i = if i < Prim_.length text then Prim_.string_get text i else ' ' in
  let negative = at 0 = '-' in
  let start = if negative || at 0 = '+' then 1 else 0 in
  let all_bits = Prim_.shift_right_logical (-1L) (64 - bits) in
  let prefixed base = magnitude text (start + 2) base all_bits in
  let result =
    match if at start = '0' then at (start + 1) else ' ' with
    | 'x' | 'X' -> prefixed 16
    | 'o' | 'O' -> prefixed 8
    | 'b' | 'B' -> prefixed 2
    | 'u' | 'U' -> prefixed 10
    | _ -> magnitude text start 10 (Prim_.add (Prim_.shift_right_logical all_bits 1) (if negative then 1L else 0L))
  in
  match result with Some n when negative -> Some (Prim_.sub 0L n) | _ -> result

let parse bits text : int64 option =
  let length = Prim_.length text in
  let start = if length > 1 && Prim_.string_get text 0 = '-' then 1 else 0 in
  let n = if length > 0 && length <= (if bits > 32 then 18 else 9) then few_digits text start 0 else -1 in
  if n < 0 then parse_any bits text else Some (Prim_.resize (if start = 0 then n else Prim_.sub 0 n))
