(* Hash tables. *)

type (!'a, !'b) t

type statistics = Table_.statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

val create : ?random:bool -> int -> ('a, 'b) t
val length : ('a, 'b) t -> int
val clear : ('a, 'b) t -> unit
val reset : ('a, 'b) t -> unit
val copy : ('a, 'b) t -> ('a, 'b) t
val fold : ('a -> 'b -> 'c -> 'c) -> ('a, 'b) t -> 'c -> 'c
val iter : ('a -> 'b -> unit) -> ('a, 'b) t -> unit
val filter_map_inplace : ('a -> 'b -> 'b option) -> ('a, 'b) t -> unit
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
val add : ('a, 'b) t -> 'a -> 'b -> unit
val find_all : ('a, 'b) t -> 'a -> 'b list
val replace : ('a, 'b) t -> 'a -> 'b -> unit
val remove : ('a, 'b) t -> 'a -> unit
val add_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
val replace_seq : ('a, 'b) t -> ('a * 'b) Seq.t -> unit
val of_seq : ('a * 'b) Seq.t -> ('a, 'b) t
val rebuild : ?random:bool -> ('a, 'b) t -> ('a, 'b) t

module type HashedType = Table_sig_.HashedType
module type SeededHashedType = Table_sig_.SeededHashedType
module type S = Table_sig_.S
module type SeededS = Table_sig_.SeededS

module Make (H : HashedType) : S with type key = H.t
module MakeSeeded (H : SeededHashedType) : SeededS with type key = H.t
