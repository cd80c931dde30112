(* The tables of ocamllex and ocamlyacc: strings of 16-bit numbers, low byte first. *)
open Core_

let unsigned (table : string) i =
  check_index (Prim_.length table asr 1) i;
  let byte at = int_of_char (Prim_.string_get table at) and at = Prim_.add i i in
  byte at lor Prim_.shift_left (byte (Prim_.add at 1)) 8

let signed table i = Prim_.shift_left (unsigned table i) 48 asr 48
