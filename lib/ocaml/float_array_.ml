(* Float.Array. A floatarray is a float array under another name. *)
open Stdlib

type t = floatarray

external plain : t -> float array = "%identity"
external named : float array -> t = "%identity"
external length : t -> int = "%prim length"
external unsafe_get : t -> int -> float = "%prim arrayGet"
external unsafe_set : t -> int -> float -> unit = "%prim arraySet"

let check_size name n = if n < 0 then invalid_arg name

let check_same name a b =
  if length a <> length b then invalid_arg ("Float.Array." ^ name ^ ": arrays must have the same length")

let get a i = Array.get (plain a) i
let set a i x = Array.set (plain a) i x
let create n = named (Array.create_float n)
let make n x = named (Array.make n x)
let init n f = check_size "Float.Array.init" n; named (Array.init n f)

let make_matrix rows columns x =
  check_size "Float.Array.make_matrix" columns;
  Array.map named (Array.make_matrix rows columns x)

let init_matrix rows columns f =
  check_size "Float.Array.init_matrix" columns;
  Array.map named (Array.init_matrix rows columns f)

let append a b = named (Array.append (plain a) (plain b))
let concat arrays = named (Array.concat (List.map plain arrays))
let copy a = named (Array.copy (plain a))
let sub a start count = Core_.check_range "Float.Array.sub" (length a) start count; named (Array.sub (plain a) start count)
let fill a start count x = Core_.check_range "Float.Array.fill" (length a) start count; Array.fill (plain a) start count x

let blit (source : t) from (target : t) at count =
  Core_.checked_copy "Float.array.blit" source from target at count

let to_list a = Array.to_list (plain a)
let of_list l = named (Array.of_list l)
let to_seq a = Array.to_seq (plain a)
let to_seqi a = Array.to_seqi (plain a)
let of_seq s = named (Array.of_seq s)
let map_to_array f a = Array.map f (plain a)
let map_from_array f a = named (Array.map f a)
let map f a = map_from_array f (plain a)
let mapi f a = named (Array.mapi f (plain a))
let iter2 f a b = check_same "iter2" a b; Array.iter2 f (plain a) (plain b)
let map2 f a b = check_same "map2" a b; named (Array.map2 f (plain a) (plain b))
let fold_left f init a = Array.fold_left f init (plain a)
let fold_right f a init = Array.fold_right f (plain a) init
let mem_ieee x a = Array.exists (fun y -> x = y) (plain a)
let shuffle ~rand a = Array.shuffle ~rand:(fun n -> let j = rand n in Core_.check_index (length a) j; j) (plain a)
let mem x a = Array.mem x (plain a)
let iter f a = Array.iter f (plain a)
let iteri f a = Array.iteri f (plain a)
let map_inplace f a = Array.map_inplace f (plain a)
let mapi_inplace f a = Array.mapi_inplace f (plain a)
let for_all f a = Array.for_all f (plain a)
let exists f a = Array.exists f (plain a)
let find_opt f a = Array.find_opt f (plain a)
let find_index f a = Array.find_index f (plain a)
let find_map f a = Array.find_map f (plain a)
let find_mapi f a = Array.find_mapi f (plain a)
let sort f a = Array.sort f (plain a)
let stable_sort f a = Array.stable_sort f (plain a)
let fast_sort f a = Array.fast_sort f (plain a)
