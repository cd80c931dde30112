(* Functions that the compiler writes for each type at which a program uses them. See docs/run-time-types.md. *)
signature BASALT =
sig
  val show : 'a -> string
  val typeName : 'a -> string
end

structure Basalt : BASALT =
struct
  val show = Show_.show

  val nameOfType = _prim "typeName" : 'a * 'names -> string;
  fun typeName x = nameOfType (x, {int = 0, word = 0w0, real = 0.0, char = #" ", string = ""})
end
