(* The text of a finite float that is not negative, as C's printf writes it. *)
open Stdlib

external c_fixed : bytes -> float -> int32 -> int32 = "%c basalt_real_fixed"
external c_scientific : bytes -> float -> int32 -> int32 = "%c basalt_real_scientific"

(* Every later digit of a float is zero. *)
let most_places = 1100
let zeros count = String.make count '0'

let fixed places x =
  let exact = Int.min places most_places in
  let text = Bytes.create (exact + if x < 1e20 then 24 else 330) in
  let text = Bytes.sub_string text 0 (Int32.to_int (c_fixed text x (Int32.of_int exact))) in
  if exact = places then text else text ^ zeros (places - exact)

(* The digits, as d.ddd, and the power of ten. *)
let mantissa_and_exponent places x =
  let exact = Int.min places most_places in
  let text = Bytes.create (exact + 8) in
  let length = Int32.to_int (c_scientific text x (Int32.of_int exact)) in
  let marker = if exact = 0 then 1 else exact + 2 in
  let negative = Bytes.get text (marker + 1) = '~' and exponent = ref 0 in
  for i = marker + (if negative then 2 else 1) to length - 1 do
    exponent := !exponent * 10 + Char.code (Bytes.get text i) - 48
  done;
  (Bytes.sub_string text 0 marker ^ zeros (places - exact), if negative then - !exponent else !exponent)

let with_exponent mantissa exponent =
  let marker = if exponent < 0 then "e-" else "e+" in
  mantissa ^ (if abs exponent < 10 then marker ^ "0" else marker) ^ string_of_int (abs exponent)

let scientific places x =
  let mantissa, exponent = mantissa_and_exponent places x in
  with_exponent mantissa exponent

(* Drops the zeros that end a fraction, and then a last point. *)
let trim text =
  let rec length n = match text.[n - 1] with '0' -> length (n - 1) | '.' -> n - 1 | _ -> n in
  if String.contains text '.' then String.sub text 0 (length (String.length text)) else text

let general digits x =
  let places = Int.min (Int.max digits 1 - 1) most_places in
  let mantissa, exponent = mantissa_and_exponent places x in
  if exponent < -4 || exponent > places then with_exponent (trim mantissa) exponent
  else trim (fixed (places - exponent) x)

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
