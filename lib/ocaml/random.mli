(* Pseudo-random numbers, in the same sequences as OCaml 5's. *)

module State : sig
  type t

  val make : int array -> t
  val make_self_init : unit -> t
  val copy : t -> t
  val split : t -> t
  val to_binary_string : t -> string
  val of_binary_string : string -> t
  val bool : t -> bool
  val float : t -> float -> float
  val bits : t -> int
  val int : t -> int -> int
  val full_int : t -> int -> int
  val int_in_range : t -> min:int -> max:int -> int
  val bits32 : t -> int32
  val int32 : t -> int32 -> int32
  val int32_in_range : t -> min:int32 -> max:int32 -> int32
  val bits64 : t -> int64
  val int64 : t -> int64 -> int64
  val int64_in_range : t -> min:int64 -> max:int64 -> int64
  val nativebits : t -> nativeint
  val nativeint : t -> nativeint -> nativeint
  val nativeint_in_range : t -> min:nativeint -> max:nativeint -> nativeint
end

val init : int -> unit
val full_init : int array -> unit
val self_init : unit -> unit
val get_state : unit -> State.t
val set_state : State.t -> unit
val split : unit -> State.t
val bool : unit -> bool
val float : float -> float
val bits : unit -> int
val int : int -> int
val full_int : int -> int
val int_in_range : min:int -> max:int -> int
val bits32 : unit -> int32
val int32 : int32 -> int32
val int32_in_range : min:int32 -> max:int32 -> int32
val bits64 : unit -> int64
val int64 : int64 -> int64
val int64_in_range : min:int64 -> max:int64 -> int64
val nativebits : unit -> nativeint
val nativeint : nativeint -> nativeint
val nativeint_in_range : min:nativeint -> max:nativeint -> nativeint
