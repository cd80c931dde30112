(* Reading integers of any width. *)
open Core_

let digit_value = function
  | '0' .. '9' as c -> int_of_char c - 48
  | 'a' .. 'f' as c -> int_of_char c - 87
  | 'A' .. 'F' as c -> int_of_char c - 55
  | _ -> 16

(* The digits from start on, unless they exceed the unsigned limit. Underscores may follow the first. *)
let magnitude text start base (limit : int64) =
  let radix : int64 = Prim_.resize base in
  let most = Prim_.unsigned_quot limit radix in
  let rec read i n =
    if i = Prim_.length text then Some n
    else if Prim_.string_get text i = '_' && i > start then read (i + 1) n
    else
      let digit = digit_value (Prim_.string_get text i) and scaled = Prim_.mul n radix in
      if digit >= base || Prim_.unsigned_less most n || Prim_.unsigned_less (Prim_.sub limit scaled) (Prim_.resize digit)
      then None
      else read (i + 1) (Prim_.add scaled (Prim_.resize digit))
  in
  if start < Prim_.length text then read start 0L else None

(* A plain decimal must fit as a signed number; one with a prefix may use every bit. *)
let parse bits text : int64 option =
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
