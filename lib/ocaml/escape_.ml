(* A character as it is written between quotes. *)
open Core_

(* Without a branch, so that a loop over a string can be vectorised. *)
let is_special quote c =
  let either a b = Prim_.choose a true b in
  either (either (Prim_.unsigned_less c ' ') (Prim_.unsigned_less '~' c)) (either (c = quote) (c = '\\'))

(* Writes at most four bytes, and gives the position after them. *)
let write quote c text at =
  let put i c = Prim_.bytes_set text (at + i) c and digit n = unsafe_chr (48 + (n mod 10)) in
  let short letter = put 0 '\\'; put 1 letter; at + 2 in
  match c with
  | '\n' -> short 'n'
  | '\t' -> short 't'
  | '\r' -> short 'r'
  | '\b' -> short 'b'
  | ' ' .. '~' -> if is_special quote c then short c else (put 0 c; at + 1)
  | _ -> let n = int_of_char c in put 0 '\\'; put 1 (digit (n / 100)); put 2 (digit (n / 10)); put 3 (digit n); at + 4
