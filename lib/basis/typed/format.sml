(* What the writer and the reader of marshalled values share. docs/run-time-types.md specifies the format. *)
structure MarshalFormat_ =
struct
  local open Prim_ Index_
  in
    exception Unmarshal of string

    val magic : word8 vector = cast "BSLT"
    val version : word8 = 0w1

    (* Offsets in the header. *)
    val versionAt : index = 4
    val fingerprintAt : index = 5
    val lengthAt : index = 21
    val checksumAt : index = 29
    val headerBytes : index = 37

    (* What a record starts with. A definition's number is firstDefinition more than its kind. *)
    val rootRecord : index = 0
    val contentsRecord : index = 1
    val firstDefinition : index = 2

    (* A node of this many bytes gets a definition of its own, so no more than this many nest. *)
    val largeNode : index = 64

    (* The little-endian number in count bytes, at most 8. *)
    fun littleEndian (get : index -> word8, from, count) : word64 =
      let fun loop (i, w) = if i < from then w else loop (i - 1, orb (shl (w, 8), resizeU (get i)))
      in loop (from + count - 1, 0w0) end

    (* Each step is one to one in the word and in the state, so a change to any one word shows. *)
    fun checksum (getWord : index -> word64, get, from, stop) : word64 =
      let
        fun mix (state, w) = mul (xorb (orb (shl (state, 23), shrU (state, 41)), w), 0wx9E3779B97F4A7C15)
        fun loop (at, state) =
          if at + 8 <= stop then loop (at + 8, mix (state, getWord at))
          else mix (state, littleEndian (get, at, stop - at))
      in
        loop (from, resizeU (stop - from))
      end

    fun arrayChecksum (bytes : word8 array, from, stop) =
      checksum (fn i => Seq_.arrayBytesGet (bytes, i), fn i => Seq_.arrayGet (bytes, i), from, stop)
    fun vectorChecksum (bytes : word8 vector, from, stop) =
      checksum (fn i => Seq_.vectorBytesGet (bytes, i), fn i => Seq_.vectorGet (bytes, i), from, stop)
  end
end

(* The mutable objects whose contents are yet to be written or read, oldest first. *)
structure Postponed_ :>
sig
  type queue

  val new : unit -> queue
  val add : queue * (unit -> unit) -> unit
  val isEmpty : queue -> bool
  val runNext : queue -> unit
end =
struct
  open Index_

  type queue = {steps : (unit -> unit) Buffer_.buffer, next : index ref}

  fun new () : queue = {steps = Buffer_.new 0, next = ref 0}
  fun add ({steps, ...} : queue, step) = Buffer_.add (steps, step)
  fun isEmpty ({steps, next} : queue) = !next = Buffer_.length steps
  fun runNext ({steps, next} : queue) = (next := !next + 1; Seq_.arrayGet (#1 (Buffer_.view steps), !next - 1) ())
end
