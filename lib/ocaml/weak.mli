(* Arrays and sets that do not keep their elements alive. Numbers of every type stay. *)

type !'a t

val create : int -> 'a t
val length : 'a t -> int
val get : 'a t -> int -> 'a option

(* Gives the value itself, as get does. *)
val get_copy : 'a t -> int -> 'a option
val check : 'a t -> int -> bool
val set : 'a t -> int -> 'a option -> unit
val fill : 'a t -> int -> int -> 'a option -> unit
val blit : 'a t -> int -> 'a t -> int -> int -> unit

module type S = Weak_sig_.Set

module Make (H : Hashtbl.HashedType) : S with type data = H.t
