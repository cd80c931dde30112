(* The signatures of Weak and Ephemeron. *)
open Stdlib

module type Set = sig
  type data
  type t

  val create : int -> t
  val clear : t -> unit
  val add : t -> data -> unit
  val merge : t -> data -> data
  val remove : t -> data -> unit
  val mem : t -> data -> bool
  val find : t -> data -> data
  val find_opt : t -> data -> data option
  val find_all : t -> data -> data list
  val fold : (data -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  val iter : (data -> unit) -> t -> unit
  val count : t -> int
  val stats : t -> int * int * int * int * int * int
end

module type Table = sig
  type key
  type !'a t

  val create : int -> 'a t
  val length : 'a t -> int
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val clean : 'a t -> unit
  val copy : 'a t -> 'a t
  val find_opt : 'a t -> key -> 'a option
  val find : 'a t -> key -> 'a
  val find_all : 'a t -> key -> 'a list
  val mem : 'a t -> key -> bool
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val replace : 'a t -> key -> 'a -> unit
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
  val stats : 'a t -> Hashtbl.statistics
  val stats_alive : 'a t -> Hashtbl.statistics
end

module type SeededTable = sig
  include Table

  val create : ?random:bool -> int -> 'a t
end
