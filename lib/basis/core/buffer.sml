(* A sequence, most often a string, that grows at its end. Growing past the longest vector raises Size. *)
structure Buffer_ :>
sig
  type 'a buffer

  (* With room for this many elements at first. *)
  val new : int64 -> 'a buffer
  val length : 'a buffer -> int64
  val add : 'a buffer * 'a -> unit
  val addVector : 'a buffer * 'a vector -> unit

  (* (buffer, source, from, count); the range is unchecked. *)
  val addVectorPart : 'a buffer * 'a vector * int64 * int64 -> unit
  val addArrayPart : 'a buffer * 'a array * int64 * int64 -> unit

  (* Makes room for this many more elements. *)
  val reserve : 'a buffer * int64 -> unit

  (* The array that holds the elements, and their number. restart empties the buffer and gives it an array. *)
  val view : 'a buffer -> 'a array * int64
  val restart : 'a buffer * 'a array -> unit

  (* Drops elements, or takes in reserved ones that were written through view. *)
  val setLength : 'a buffer * int64 -> unit

  (* The contents, without a copy. The buffer must not be used again. *)
  val finish : 'a buffer -> 'a vector
end =
struct
  open Index_

  type 'a buffer = {store : 'a array ref, used : index ref}

  fun new room = {store = ref (Seq_.new room), used = ref (0 : index)}
  fun length ({used, ...} : 'a buffer) = !used

  fun grow ({store, used} : 'a buffer, needed) =
    let val bigger = Seq_.new (smaller (2 * checkLength needed + 8, DefaultInt_.maxLen))
    in Seq_.copyArray (bigger, 0, !store, 0, !used); store := bigger end

  fun reserve (buffer as {store, used} : 'a buffer, count) =
    if !used + count > Seq_.arrayLength (!store) then grow (buffer, !used + count) else ()

  fun view ({store, used} : 'a buffer) = (!store, !used)
  fun setLength ({used, ...} : 'a buffer, count) = used := count
  fun restart ({store, used} : 'a buffer, array) = (store := array; used := 0)

  (* Makes room for count more elements, which write stores. *)
  fun extend (buffer as {store, used} : 'a buffer, count, write) =
    let val at = !used
    in
      reserve (buffer, count);
      write (!store, at);
      used := at + count
    end

  fun add (buffer, x) = extend (buffer, 1, fn (a, at) => Seq_.arraySet (a, at, x))
  fun addVectorPart (buffer, v, from, count) =
    extend (buffer, count, fn (a, at) => Seq_.copyVector (a, at, v, from, count))
  fun addArrayPart (buffer, source, from, count) =
    extend (buffer, count, fn (a, at) => Seq_.copyArray (a, at, source, from, count))
  fun addVector (buffer, v) = addVectorPart (buffer, v, 0, Seq_.vectorLength v)

  fun finish ({store, used} : 'a buffer) = Seq_.freezeFirst (!store, !used)
end
