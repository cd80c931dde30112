(* Arrays that grow and shrink at their end. *)

type !'a t

val create : unit -> 'a t
val make : int -> 'a -> 'a t
val init : int -> (int -> 'a) -> 'a t
val length : 'a t -> int
val is_empty : 'a t -> bool
val get : 'a t -> int -> 'a
val set : 'a t -> int -> 'a -> unit
val find_last : 'a t -> 'a option
val get_last : 'a t -> 'a
val capacity : 'a t -> int
val set_capacity : 'a t -> int -> unit
val ensure_capacity : 'a t -> int -> unit
val ensure_extra_capacity : 'a t -> int -> unit
val fit_capacity : 'a t -> unit
val reset : 'a t -> unit
val truncate : 'a t -> int -> unit
val clear : 'a t -> unit
val remove_last : 'a t -> unit
val pop_last_opt : 'a t -> 'a option
val pop_last : 'a t -> 'a
val iteri : (int -> 'a -> unit) -> 'a t -> unit
val iter : ('a -> unit) -> 'a t -> unit
val exists : ('a -> bool) -> 'a t -> bool
val for_all : ('a -> bool) -> 'a t -> bool
val mem : 'a -> 'a t -> bool
val memq : 'a -> 'a t -> bool
val find_mapi : (int -> 'a -> 'b option) -> 'a t -> 'b option
val find_map : ('a -> 'b option) -> 'a t -> 'b option
val find_opt : ('a -> bool) -> 'a t -> 'a option
val find_index : ('a -> bool) -> 'a t -> int option
val fold_left : ('a -> 'b -> 'a) -> 'a -> 'b t -> 'a
val fold_right : ('a -> 'b -> 'b) -> 'a t -> 'b -> 'b
val mapi : (int -> 'a -> 'b) -> 'a t -> 'b t
val map : ('a -> 'b) -> 'a t -> 'b t
val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
val add_last : 'a t -> 'a -> unit
val append_array : 'a t -> 'a array -> unit
val append : 'a t -> 'a t -> unit
val append_iter : 'a t -> (('a -> unit) -> 'x -> unit) -> 'x -> unit
val append_list : 'a t -> 'a list -> unit
val append_seq : 'a t -> 'a Seq.t -> unit
val blit : src:'a t -> src_pos:int -> dst:'a t -> dst_pos:int -> len:int -> unit
val filter_map : ('a -> 'b option) -> 'a t -> 'b t
val filter : ('a -> bool) -> 'a t -> 'a t
val to_array : 'a t -> 'a array
val of_array : 'a array -> 'a t
val copy : 'a t -> 'a t
val to_list : 'a t -> 'a list
val of_list : 'a list -> 'a t
val of_seq : 'a Seq.t -> 'a t
val to_seq : 'a t -> 'a Seq.t
val to_seq_rev : 'a t -> 'a Seq.t
val to_seq_reentrant : 'a t -> 'a Seq.t
val to_seq_rev_reentrant : 'a t -> 'a Seq.t
