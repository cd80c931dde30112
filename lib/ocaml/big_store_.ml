(* The elements of big arrays, as bytes. Each type of array is compiled apart and holds one kind, so the tests of the
   kind here fold away; so does Mapped, in a program that maps no file. *)
open Stdlib
open Big_kinds_

external memmove : int64 -> int64 -> int -> int64 = "%c memmove"

(* A mapping lasts as long as the reference to its address. *)
type t = Heap of bytes | Mapped of int64 ref

let address base (at : int) = Prim_.add !base (Prim_.resize at)

let[@inline] load store at =
  match store with
  | Heap data -> Prim_.load data at
  | Mapped base -> let x = Prim_.peek (address base at) in Prim_.touch base; x

let[@inline] save store at x =
  match store with Heap data -> Prim_.store data at x | Mapped base -> Prim_.poke (address base at) x; Prim_.touch base

let copy source from target at count =
  match (source, target) with
  | Heap source, Heap target -> Prim_.copy target at source from count
  | Mapped s, Mapped t -> ignore (memmove (address t at) (address s from) count); Prim_.touch s; Prim_.touch t
  | _ -> for i = 0 to count - 1 do save target (at + i) (load source (from + i) : char) done

(* Reals of 16 bits have a sign, an exponent of 5 bits and a fraction of 10. *)

let half_of_bits bits =
  let exponent = (bits lsr 10) land 31 and fraction = bits land 1023 in
  let magnitude =
    if exponent = 31 then if fraction = 0 then infinity else nan
    else if exponent = 0 then float fraction *. 0x1p-24
    else float ((1024 + fraction) lsl exponent) *. 0x1p-25
  in
  if bits >= 0x8000 then -.magnitude else magnitude

(* As OCaml does, this rounds to 32 bits first. *)
let bits_of_half x =
  let single = Int32.bits_of_float x in
  let magnitude = abs_float (Int32.float_of_bits single) in
  let exponent = max ((Int32.to_int single lsr 23) land 255 - 127) (-14) in
  let nearest y = int_of_float (y +. 0x1p52 -. 0x1p52) in
  (if single < 0l then 0x8000 else 0)
  lor
  if magnitude <> magnitude then 0x7E00
  else if exponent > 15 then 0x7C00
  else ((exponent + 14) lsl 10) + nearest (ldexp magnitude (10 - exponent))

let[@inline] get (type a b) (kind : (a, b) kind) store (i : int) : a =
  let at = Prim_.mul i (kind_size_in_bytes kind) in
  match kind with
  | Float64 -> (load store at : float)
  | Float32 -> Int32.float_of_bits (load store at)
  | Float16 -> half_of_bits (Shorts_.to_unsigned (load store at))
  | Char -> (load store at : char)
  | Int8_signed -> (Prim_.resize (load store at : char) : int)
  | Int8_unsigned -> (Prim_.unsigned_resize (load store at : char) : int)
  | Int16_signed -> Shorts_.to_signed (load store at)
  | Int16_unsigned -> Shorts_.to_unsigned (load store at)
  | Int32 -> (load store at : int32)
  | Int64 -> (load store at : int64)
  | Nativeint -> (load store at : nativeint)
  | Int -> let n : int = load store at in (match store with Heap _ -> n | Mapped _ -> Prim_.wrap63 n)
  | Complex32 -> { Complex.re = Int32.float_of_bits (load store at); im = Int32.float_of_bits (load store (Prim_.add at 4)) }
  | Complex64 -> { Complex.re = load store at; im = load store (Prim_.add at 8) }

let[@inline] set (type a b) (kind : (a, b) kind) store (i : int) (x : a) =
  let at = Prim_.mul i (kind_size_in_bytes kind) in
  match kind with
  | Float64 -> let x : float = x in save store at x
  | Float32 -> save store at (Int32.bits_of_float x)
  | Float16 -> save store at (Shorts_.of_int (bits_of_half x))
  | Char -> let x : char = x in save store at x
  | Int8_signed -> save store at (Char.unsafe_chr x)
  | Int8_unsigned -> save store at (Char.unsafe_chr x)
  | Int16_signed -> save store at (Shorts_.of_int x)
  | Int16_unsigned -> save store at (Shorts_.of_int x)
  | Int32 -> let x : int32 = x in save store at x
  | Int64 -> let x : int64 = x in save store at x
  | Nativeint -> let x : nativeint = x in save store at x
  | Int -> let x : int = x in save store at x
  | Complex32 -> save store at (Int32.bits_of_float x.Complex.re); save store (Prim_.add at 4) (Int32.bits_of_float x.Complex.im)
  | Complex64 -> save store at x.Complex.re; save store (Prim_.add at 8) x.Complex.im

(* Not every word is an int, so those start as zero. *)
let create (type a b) (kind : (a, b) kind) count =
  let size = count * kind_size_in_bytes kind in
  Heap (match kind with Int -> Bytes.make size '\000' | _ -> Bytes.create size)
