(* The standard primitives that are no unit's top-level value. elaborate/ocaml/lower/standard.txt gives their names. *)
open Stdlib

let swap_16 n = ((n land 0xFF) lsl 8) lor ((n lsr 8) land 0xFF)
let random_seed () = Array.init 4 (fun _ -> Table_.random_seed ())

let time_include_children included =
  let { Unix.tms_cutime; tms_cstime; _ } = Unix.times () in
  Sys.time () +. if included then tms_cutime +. tms_cstime else 0.

(* The style is the sign of what is not negative, or '-' for none. *)
let hexstring_of_float x places style =
  let sign = if Float.sign_bit x then "-" else if style = '-' then "" else String.make 1 style in
  sign ^ if Float.is_nan x then "nan" else if Float.is_finite x then Float_text_.hexadecimal places (Float.abs x) else "infinity"

(* The bare engines of ocamllex leave the positions alone. *)

let without_positions engine tables state (lexbuf : Lexing.lexbuf) : int =
  let position = lexbuf.lex_curr_p in
  lexbuf.lex_curr_p <- Lexing.dummy_pos;
  match engine tables state lexbuf with
  | action -> lexbuf.lex_curr_p <- position; action
  | exception empty_token -> lexbuf.lex_curr_p <- position; raise empty_token

let lex_engine tables state lexbuf = without_positions Lexing.engine tables state lexbuf
let new_lex_engine tables state lexbuf = without_positions Lexing.new_engine tables state lexbuf

(* Facts of the platform, as functions. *)

let backend_type () = Sys.backend_type
let word_size () = Sys.word_size
let int_size () = Sys.int_size
let max_wosize () = Sys.max_array_length
let big_endian () = Sys.big_endian
let unix () = Sys.unix
let win32 () = Sys.win32
let cygwin () = Sys.cygwin

(* Numbers, by a format of C's that is one conversion. *)

let converted print format x =
  let last = String.length format - 1 and text = ref "" in
  let rec number i n = match format.[i] with '0' .. '9' as c -> number (i + 1) ((10 * n) + Char.code c - 48) | _ -> (i, n) in
  let rec flags i style =
    match List.assoc_opt format.[i] Print_.[ ('-', left); ('0', zero); ('+', plus); (' ', space); ('#', sharp) ] with
    | Some flag -> flags (i + 1) (style lor flag)
    | None -> (number i 0, style)
  in
  let (i, width), style = flags 1 (Char.code format.[last]) in
  (* To C, # does not group decimal digits. *)
  let style = if String.contains "diu" format.[last] then style land lnot Print_.sharp else style in
  let style, precision = if format.[i] = '.' then (style lor Print_.precise, snd (number (i + 1) 0)) else (style, 0) in
  print (Print_.plain (( := ) text) ignore) style width precision x;
  !text

let format_int format n = converted Print_.int format n
let format_int32 format n = converted Print_.int32 format n
let format_int64 format n = converted Print_.int64 format n
let format_nativeint format n = converted Print_.nativeint format n
let format_float format x = converted Print_.float format x

(* Big arrays *)

open Bigarray

let ba_create = Genarray.create
let ba_kind = Genarray.kind
let ba_layout = Genarray.layout
let ba_num_dims = Genarray.num_dims
let ba_dim = Genarray.nth_dim
let ba_change_layout = Genarray.change_layout
let ba_get = Genarray.get
let ba_set = Genarray.set
let ba_blit = Genarray.blit
let ba_fill = Genarray.fill
let ba_dim_1 = Array3.dim1
let ba_dim_2 = Array3.dim2
let ba_dim_3 = Array3.dim3
let ba_get_1 = Array1.get
let ba_get_2 = Array2.get
let ba_get_3 = Array3.get
let ba_set_1 = Array1.set
let ba_set_2 = Array2.set
let ba_set_3 = Array3.set
let ba_unsafe_get_1 = Array1.unsafe_get
let ba_unsafe_get_2 = Array2.unsafe_get
let ba_unsafe_get_3 = Array3.unsafe_get
let ba_unsafe_set_1 = Array1.unsafe_set
let ba_unsafe_set_2 = Array2.unsafe_set
let ba_unsafe_set_3 = Array3.unsafe_set

(* Words in a big array of bytes. *)

let offset (t : _ Big_.t) at width = if Core_.within t.dim1 at width then Prim_.add t.first at else raise Core_.out_of_bounds
let load width (t : _ Big_.t) at = Big_store_.load t.store (offset t at width)
let save width (t : _ Big_.t) at word = Big_store_.save t.store (offset t at width) word
let big_get_16 t at = Shorts_.to_unsigned (load 2 t at)
let big_get_32 t at : int32 = load 4 t at
let big_get_64 t at : int64 = load 8 t at
let big_set_16 t at n = save 2 t at (Shorts_.of_int n)
let big_set_32 t at (n : int32) = save 4 t at n
let big_set_64 t at (n : int64) = save 8 t at n
