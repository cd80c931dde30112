(* The text of a finite float that is not negative, as C's printf writes it. *)
open Stdlib

external c_fixed : bytes -> float -> int32 -> int32 = "%c basalt_real_fixed"
external c_scientific : bytes -> float -> int -> int = "%c basalt_real_print_e"

(* Every later digit of a float is zero. *)
let most_places = 1100

let fixed places x =
  let exact = Int.min places most_places in
  let text = Prim_.new_bytes (exact + if x < 1e20 then 24 else 330) in
  let text = Prim_.freeze_first text (Int32.to_int (c_fixed text x (Int32.of_int exact))) in
  if exact = places then text else text ^ String.make (places - exact) '0'

let scientific places x =
  let text = Core_.create_bytes (places + 8) in
  Prim_.freeze_first text (c_scientific text x places)

let general digits x =
  let digits = Int.min (Int.max digits 1) most_places in
  let text = Prim_.new_bytes (digits + 8) in
  Prim_.freeze_first text (Real_.c_print text x digits)

(* Drops the zeros that end a fraction, and then a last point. *)
let trim text =
  let rec length n = match text.[n - 1] with '0' -> length (n - 1) | '.' -> n - 1 | _ -> n in
  if String.contains text '.' then String.sub text 0 (length (String.length text)) else text

(* With a negative count of places, as many as are needed. *)
let hexadecimal places x =
  let bits = Int64.to_int (Int64.logand (Int64.bits_of_float x) 0xF_FFFF_FFFF_FFFFL) in
  let biased = Int64.to_int (Int64.shift_right (Int64.bits_of_float x) 52) in
  let significand = if biased = 0 then bits else bits lor (1 lsl 52) in
  let exponent = if x = 0. then 0 else Int.max biased 1 - 1023 in
  let rounded =
    if places < 0 || places >= 13 then significand
    else
      let dropped = 52 - 4 * places in
      let odd = (significand lsr dropped) land 1 in
      significand + (1 lsl (dropped - 1)) - 1 + odd
  in
  let digit i = if i > 13 then '0' else "0123456789abcdef".[(rounded lsr (52 - 4 * i)) land 15] in
  let text = String.init (2 + if places < 0 then 13 else places) (function 0 -> digit 0 | 1 -> '.' | i -> digit (i - 1)) in
  "0x" ^ (if places <= 0 then trim text else text) ^ (if exponent < 0 then "p" else "p+") ^ string_of_int exponent
