type t
type raw_data = nativeint

external repr : 'a -> t = "%identity"
external obj : t -> 'a = "%identity"
external magic : 'a -> 'b = "%identity"
external tag : t -> int = "%prim tagOf"
external size : t -> int = "%prim fieldCount"
external field : t -> int -> t = "%prim fieldOf"
external dup : t -> t = "%prim duplicate"
external reachable_bytes : t -> int = "%prim size"

let first_non_constant_constructor_tag = 0
let last_non_constant_constructor_tag = 243
let forcing_tag = 244
let cont_tag = 245
let lazy_tag = 246
let closure_tag = 247
let object_tag = 248
let infix_tag = 249
let forward_tag = 250
let no_scan_tag = 251
let abstract_tag = 251
let string_tag = 252
let double_tag = 253
let double_array_tag = 254
let custom_tag = 255
let int_tag = 1000
let out_of_heap_tag = 1001
let unaligned_tag = 1002
let is_int x = tag x = int_tag
let is_block x = not (is_int x)
let double_field x i : float = obj (field x i)
let reachable_words x = reachable_bytes x / 8

(* A build stops at a use of one of these, unless nothing can call it. *)
external set_field : t -> int -> t -> unit = "%refuse Obj.set_field"
external set_double_field : t -> int -> float -> unit = "%refuse Obj.set_double_field"
external raw_field : t -> int -> raw_data = "%refuse Obj.raw_field"
external set_raw_field : t -> int -> raw_data -> unit = "%refuse Obj.set_raw_field"
external new_block : int -> int -> t = "%refuse Obj.new_block"
external with_tag : int -> t -> t = "%refuse Obj.with_tag"
external add_offset : t -> Int32.t -> t = "%refuse Obj.add_offset"

module Extension_constructor = struct
  type t = extension_constructor

  let of_val x = try Extension_.of_exn (magic x) with Failure _ -> Stdlib.invalid_arg "Obj.extension_constructor"
  let name c = Extension_.name c
  let id c = Extension_.id c
end
