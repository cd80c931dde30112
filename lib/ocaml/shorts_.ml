(* Numbers of 16 bits, for which OCaml has no type, and the strings of them that ocamllex and ocamlyacc write. *)
open Core_

type t

external of_int : int -> t = "%sml OCamlNarrow_.toShort"
external to_unsigned : t -> int = "%sml OCamlNarrow_.fromShort"
external to_signed : t -> int = "%sml OCamlNarrow_.fromSignedShort"

let get (table : string) i : t = check_index (Prim_.length table asr 1) i; Prim_.load table (Prim_.add i i)
let unsigned table i = to_unsigned (get table i)
let signed table i = to_signed (get table i)
