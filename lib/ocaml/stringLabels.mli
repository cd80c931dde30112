(* String, with labels. *)

include module type of struct include String end

val init : int -> f:(int -> char) -> string
val sub : string -> pos:int -> len:int -> string
val blit : src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
val fold_left : f:('a -> char -> 'a) -> init:'a -> string -> 'a
val fold_right : f:(char -> 'a -> 'a) -> string -> init:'a -> 'a
val iter : f:(char -> unit) -> string -> unit
val iteri : f:(int -> char -> unit) -> string -> unit
val map : f:(char -> char) -> string -> string
val mapi : f:(int -> char -> char) -> string -> string
val for_all : f:(char -> bool) -> string -> bool
val exists : f:(char -> bool) -> string -> bool
val concat : sep:string -> string list -> string
val split_on_char : sep:char -> string -> string list
val unsafe_blit : src:string -> src_pos:int -> dst:bytes -> dst_pos:int -> len:int -> unit
