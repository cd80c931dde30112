(* Unmarshalling. The compiler writes the code that builds each type, which calls these hooks.
   They trust nothing: the checksum only makes an accident certain to be noticed. *)
structure MarshalReader_ :
sig
  (* The number of bytes that follow the header at the start of these. *)
  val bodyBytes : word8 vector -> int64
  val unmarshal : word8 vector -> 'a
end =
struct
  open Prim_ Index_ MarshalFormat_

  type state =
    { input : word8 vector
    , at : index ref
    , unclaimed : index ref (* bytes that no element of an array or vector has been promised *)
    , counts : index array ref (* of definitions, by kind: as announced, *)
    , defined : index array ref (* and so far *)
    , postponed : Postponed_.queue }

  fun truncated () = raise Unmarshal "truncated"
  fun malformed () = raise Unmarshal "malformed"
  fun require condition = if condition then () else malformed ()

  (* Steps over some bytes, and gives the offset of the first. *)
  fun take ({input, at, ...} : state, count) =
    let val from = !at
    in require (count <= Seq_.vectorLength input - from); at := from + count; from end

  fun byte (s : state) = Seq_.vectorGet (#input s, take (s, 1))

  fun longVarint (s, shift, sum : word64) =
    let
      val b = byte s
      val sum = orb (sum, shl (resizeU (andb (b, 0wx7F)), shift))
    in
      require (shift < 63 orelse leU (b, 0w1));
      if ltU (b, 0wx80) then sum else longVarint (s, shift + 7, sum)
    end

  fun varint s : word64 =
    let val b = byte s
    in if ltU (b, 0wx80) then resizeU b else longVarint (s, 7, resizeU (andb (b, 0wx7F))) end

  fun unsigned (s, most) = let val w = varint s in require (leU (w, most)); w end
  fun naturalBelow (s, limit) = let val n = resizeU (varint s) in require (below (n, limit)); n end

  fun signed (s, bits) : int64 =
    let val w = unsigned (s, Limits_.maxUnsigned bits)
    in xorb (resizeU (shrU (w, 1)), 0 - resizeU (andb (w, 0w1))) end

  fun fixed (s as {input, ...} : state, count) =
    if count = 8 then Seq_.vectorBytesGet (input, take (s, 8))
    else littleEndian (fn i => Seq_.vectorGet (input, i), take (s, count), count)

  (* Arithmetic relies on each number having one form. *)
  fun bigInt (_ : state, words : word64 vector) =
    let
      val count = Seq_.vectorLength words
      val () = require (count >= 2 andalso leU (Seq_.vectorGet (words, 0), 0w1))
      val top = Seq_.vectorGet (words, count - 1)
      val least = if count > 2 then 0w1 else add (0wx4000000000000000, Seq_.vectorGet (words, 0))
    in
      require (leU (least, top)); Large_.fromWords words
    end

  (* No byte belongs to two elements, but to one within another, so all that is allocated ahead of being
     read is in proportion to the input. *)
  fun claim ({unclaimed, ...} : state, count, each) =
    (require (atMost (count, quotU (!unclaimed, each))); unclaimed := !unclaimed - count * each)

  fun matches (input, from, wanted : word8 vector) = Seq_.vectorPart (input, from, Seq_.vectorLength wanted) = wanted

  fun start (s as {input, counts, defined, ...} : state, fingerprint, kinds) =
    let
      fun count _ = let val n = resizeU (varint s) in claim (s, n, 1); n end
    in
      if matches (input, fingerprintAt, fingerprint) then () else raise Unmarshal "wrong type";
      counts := Seq_.build (kinds, count);
      defined := Seq_.build (kinds, fn _ => 0)
    end

  fun defined ({counts, defined, ...} : state, kind) =
    let val number = Seq_.arrayGet (!defined, kind)
    in require (number < Seq_.arrayGet (!counts, kind)); Seq_.arraySet (!defined, kind, number + 1); number end

  (* Reads up to the root. *)
  fun records (s as {postponed, ...} : state, define) =
    let
      fun loop () =
        let val code : index = resizeU (varint s)
        in
          if code = rootRecord then ()
          else if code = contentsRecord then (require (not (Postponed_.isEmpty postponed)); Postponed_.runNext postponed; loop ())
          else (define (code - firstDefinition); loop ())
        end
    in
      loop ()
    end

  fun isLength n = atMost (n, DefaultInt_.maxLen)

  fun hooks (s : state) =
    { state = s
    , start = start
    , count = fn (s : state, kind) => Seq_.arrayGet (!(#counts s), kind)
    , records = records
    , defined = defined
    , reference = fn (s : state, kind) => naturalBelow (s, Seq_.arrayGet (!(#defined s), kind))
    , later = fn (s : state, contents) => Postponed_.add (#postponed s, contents)
    , tag = fn (s, depth) => (require (depth <= largeNode); resizeU (varint s) : index)
    , claim = claim
    , byte = byte
    , bytes = fn (s : state, count) => Seq_.vectorPart (#input s, take (s, count), count)
    , unsigned = unsigned
    , signed = signed
    , fixed = fixed
    , isSmallInt = fn s => naturalBelow (s, 2) = 0
    , smallInt = fn s => Large_.fromSmall (signed (s, Large_.smallBits))
    , bigInt = bigInt
    , checkSlice = fn (_ : state, length, start, count) => require (within (start, count, length))
    , checkGrid = fn (_ : state, cells, cols, rows) =>
        require (isLength rows andalso isLength cols andalso not (mulOverflows (rows, cols)) andalso rows * cols = cells)
    , malformed = fn _ : state => malformed () : unit }

  fun bodyBytes input =
    if Seq_.vectorLength input < headerBytes then truncated ()
    else if not (matches (input, 0, magic)) then raise Unmarshal "not a marshalled value"
    else if Seq_.vectorGet (input, versionAt) <> version then raise Unmarshal "unknown version"
    else
      let val count = Seq_.vectorBytesGet (input, lengthAt)
      in if atMost (count, DefaultInt_.maxLen - headerBytes) then count else truncated () end

  val build = _prim "unmarshal" : 'hooks -> 'a;

  fun checked input : state =
    let val (body, stop) = (bodyBytes input, Seq_.vectorLength input)
    in
      if headerBytes + body > stop then truncated ()
      else if headerBytes + body < stop then raise Unmarshal "extra bytes"
      else if vectorChecksum (input, headerBytes, stop) <> Seq_.vectorBytesGet (input, checksumAt) then raise Unmarshal "wrong checksum"
      else
        { input = input, at = ref headerBytes, unclaimed = ref body, counts = ref (Seq_.new 0), defined = ref (Seq_.new 0)
        , postponed = Postponed_.new () }
    end

  fun finish ({input, at, counts, defined, postponed, ...} : state) =
    ( require (!at = Seq_.vectorLength input andalso Postponed_.isEmpty postponed)
    ; for (0, Seq_.arrayLength (!counts), fn kind => require (Seq_.arrayGet (!counts, kind) = Seq_.arrayGet (!defined, kind))) )

  fun unmarshal input =
    let val s = checked input
    in Collector_.withMajorPostponed (fn () => build (hooks s) before finish s) end
end
