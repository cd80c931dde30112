(* One weak pointer. Only a major collection clears it. runtime/c/basalt.h describes the roles. *)
open Stdlib

type 'a pointer

external watch : 'a -> 'a pointer = "%sml OCamlWeak_.new"
external watch_as : int * 'a -> 'a pointer = "%sml OCamlWeak_.newAs"
external has_target : 'a pointer -> bool = "%sml OCamlWeak_.isAlive"
external is_rescued : 'a pointer -> bool = "%sml OCamlWeak_.isRescued"
external target : 'a pointer -> 'a option = "%sml OCamlWeak_.get"
external tag : 'a -> int = "%prim tagOf"

(* For those who can tell that a target has died although a field, which is never read, still holds it. *)
external keep_holders : unit -> unit = "%keep_holders"

(* A number is no object, so it never dies. *)
type 'a t = Empty | Number of 'a | Watched of 'a pointer

let is_number x = let tag = tag x in tag = Obj.int_tag || tag = Obj.double_tag

(* A pointer that is dead from the start is to a number too, such as an int64. *)
let holding x pointer = if has_target pointer then Watched pointer else Number x
let make x = if is_number x then Number x else holding x (watch x)
let make_as role x = if is_number x then Number x else holding x (watch_as (role, x))
let get = function Empty -> None | Number x -> Some x | Watched pointer -> target pointer
let is_alive = function Empty -> false | Number _ -> true | Watched pointer -> has_target pointer

(* A guardian gives its value once nothing else reaches that. *)
let guard x = watch_as (3, x)
let rescued pointer = if is_rescued pointer then target pointer else None

(* An ephemeron is some pointers that share a serial number. The collector keeps its data while all its keys live. *)
let serials = ref 0
let new_serial () = incr serials; !serials
let key serial x = make_as ((8 * serial) + 1) x
let data serial x = make_as ((8 * serial) + 3) x
