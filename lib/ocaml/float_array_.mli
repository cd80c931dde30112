(* Float.Array. *)
open Stdlib

type t = floatarray

external length : t -> int = "%prim length"
external unsafe_get : t -> int -> float = "%prim arrayGet"
external unsafe_set : t -> int -> float -> unit = "%prim arraySet"
val get : t -> int -> float
val set : t -> int -> float -> unit
val create : int -> t
val make : int -> float -> t
val init : int -> (int -> float) -> t
val make_matrix : int -> int -> float -> t array
val init_matrix : int -> int -> (int -> int -> float) -> t array
val append : t -> t -> t
val concat : t list -> t
val copy : t -> t
val sub : t -> int -> int -> t
val fill : t -> int -> int -> float -> unit
val blit : t -> int -> t -> int -> int -> unit
val to_list : t -> float list
val of_list : float list -> t
val to_seq : t -> float Seq.t
val to_seqi : t -> (int * float) Seq.t
val of_seq : float Seq.t -> t
val map_to_array : (float -> 'a) -> t -> 'a array
val map_from_array : ('a -> float) -> 'a array -> t
val map : (float -> float) -> t -> t
val mapi : (int -> float -> float) -> t -> t
val iter2 : (float -> float -> unit) -> t -> t -> unit
val map2 : (float -> float -> float) -> t -> t -> t
val fold_left : ('a -> float -> 'a) -> 'a -> t -> 'a
val fold_right : (float -> 'a -> 'a) -> t -> 'a -> 'a
val mem_ieee : float -> t -> bool
val shuffle : rand:(int -> int) -> t -> unit
val mem : float -> t -> bool
val iter : (float -> unit) -> t -> unit
val iteri : (int -> float -> unit) -> t -> unit
val map_inplace : (float -> float) -> t -> unit
val mapi_inplace : (int -> float -> float) -> t -> unit
val for_all : (float -> bool) -> t -> bool
val exists : (float -> bool) -> t -> bool
val find_opt : (float -> bool) -> t -> float option
val find_index : (float -> bool) -> t -> int option
val find_map : (float -> 'a option) -> t -> 'a option
val find_mapi : (int -> float -> 'a option) -> t -> 'a option
val sort : (float -> float -> int) -> t -> unit
val stable_sort : (float -> float -> int) -> t -> unit
val fast_sort : (float -> float -> int) -> t -> unit
