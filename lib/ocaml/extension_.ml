(* An extension constructor is its number: its declaration's, in the low bits, and above those that of the evaluation. *)
open Stdlib

external number : exn -> int -> int = "%prim exnNumber"
external of_int : int -> extension_constructor = "%identity"
external id : extension_constructor -> int = "%identity"

let declarations = 1 lsl 24
let spare = ref declarations
let names : (int, string) Hashtbl.t = Hashtbl.create ~random:false 16
let declaration n = n land (declarations - 1)

let number_of e =
  let n = number e !spare in
  if n >= !spare then spare := !spare + declarations;
  n

let of_exn e =
  let n = number_of e in
  if not (Hashtbl.mem names (declaration n)) then Hashtbl.add names (declaration n) (Prim_.exn_name e);
  of_int n

let name c = Hashtbl.find names (declaration (id c))
