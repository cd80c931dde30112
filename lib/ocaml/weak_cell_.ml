(* One weak pointer. Only a major collection clears it. *)
open Stdlib

external watch : 'a -> unit -> 'a option = "%sml OCamlWeak_.watch"
external watch_as : int * 'a -> unit -> 'a option = "%sml OCamlWeak_.watchAs"
external guard : 'a -> unit -> 'a option = "%sml OCamlWeak_.guard"
external tag : 'a -> int = "%prim tagOf"

(* A number is no object, so it never dies. *)
type 'a t = Empty | Number of 'a | Watched of (unit -> 'a option)

let is_number x = let tag = tag x in tag = Obj.int_tag || tag = Obj.double_tag

(* A pointer that is dead from the start is to a number too, such as an int64. *)
let holding x read = match read () with None -> Number x | Some _ -> Watched read
let make x = if is_number x then Number x else holding x (watch x)
let make_as role x = if is_number x then Number x else holding x (watch_as (role, x))
let get = function Empty -> None | Number x -> Some x | Watched read -> read ()
let is_alive cell = Option.is_some (get cell)

(* An ephemeron is some pointers that share a serial number. The collector keeps its data while all its keys live. *)
let serials = ref 0
let new_serial () = incr serials; !serials
let key serial x = make_as ((8 * serial) + 1) x
let data serial x = make_as ((8 * serial) + 3) x
