(* Lists. *)

type 'a t = 'a list = [] | ( :: ) of 'a * 'a list

val fold_left : ('a -> 'b -> 'a) -> 'a -> 'b t -> 'a
val fold_right : ('a -> 'b -> 'b) -> 'a t -> 'b -> 'b
val length : 'a t -> int
val is_empty : 'a t -> bool
val cons : 'a -> 'a list -> 'a t
val hd : 'a t -> 'a
val tl : 'a t -> 'a list
val compare_lengths : 'a t -> 'b t -> int
val compare_length_with : 'a t -> int -> int
val drop : int -> 'a t -> 'a t
val take : int -> 'a t -> 'a t
val nth_opt : 'a t -> int -> 'a option
val nth : 'a t -> int -> 'a
val append : 'a list -> 'a list -> 'a list
val rev_append : 'a t -> 'a t -> 'a t
val rev : 'a t -> 'a t
val concat : 'a list t -> 'a t
val flatten : 'a list t -> 'a t
val init : int -> (int -> 'a) -> 'a t
val iter : ('a -> unit) -> 'a t -> unit
val iteri : (int -> 'a -> unit) -> 'a t -> unit
val rev_map : ('a -> 'b) -> 'a t -> 'b t
val map : ('a -> 'b) -> 'a t -> 'b t
val mapi : (int -> 'a -> 'b) -> 'a t -> 'b t
val filter_map : ('a -> 'b option) -> 'a t -> 'b t
val concat_map : ('a -> 'b list) -> 'a t -> 'b t
val fold_left_map : ('a -> 'b -> 'a * 'c) -> 'a -> 'b t -> 'a * 'c t
val fold_left2 : ('a -> 'b -> 'c -> 'a) -> 'a -> 'b t -> 'c t -> 'a
val iter2 : ('a -> 'b -> unit) -> 'a t -> 'b t -> unit
val rev_map2 : ('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
val fold_right2 : ('a -> 'b -> 'c -> 'c) -> 'a t -> 'b t -> 'c -> 'c
val map2 : ('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
val combine : 'a t -> 'b t -> ('a * 'b) t
val split : ('a * 'b) t -> 'a t * 'b t
val exists2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
val for_all2 : ('a -> 'b -> bool) -> 'a t -> 'b t -> bool
val equal : ('a -> 'a -> bool) -> 'a list -> 'a list -> bool
val drop_while : ('a -> bool) -> 'a t -> 'a t
val take_while : ('a -> bool) -> 'a t -> 'a t
val for_all : ('a -> bool) -> 'a t -> bool
val exists : ('a -> bool) -> 'a t -> bool
val find : ('a -> bool) -> 'a t -> 'a
val find_opt : ('a -> bool) -> 'a t -> 'a option
val find_mapi : (int -> 'a -> 'b option) -> 'a t -> 'b option
val find_map : ('a -> 'b option) -> 'a t -> 'b option
val find_index : ('a -> bool) -> 'a t -> int option
val mem : 'a -> 'a t -> bool
val memq : 'a -> 'a t -> bool
val filteri : (int -> 'a -> bool) -> 'a t -> 'a t
val filter : ('a -> bool) -> 'a t -> 'a t
val find_all : ('a -> bool) -> 'a t -> 'a t
val partition_map : ('a -> ('b, 'c) Either.t) -> 'a t -> 'b t * 'c t
val partition : ('a -> bool) -> 'a t -> 'a t * 'a t
val assoc : 'a -> ('a * 'b) t -> 'b
val assq : 'a -> ('a * 'b) t -> 'b
val assoc_opt : 'a -> ('a * 'b) t -> 'b option
val assq_opt : 'a -> ('a * 'b) t -> 'b option
val mem_assoc : 'a -> ('a * 'b) t -> bool
val mem_assq : 'a -> ('a * 'b) t -> bool
val remove_assoc : 'a -> ('a * 'b) t -> ('a * 'b) t
val remove_assq : 'a -> ('a * 'b) t -> ('a * 'b) t
val merge : ('a -> 'a -> int) -> 'a t -> 'a t -> 'a t
val stable_sort : ('a -> 'a -> int) -> 'a t -> 'a t
val sort : ('a -> 'a -> int) -> 'a t -> 'a t
val fast_sort : ('a -> 'a -> int) -> 'a t -> 'a t
val sort_uniq : ('a -> 'a -> int) -> 'a t -> 'a t
val compare : ('a -> 'a -> int) -> 'a list -> 'a list -> int
val to_seq : 'a t -> 'a Seq.t
val of_seq : 'a Seq.t -> 'a t
