(* Weak pointers for lib/ocaml, each as the function that reads it. runtime/c/basalt.h describes their roles. *)
structure OCamlWeak_ :
sig
  val watch : 'a -> unit -> 'a option
  val watchAs : int64 * 'a -> unit -> 'a option

  (* Gives the value once nothing else reaches it. *)
  val guard : 'a -> unit -> 'a option
end =
struct
  val new = _prim "weakNew" : 'a -> 'a weak;
  val isAlive = _prim "weakAlive" : 'a weak -> bool;
  val target = _prim "weakGet" : 'a weak -> 'a;
  val locate = _prim "locate" : 'a weak -> int64;
  val setRole = _import "basalt_set_weak_role" : int64 * int64 -> unit;
  val isRescued = _import "basalt_is_rescued" : int64 -> bool;
  val guardian : int64 = 3

  fun newAs (role, x) = let val w = new x in setRole (locate w, role); w end
  fun reader w = fn () => if isAlive w then SOME (target w) else NONE
  fun watch x = reader (new x)
  fun watchAs (role, x) = reader (newAs (role, x))
  fun guard x = let val w = newAs (guardian, x) in fn () => if isRescued (locate w) then reader w () else NONE end
end
