signature MLTON_EXN =
sig
  val addExnMessager : (exn -> string option) -> unit
  val history : exn -> string list

  val defaultTopLevelHandler : exn -> 'a
  val getTopLevelHandler : unit -> exn -> unit
  val setTopLevelHandler : (exn -> unit) -> unit
  val topLevelHandler : exn -> 'a
end

signature MLTON_WORLD =
sig
  datatype status = Clone | Original

  val load : string -> 'a
  val save : string -> status
  val saveThread : string * Runnable_.t -> unit
end

structure MLtonExn_ : MLTON_EXN =
struct
  fun addExnMessager f =
    let val older = !Messagers_.message
    in Messagers_.message := (fn e => case f e of NONE => older e | found => found) end

  val history = History_.history

  fun defaultTopLevelHandler e = Toplevel_.report e
  fun topLevelHandler e = Toplevel_.handleUncaught e
  fun getTopLevelHandler () = getOpt (!Toplevel_.handler, defaultTopLevelHandler)
  fun setTopLevelHandler f = Toplevel_.handler := SOME f
end

structure NoWorlds_ =
struct
  fun refuse function = raise Fail (function ^ ": basalt cannot save or load the state of a running program")
end

structure MLtonWorld_ : MLTON_WORLD =
struct
  datatype status = Clone | Original

  fun load (_ : string) = NoWorlds_.refuse "MLton.World.load"
  fun save (_ : string) = NoWorlds_.refuse "MLton.World.save"
  fun saveThread (_ : string, _ : Runnable_.t) = NoWorlds_.refuse "MLton.World.saveThread"
end
