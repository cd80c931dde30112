(* One of two kinds of value. *)

type ('a, 'b) t = Left of 'a | Right of 'b

val left : 'a -> ('a, 'b) t
val right : 'a -> ('b, 'a) t
val fold : left:('a -> 'b) -> right:('c -> 'b) -> ('a, 'c) t -> 'b
val is_left : ('a, 'b) t -> bool
val is_right : ('a, 'b) t -> bool
val find_left : ('a, 'b) t -> 'a option
val find_right : ('a, 'b) t -> 'b option
val map : left:('a -> 'b) -> right:('c -> 'd) -> ('a, 'c) t -> ('b, 'd) t
val map_left : ('a -> 'b) -> ('a, 'c) t -> ('b, 'c) t
val map_right : ('a -> 'b) -> ('c, 'a) t -> ('c, 'b) t
val iter : left:('a -> unit) -> right:('b -> unit) -> ('a, 'b) t -> unit
val for_all : left:('a -> bool) -> right:('b -> bool) -> ('a, 'b) t -> bool
val equal : left:('a -> 'a -> bool) -> right:('b -> 'b -> bool) -> ('a, 'b) t -> ('a, 'b) t -> bool
val compare : left:('a -> 'a -> int) -> right:('b -> 'b -> int) -> ('a, 'b) t -> ('a, 'b) t -> int
