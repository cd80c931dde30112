(* Float.Array, with labels. *)
open Stdlib

include module type of struct include Float_array_ end

val init : int -> f:(int -> float) -> t
val sub : t -> pos:int -> len:int -> t
val blit : src:t -> src_pos:int -> dst:t -> dst_pos:int -> len:int -> unit
val fold_left : f:('a -> float -> 'a) -> init:'a -> t -> 'a
val fold_right : f:(float -> 'a -> 'a) -> t -> init:'a -> 'a
val iter : f:(float -> unit) -> t -> unit
val iteri : f:(int -> float -> unit) -> t -> unit
val map : f:(float -> float) -> t -> t
val mapi : f:(int -> float -> float) -> t -> t
val for_all : f:(float -> bool) -> t -> bool
val exists : f:(float -> bool) -> t -> bool
val make_matrix : dimx:int -> dimy:int -> float -> t array
val init_matrix : dimx:int -> dimy:int -> f:(int -> int -> float) -> t array
val fill : t -> pos:int -> len:int -> float -> unit
val iter2 : f:(float -> float -> unit) -> t -> t -> unit
val map2 : f:(float -> float -> float) -> t -> t -> t
val mem : float -> set:t -> bool
val sort : cmp:(float -> float -> int) -> t -> unit
val stable_sort : cmp:(float -> float -> int) -> t -> unit
val fast_sort : cmp:(float -> float -> int) -> t -> unit
val map_inplace : f:(float -> float) -> t -> unit
val mapi_inplace : f:(int -> float -> float) -> t -> unit
val find_opt : f:(float -> bool) -> t -> float option
val find_index : f:(float -> bool) -> t -> int option
val find_map : f:(float -> 'a option) -> t -> 'a option
val find_mapi : f:(int -> float -> 'a option) -> t -> 'a option
val mem_ieee : float -> set:t -> bool
val map_to_array : f:(float -> 'a) -> t -> 'a array
val map_from_array : f:('a -> float) -> 'a array -> t
