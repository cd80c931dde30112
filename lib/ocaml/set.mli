(* Persistent sets over an ordered type. *)

module type OrderedType = Tree_sig_.ORDERED
module type S = Tree_sig_.SET

module Make (Ord : OrderedType) : S with type elt = Ord.t
