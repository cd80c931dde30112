(* Marshalling. The compiler writes the walk over each type, which calls these hooks.

   A node is written in place. If it turns out large, its bytes move to a definition, unless an equal one
   is there already, and a reference takes their place. So the bytes depend on what a value is, and not on
   which of its parts the optimizer happened to share. Addresses only save walking a large node again. *)
structure MarshalWriter_ :
sig
  val marshal : 'a -> word8 vector
end =
struct
  open Prim_ Index_ MarshalFormat_

  type state =
    { fingerprint : word8 vector ref
    , draft : word8 Buffer_.buffer (* what has been started and is not yet in a record *)
    , records : word8 Buffer_.buffer
    , counts : index array ref (* of definitions, by kind *)
    , seen : Addresses_.table (* gives a definition's number within its kind *)
    , byContents : Probing_.table (* gives an index in large *)
    , large : index Buffer_.buffer (* for each immutable definition, its offset in records and its number *)
    , postponed : Postponed_.queue }

  fun store buffer = #1 (Buffer_.view buffer)

  fun varint (out, w : word64) =
    let
      val () = Buffer_.reserve (out, 10)
      val (bytes, used) = Buffer_.view out
      fun loop (at, w) =
        if ltU (w, 0wx80) then (Seq_.arraySet (bytes, at, resizeU w : word8); Buffer_.setLength (out, at + 1))
        else (Seq_.arraySet (bytes, at, orb (resizeU w, 0wx80)); loop (at + 1, shrU (w, 7)))
    in
      loop (used, w)
    end

  fun natural (out, n : index) = varint (out, resizeU n)
  fun signed ({draft, ...} : state, n : int64) = natural (draft, xorb (shl (n, 1), shrS (n, 63)))
  fun fixed (out, w : word64, count) =
    let val at = Buffer_.length out
    in Buffer_.reserve (out, 8); Seq_.bytesSet (store out, at, w); Buffer_.setLength (out, at + count) end

  fun smallInt (s : state, n) =
    if Large_.isSmall n then (natural (#draft s, 0); signed (s, Large_.toSmall n); true) else (natural (#draft s, 1); false)

  fun refer ({draft, ...} : state, number) = (natural (draft, 0); natural (draft, number))

  (* Moves the end of the draft to a record. *)
  fun record ({draft, records, ...} : state, code, start) =
    ( natural (records, code)
    ; Buffer_.addArrayPart (records, store draft, start, Buffer_.length draft - start)
    ; Buffer_.setLength (draft, start) )

  fun nextNumber ({counts, ...} : state, kind) =
    let val number = Seq_.arrayGet (!counts, kind) in Seq_.arraySet (!counts, kind, number + 1); number end

  (* No definition is the start of another, so it is enough to compare as many bytes as the new one has. *)
  fun intern (s as {records, byContents, large, ...} : state, kind, start) =
    let
      val from = Buffer_.length records
      val () = record (s, firstDefinition + kind, start)
      val (bytes, stop) = Buffer_.view records
      val hash = resizeU (arrayChecksum (bytes, from, stop))
      fun same (old, new) = new = stop orelse Seq_.arrayGet (bytes, old) = Seq_.arrayGet (bytes, new) andalso same (old + 1, new + 1)
      val found = Probing_.find (byContents, hash, fn i => same (Seq_.arrayGet (store large, i), from))
    in
      if found >= 0 then (Buffer_.setLength (records, from); Seq_.arrayGet (store large, found + 1))
      else
        let val number = nextNumber (s, kind)
        in
          Probing_.set (byContents, hash, fn _ => false, Buffer_.length large);
          Buffer_.add (large, from); Buffer_.add (large, number); number
        end
    end

  fun remember note (s : state, kind, address, number) = (note (#seen s, kind, address, number); refer (s, number))

  (* Gives where the node starts, or a negative number if a reference has done for it. *)
  fun enter (s : state, kind, address) =
    let val number = Addresses_.find (#seen s, kind, address)
    in if number < 0 then Buffer_.length (#draft s) else (refer (s, number); ~1) end

  fun leave (s : state, kind, address, start) =
    if Buffer_.length (#draft s) - start < largeNode then ()
    else remember Addresses_.cache (s, kind, address, intern (s, kind, start))

  fun leaveMutable (s : state, kind, address, start, contents) =
    ( record (s, firstDefinition + kind, start)
    ; Postponed_.add (#postponed s, contents)
    ; remember Addresses_.set (s, kind, address, nextNumber (s, kind)) )

  fun hooks (s : state) =
    { state = s
    , start = fn (s : state, fingerprint, kinds) => (#fingerprint s := fingerprint; #counts s := Seq_.build (kinds, fn _ => 0))
    , byte = fn (s : state, b) => Buffer_.add (#draft s, b)
    , bytes = fn (s : state, v) => Buffer_.addVector (#draft s, v)
    , unsigned = fn (s : state, w) => varint (#draft s, w)
    , signed = signed
    , fixed = fn (s : state, w, count) => fixed (#draft s, w, count)
    , smallInt = smallInt
    , enter = enter
    , leave = leave
    , leaveMutable = leaveMutable }

  (* The root stays at the start of the draft, and goes last. *)
  fun writeRecords (s as {draft, postponed, ...} : state) =
    if Postponed_.isEmpty postponed then record (s, rootRecord, 0)
    else
      let val start = Buffer_.length draft
      in Postponed_.runNext postponed; record (s, contentsRecord, start); writeRecords s end

  fun assemble ({fingerprint, records, counts, ...} : state) =
    let
      val kinds = Seq_.arrayLength (!counts)
      val out = Buffer_.new (headerBytes + 10 * kinds + Buffer_.length records)
    in
      Buffer_.addVector (out, magic);
      Buffer_.add (out, version);
      Buffer_.addVector (out, !fingerprint);
      Buffer_.setLength (out, headerBytes);
      for (0, kinds, fn kind => natural (out, Seq_.arrayGet (!counts, kind)));
      Buffer_.addArrayPart (out, store records, 0, Buffer_.length records);
      Seq_.bytesSet (store out, lengthAt, Buffer_.length out - headerBytes);
      Seq_.bytesSet (store out, checksumAt, arrayChecksum (store out, headerBytes, checkLength (Buffer_.length out)));
      Buffer_.finish out
    end

  val walk = _prim "marshal" : 'a * 'hooks -> unit;

  fun marshal x =
    assemble (Addresses_.withTable (fn seen =>
      let
        val s : state =
          { fingerprint = ref magic, draft = Buffer_.new 128, records = Buffer_.new 128, counts = ref (Seq_.new 0), seen = seen
          , byContents = Probing_.new (), large = Buffer_.new 0, postponed = Postponed_.new () }
      in
        walk (x, hooks s); writeRecords s; s
      end))
end
