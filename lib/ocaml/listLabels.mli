(* List, with labels. *)

include module type of struct include List end

val compare_length_with : 'a t -> len:int -> int
val init : len:int -> f:(int -> 'a) -> 'a t
val equal : eq:('a -> 'a -> bool) -> 'a list -> 'a list -> bool
val compare : cmp:('a -> 'a -> int) -> 'a list -> 'a list -> int
val fold_left : f:('a -> 'b -> 'a) -> init:'a -> 'b t -> 'a
val fold_left_map : f:('a -> 'b -> 'a * 'c) -> init:'a -> 'b t -> 'a * 'c t
val fold_right : f:('a -> 'b -> 'b) -> 'a t -> init:'b -> 'b
val fold_left2 : f:('a -> 'b -> 'c -> 'a) -> init:'a -> 'b t -> 'c t -> 'a
val fold_right2 : f:('a -> 'b -> 'c -> 'c) -> 'a t -> 'b t -> init:'c -> 'c
val mem : 'a -> set:'a t -> bool
val memq : 'a -> set:'a t -> bool
val mem_assoc : 'a -> map:('a * 'b) t -> bool
val mem_assq : 'a -> map:('a * 'b) t -> bool
val merge : cmp:('a -> 'a -> int) -> 'a t -> 'a t -> 'a t
val sort : cmp:('a -> 'a -> int) -> 'a t -> 'a t
val stable_sort : cmp:('a -> 'a -> int) -> 'a t -> 'a t
val fast_sort : cmp:('a -> 'a -> int) -> 'a t -> 'a t
val sort_uniq : cmp:('a -> 'a -> int) -> 'a t -> 'a t
val iter2 : f:('a -> 'b -> unit) -> 'a t -> 'b t -> unit
val map2 : f:('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
val rev_map2 : f:('a -> 'b -> 'c) -> 'a t -> 'b t -> 'c t
val for_all2 : f:('a -> 'b -> bool) -> 'a t -> 'b t -> bool
val exists2 : f:('a -> 'b -> bool) -> 'a t -> 'b t -> bool
val iter : f:('a -> unit) -> 'a t -> unit
val iteri : f:(int -> 'a -> unit) -> 'a t -> unit
val map : f:('a -> 'b) -> 'a t -> 'b t
val mapi : f:(int -> 'a -> 'b) -> 'a t -> 'b t
val rev_map : f:('a -> 'b) -> 'a t -> 'b t
val filter_map : f:('a -> 'b option) -> 'a t -> 'b t
val concat_map : f:('a -> 'b list) -> 'a t -> 'b t
val for_all : f:('a -> bool) -> 'a t -> bool
val exists : f:('a -> bool) -> 'a t -> bool
val find : f:('a -> bool) -> 'a t -> 'a
val find_opt : f:('a -> bool) -> 'a t -> 'a option
val find_index : f:('a -> bool) -> 'a t -> int option
val find_map : f:('a -> 'b option) -> 'a t -> 'b option
val find_mapi : f:(int -> 'a -> 'b option) -> 'a t -> 'b option
val filter : f:('a -> bool) -> 'a t -> 'a t
val find_all : f:('a -> bool) -> 'a t -> 'a t
val filteri : f:(int -> 'a -> bool) -> 'a t -> 'a t
val take_while : f:('a -> bool) -> 'a t -> 'a t
val drop_while : f:('a -> bool) -> 'a t -> 'a t
val partition : f:('a -> bool) -> 'a t -> 'a t * 'a t
val partition_map : f:('a -> ('b, 'c) Either.t) -> 'a t -> 'b t * 'c t
