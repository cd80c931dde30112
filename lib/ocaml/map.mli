(* Persistent maps from an ordered type. *)

module type OrderedType = Tree_sig_.ORDERED
module type S = Tree_sig_.MAP

module Make (Ord : OrderedType) : S with type key = Ord.t
