(* A character as it is written between quotes. *)
open Core_

(* What follows the backslash in a short escape; otherwise a space. *)
let letter quote = function
  | '\n' -> 'n' | '\t' -> 't' | '\r' -> 'r' | '\b' -> 'b' | '\\' -> '\\'
  | c -> if c = quote then c else ' '

let width quote c = if letter quote c <> ' ' then 2 else if ' ' <= c && c <= '~' then 1 else 4

let write quote c text at =
  let put i c = Prim_.bytes_set text (at + i) c and digit n = unsafe_chr (48 + (n mod 10)) in
  match width quote c with
  | 1 -> put 0 c
  | 2 -> put 0 '\\'; put 1 (letter quote c)
  | _ -> let n = int_of_char c in put 0 '\\'; put 1 (digit (n / 100)); put 2 (digit (n / 10)); put 3 (digit n)
