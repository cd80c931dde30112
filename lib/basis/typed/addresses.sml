(* Times in which a major collection would be in vain. One that is owed runs first, or a loop of them would free nothing. *)
structure Collector_ :
sig
  (* For work of which nearly all that survives the nursery is its result. *)
  val withMajorPostponed : (unit -> 'a) -> 'a

  (* Besides, nothing in the old generation moves. *)
  val withOldHeld : (unit -> 'a) -> 'a
end =
struct
  fun counted (change : int64 -> unit) work = (change 1; (work () handle e => (change ~1; raise e)) before change ~1)

  fun withMajorPostponed work =
    ( if (_import "basalt_major_owed" : unit -> bool;) () then (_prim "collect" : unit -> unit;) () else ()
    ; counted (_import "basalt_postpone_major" : int64 -> unit;) work )

  fun withOldHeld work = withMajorPostponed (fn () => counted (_import "basalt_hold_still" : int64 -> unit;) work)
end

(* A table from objects to numbers, for a walk over a value. It goes by address, and the collector moves objects.
   A short walk mostly ends before the next collection, and otherwise starts again. A long one holds the old
   generation still, so that an object moves at most once, as it leaves the nursery, and nothing that the
   walk can meet takes its place. It starts again only if that loses an entry which it cannot do without. *)
structure Addresses_ :>
sig
  type table

  (* May run the walk again, so the walk must change nothing but what it makes. *)
  val withTable : (table -> 'a) -> 'a

  (* (table, kind, address): values of different types can have one address, and kind tells them apart.
     A number is negative if there is none. *)
  val find : table * int64 * int64 -> int64
  val set : table * int64 * int64 * int64 -> unit

  (* As set, but the entry may be lost, once. *)
  val cache : table * int64 * int64 * int64 -> unit
end =
struct
  open Prim_ Index_

  val collections = _import "basalt_collections" : unit -> int64;
  val isYoung = _import "basalt_is_young" : int64 -> bool;

  exception Moved

  (* epoch is the number of collections at the start; needsYoung says that an entry which must stay is young. *)
  type table = {entries : Probing_.table, epoch : int64, isHeld : bool, needsYoung : bool ref}

  (* A walk is long once it has made this many entries. *)
  val longWalk : index = 256

  fun check ({epoch, isHeld, needsYoung, ...} : table) =
    if isHeld andalso not (!needsYoung) orelse epoch = collections () then () else raise Moved

  fun withTable walk =
    let
      fun attempt isHeld =
        let val table = {entries = Probing_.new (), epoch = collections (), isHeld = isHeld, needsYoung = ref false}
        in walk table before check table end
      fun held () = attempt true handle Moved => held ()
    in
      attempt false handle Moved => Collector_.withOldHeld held
    end

  (* An entry's value has the kind in its low bits. *)
  val kindBits : int64 = 24
  fun isOf kind value = andb (value, shl (1, kindBits) - 1) = kind

  fun find ({entries, ...} : table, kind, address) = shrS (Probing_.find (entries, address, isOf kind), kindBits)

  fun cache (table as {entries, isHeld, ...} : table, kind, address, n) =
    ( if isHeld orelse Probing_.size entries < longWalk then check table else raise Moved
    ; Probing_.set (entries, address, isOf kind, orb (shl (n, kindBits), kind)) )

  fun set (table : table, kind, address, n) =
    (if isYoung address then #needsYoung table := true else (); cache (table, kind, address, n))
end

(* A hash table of 64-bit keys and values. A key may have several values, among which a test chooses. *)
structure Probing_ :>
sig
  type table

  val new : unit -> table
  val size : table -> int64

  (* No value is ~1, which find gives if there is none. *)
  val find : table * int64 * (int64 -> bool) -> int64
  val set : table * int64 * (int64 -> bool) * int64 -> unit
end =
struct
  open Prim_ Index_

  (* Each key is followed by its value. At most half of the slots, a power of two, are used. hints has a bit
     set for each key. Nearby addresses have nearby bits, so most searches that fail stay in the cache. *)
  type arrays = {slots : int64 array, hints : word8 array}
  type table = {arrays : arrays ref, used : index ref}

  fun filled (size, x) = let val a = Seq_.new size in for (0, size, fn i => Seq_.arraySet (a, i, x)); a end
  fun empty size : arrays = {slots = filled (size, ~1), hints = filled (size, 0w0)}
  fun new () = {arrays = ref (empty 16), used = ref (0 : index)}

  fun size ({used, ...} : table) = !used

  fun hint (hints, key : int64) = (andb (shrU (key, 6), Seq_.arrayLength hints - 1), shl (0w1 : word8, andb (shrU (key, 3), 7)))

  (* Where the value is, or belongs. *)
  fun place (slots, key, wanted) =
    let
      val mask = Seq_.arrayLength slots - 1
      fun probe at =
        let val value = Seq_.arrayGet (slots, at)
        in
          if value = ~1 orelse Seq_.arrayGet (slots, at - 1) = key andalso wanted value then at
          else probe (andb (at + 2, mask))
        end
    in
      probe (orb (shrU (key * ~0x61C8864680B583EB, clz mask), 1))
    end

  fun find ({arrays = ref {slots, hints}, ...} : table, key, wanted) =
    let val (at, bit) = hint (hints, key)
    in if andb (Seq_.arrayGet (hints, at), bit) = 0w0 then ~1 else Seq_.arrayGet (slots, place (slots, key, wanted)) end

  fun store ({slots, hints} : arrays, at, key, value) =
    let val (byte, bit) = hint (hints, key)
    in
      Seq_.arraySet (hints, byte, orb (Seq_.arrayGet (hints, byte), bit));
      Seq_.arraySet (slots, at - 1, key);
      Seq_.arraySet (slots, at, value)
    end

  fun grown old =
    let
      val arrays = empty (2 * Seq_.arrayLength old)
      fun move i =
        let val (key, value) = (Seq_.arrayGet (old, 2 * i), Seq_.arrayGet (old, 2 * i + 1))
        in if value = ~1 then () else store (arrays, place (#slots arrays, key, fn _ => false), key, value) end
    in
      for (0, shrU (Seq_.arrayLength old, 1), move); arrays
    end

  fun set ({arrays as ref {slots, ...}, used} : table, key, wanted, value) =
    let val at = place (slots, key, wanted)
    in
      if Seq_.arrayGet (slots, at) = ~1 then used := !used + 1 else ();
      store (!arrays, at, key, value);
      if 4 * !used > Seq_.arrayLength slots then arrays := grown slots else ()
    end
end
