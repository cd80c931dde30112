(* Copying between bytes and a big array of bytes, whose elements are characters or integers. Ranges are unchecked. *)
open Stdlib
open Bigarray

type 'a t = ('a, int8_unsigned_elt, c_layout) Array1.t

let store (type a) data count (target : a t) at =
  let element : char -> a = match Array1.kind target with Char -> fun c -> c | Int8_unsigned -> int_of_char in
  for i = 0 to count - 1 do Array1.unsafe_set target (at + i) (element (Prim_.bytes_get data i)) done

let load (type a) (source : a t) from count =
  let byte : a -> char = match Array1.kind source with Char -> fun c -> c | Int8_unsigned -> Core_.unsafe_chr in
  let data = Prim_.new_bytes count in
  for i = 0 to count - 1 do Prim_.bytes_set data i (byte (Array1.unsafe_get source (from + i))) done;
  data
