(* Weak pointers for lib/ocaml. runtime/c/basalt.h describes their roles. *)
structure OCamlWeak_ :
sig
  val new : 'a -> 'a weak
  val newAs : int64 * 'a -> 'a weak
  val isAlive : 'a weak -> bool
  val isRescued : 'a weak -> bool
  val get : 'a weak -> 'a option
end =
struct
  val new = _prim "weakNew" : 'a -> 'a weak;
  val isAlive = _prim "weakAlive" : 'a weak -> bool;
  val target = _prim "weakGet" : 'a weak -> 'a;
  val locate = _prim "locate" : 'a weak -> int64;

  fun get w = if isAlive w then SOME (target w) else NONE

  fun newAs (role, x) =
    let val w = new x
    in (_import "basalt_set_weak_role" : int64 * int64 -> unit;) (locate w, role); w end

  fun isRescued w = (_import "basalt_is_rescued" : int64 -> bool;) (locate w)
end
