(* Hashtbl, Set and Map, with labels. *)

module Hashtbl : sig
  type (!'a, !'b) t = ('a, 'b) Hashtbl.t

  type statistics = Hashtbl.statistics = {
    num_bindings : int;
    num_buckets : int;
    max_bucket_length : int;
    bucket_histogram : int array;
  }

  val add : ('a, 'b) t -> key:'a -> data:'b -> unit
  val replace : ('a, 'b) t -> key:'a -> data:'b -> unit
  val fold : f:(key:'a -> data:'b -> 'c -> 'c) -> ('a, 'b) t -> init:'c -> 'c
  val iter : f:(key:'a -> data:'b -> unit) -> ('a, 'b) t -> unit
  val filter_map_inplace : f:(key:'a -> data:'b -> 'b option) -> ('a, 'b) t -> unit
  val create : ?random:bool -> int -> ('a, 'b) t
  val length : ('a, 'b) t -> int
  val clear : ('a, 'b) t -> unit
  val reset : ('a, 'b) t -> unit
  val copy : ('a, 'b) t -> ('a, 'b) t
  val to_seq : ('k, 'v) t -> ('k * 'v) Seq.t
  val to_seq_keys : ('a, 'b) t -> 'a Seq.t
  val to_seq_values : ('a, 'b) t -> 'b Seq.t
  val stats : ('a, 'b) t -> statistics
  val seeded_hash_param : int -> int -> int -> 'a -> int
  val hash_param : int -> int -> 'a -> int
  val seeded_hash : int -> 'a -> int
  val hash : 'a -> int
  val randomize : unit -> unit
  val is_randomized : unit -> bool
  val mem : ('a, 'b) t -> 'a -> bool
  val find : ('a, 'b) t -> 'a -> 'b
  val find_opt : ('a, 'b) t -> 'a -> 'b option
  val find_all : ('a, 'b) t -> 'a -> 'b list
  val remove : ('a, 'b) t -> 'a -> unit
  val add_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
  val replace_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
  val of_seq : ('a * 'b) Seq.t -> ('a, 'b) t
  val rebuild : ?random:bool -> ('a, 'b) t -> ('a, 'b) t

  module type HashedType = Hashtbl.HashedType
  module type SeededHashedType = Hashtbl.SeededHashedType
  module type S = Labels_sig_.TABLE
  module type SeededS = Labels_sig_.SEEDED_TABLE

  module Make (H : HashedType) : S with type key = H.t and type 'a t = 'a Hashtbl.Make(H).t
  module MakeSeeded (H : SeededHashedType) : SeededS with type key = H.t and type 'a t = 'a Hashtbl.MakeSeeded(H).t
end

module Set : sig
  module type OrderedType = Set.OrderedType
  module type S = Labels_sig_.SET

  module Make (Ord : OrderedType) : S with type elt = Ord.t and type t = Set.Make(Ord).t
end

module Map : sig
  module type OrderedType = Map.OrderedType
  module type S = Labels_sig_.MAP

  module Make (Ord : OrderedType) : S with type key = Ord.t and type 'a t = 'a Map.Make(Ord).t
end
