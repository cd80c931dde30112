(* Unchecked changes of type, and reading a value as OCaml would lay it out. *)

type t
type raw_data = nativeint

external repr : 'a -> t = "%identity"
external obj : t -> 'a = "%identity"
external magic : 'a -> 'b = "%identity"
external tag : t -> int = "%prim tagOf"
external size : t -> int = "%prim fieldCount"
external field : t -> int -> t = "%prim fieldOf"
val dup : t -> t
val first_non_constant_constructor_tag : int
val last_non_constant_constructor_tag : int
val forcing_tag : int
val cont_tag : int
val lazy_tag : int
val closure_tag : int
val object_tag : int
val infix_tag : int
val forward_tag : int
val no_scan_tag : int
val abstract_tag : int
val string_tag : int
val double_tag : int
val double_array_tag : int
val custom_tag : int
val int_tag : int
val out_of_heap_tag : int
val unaligned_tag : int
val is_int : t -> bool
val is_block : t -> bool
val double_field : t -> int -> float
val reachable_words : t -> int

(* A build stops at a use of one of these, unless nothing can call it. *)
external set_field : t -> int -> t -> unit = "%refuse Obj.set_field"
external set_double_field : t -> int -> float -> unit = "%refuse Obj.set_double_field"
external raw_field : t -> int -> raw_data = "%refuse Obj.raw_field"
external set_raw_field : t -> int -> raw_data -> unit = "%refuse Obj.set_raw_field"
external new_block : int -> int -> t = "%refuse Obj.new_block"
external with_tag : int -> t -> t = "%refuse Obj.with_tag"
external add_offset : t -> Int32.t -> t = "%refuse Obj.add_offset"

module Extension_constructor : sig
  type t = extension_constructor

  val of_val : 'a -> t
  val name : t -> string
  val id : t -> int
end
