(* The comparisons and hashes that the module of every simple type offers. *)
open Core_

module Make (T : sig type t end) = struct
  let compare (a : T.t) b = compare a b
  let equal (a : T.t) b = a = b
  let seeded_hash seed (x : T.t) = Prim_.hash 10 100 seed x
  let hash x = seeded_hash 0 x
end
