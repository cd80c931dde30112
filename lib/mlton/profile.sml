signature MLTON_PROFILE =
sig
  structure Data :
  sig
    type t

    val equals : t * t -> bool
    val free : t -> unit
    val malloc : unit -> t
    val write : t * string -> unit
  end

  val isOn : bool
  val withData : Data.t * (unit -> 'a) -> 'a
end

(* Data is a number that the profiler files its samples under; see runtime/c/profile_hooks.c. *)
structure MLtonProfile_ :> MLTON_PROFILE =
struct
  val isOn = (_import "basalt_profile_is_on" : unit -> bool;) ()

  structure Data =
  struct
    datatype t = T of {number : int64, isFreed : bool ref}

    val last : int64 ref = ref 0

    fun equals (T a, T b) = #number a = #number b
    fun malloc () = (last := !last + 1; T {number = !last, isFreed = ref false})

    fun numberOf (T {number, isFreed}) =
      if isOn andalso !isFreed then raise Fail "MLton.Profile: the data has been freed" else number

    fun free (data as T {isFreed, ...}) = (ignore (numberOf data); isFreed := true)

    fun write (data, path) =
      if isOn then (_import "basalt_profile_write" : int64 * string -> unit;) (numberOf data, Error_.cString path)
      else ()
  end

  val current : int64 ref = ref 0

  fun switch number = (current := number; (_import "basalt_profile_switch" : int64 -> unit;) number)

  fun withData (data, f) =
    if not isOn then f ()
    else
      let
        val outer = !current
        val () = switch (Data.numberOf data)
      in
        (f () handle e => (switch outer; raise e)) before switch outer
      end
end
