(* The signatures of MoreLabels. *)
open Stdlib

module type TABLE = sig
  include Table_sig_.S

  val add : 'a t -> key:key -> data:'a -> unit
  val replace : 'a t -> key:key -> data:'a -> unit
  val fold : f:(key:key -> data:'a -> 'b -> 'b) -> 'a t -> init:'b -> 'b
  val iter : f:(key:key -> data:'a -> unit) -> 'a t -> unit
  val filter_map_inplace : f:(key:key -> data:'a -> 'a option) -> 'a t -> unit
end

module type SEEDED_TABLE = sig
  include TABLE

  val create : ?random:bool -> int -> 'a t
end

module type SET = sig
  include Tree_sig_.SET

  val find_first : f:(elt -> bool) -> t -> elt
  val find_first_opt : f:(elt -> bool) -> t -> elt option
  val find_last : f:(elt -> bool) -> t -> elt
  val find_last_opt : f:(elt -> bool) -> t -> elt option
  val fold : f:(elt -> 'a -> 'a) -> t -> init:'a -> 'a
  val iter : f:(elt -> unit) -> t -> unit
  val exists : f:(elt -> bool) -> t -> bool
  val for_all : f:(elt -> bool) -> t -> bool
  val filter : f:(elt -> bool) -> t -> t
  val partition : f:(elt -> bool) -> t -> t * t
  val filter_map : f:(elt -> elt option) -> t -> t
  val map : f:(elt -> elt) -> t -> t
end

module type MAP = sig
  include Tree_sig_.MAP

  val add : key:key -> data:'a -> 'a t -> 'a t
  val update : key:key -> f:('a option -> 'a option) -> 'a t -> 'a t
  val add_to_list : key:key -> data:'a -> 'a list t -> 'a list t
  val find_first : f:(key -> bool) -> 'a t -> key * 'a
  val find_first_opt : f:(key -> bool) -> 'a t -> (key * 'a) option
  val find_last : f:(key -> bool) -> 'a t -> key * 'a
  val find_last_opt : f:(key -> bool) -> 'a t -> (key * 'a) option
  val merge : f:(key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
  val union : f:(key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
  val compare : cmp:('a -> 'a -> int) -> 'a t -> 'a t -> int
  val equal : cmp:('a -> 'a -> bool) -> 'a t -> 'a t -> bool
  val fold : f:(key:key -> data:'a -> 'b -> 'b) -> 'a t -> init:'b -> 'b
  val iter : f:(key:key -> data:'a -> unit) -> 'a t -> unit
  val exists : f:(key -> 'a -> bool) -> 'a t -> bool
  val for_all : f:(key -> 'a -> bool) -> 'a t -> bool
  val filter : f:(key -> 'a -> bool) -> 'a t -> 'a t
  val partition : f:(key -> 'a -> bool) -> 'a t -> 'a t * 'a t
  val filter_map : f:(key -> 'a -> 'b option) -> 'a t -> 'b t
  val mapi : f:(key -> 'a -> 'b) -> 'a t -> 'b t
  val map : f:('a -> 'b) -> 'a t -> 'b t
end
