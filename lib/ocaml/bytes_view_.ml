(* Copying between bytes and a big array of bytes, whose elements are characters or integers. Ranges are unchecked. *)
open Stdlib
open Bigarray

type 'a t = ('a, int8_unsigned_elt, c_layout) Array1.t

let store data count (target : _ t) at =
  let { Big_.store; first; _ } = genarray_of_array1 target in
  Big_store_.copy (Heap data) 0 store (first + at) count

let load (source : _ t) from count =
  let { Big_.store; first; _ } = genarray_of_array1 source and data = Prim_.new_bytes count in
  Big_store_.copy store (first + from) (Heap data) 0 count;
  data
