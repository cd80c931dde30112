(* A table from objects to numbers, for a walk over a value. It goes by address, so it is only good while
   nothing moves. Most walks end before the next collection. One that does not starts again: all that it can
   meet is then in the old generation, which is held still until it ends. *)
structure Addresses_ :>
sig
  type table

  (* Runs a walk once or twice, so the walk must change nothing but what it makes. *)
  val withTable : (table -> 'a) -> 'a

  (* (table, kind, address): values of different types can have one address, and kind tells them apart.
     A number is negative if there is none. *)
  val find : table * int64 * int64 -> int64
  val set : table * int64 * int64 * int64 -> unit
end =
struct
  open Prim_ Index_

  val collections = _import "basalt_collections" : unit -> int64;
  val holdStill = _import "basalt_hold_still" : unit -> unit;
  val letMove = _import "basalt_let_move" : unit -> unit;

  exception Moved

  (* epoch is the number of collections for which the addresses are good, or negative if they are held. *)
  type table = {entries : Probing_.table, epoch : int64}

  fun check ({epoch, ...} : table) = if epoch < 0 orelse epoch = collections () then () else raise Moved

  fun withTable walk =
    let
      fun attempt epoch =
        let
          val table = {entries = Probing_.new (), epoch = epoch}
          val result = walk table
        in
          check table; result
        end
    in
      attempt (collections ())
      handle Moved => (holdStill (); (attempt ~1 handle e => (letMove (); raise e)) before letMove ())
    end

  (* An entry's value has the kind in its low bits. *)
  val kindBits : int64 = 24
  fun isOf kind value = andb (value, shl (1, kindBits) - 1) = kind

  fun find ({entries, ...} : table, kind, address) = shrS (Probing_.find (entries, address, isOf kind), kindBits)

  fun set (table as {entries, ...} : table, kind, address, n) =
    (check table; Probing_.set (entries, address, isOf kind, orb (shl (n, kindBits), kind)))
end

(* A hash table of 64-bit keys and values. A key may have several values, among which a test chooses. *)
structure Probing_ :>
sig
  type table

  val new : unit -> table

  (* No value is ~1, which find gives if there is none. *)
  val find : table * int64 * (int64 -> bool) -> int64
  val set : table * int64 * (int64 -> bool) * int64 -> unit
end =
struct
  open Prim_ Index_

  (* Each key is followed by its value. At most half of the slots, a power of two, are used. *)
  type table = {slots : int64 array ref, used : index ref}

  fun empty size = let val slots = Seq_.new size in for (0, size, fn i => Seq_.arraySet (slots, i, ~1 : int64)); slots end
  fun new () = {slots = ref (empty 16), used = ref (0 : index)}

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

  fun find ({slots, ...} : table, key, wanted) = Seq_.arrayGet (!slots, place (!slots, key, wanted))

  fun store (slots, at, key, value) = (Seq_.arraySet (slots, at - 1, key); Seq_.arraySet (slots, at, value))

  fun grown old =
    let
      val slots = empty (2 * Seq_.arrayLength old)
      fun move i =
        let val (key, value) = (Seq_.arrayGet (old, 2 * i), Seq_.arrayGet (old, 2 * i + 1))
        in if value = ~1 then () else store (slots, place (slots, key, fn _ => false), key, value) end
    in
      for (0, shrU (Seq_.arrayLength old, 1), move); slots
    end

  fun set ({slots, used} : table, key, wanted, value) =
    let val at = place (!slots, key, wanted)
    in
      if Seq_.arrayGet (!slots, at) = ~1 then used := !used + 1 else ();
      store (!slots, at, key, value);
      if 4 * !used > Seq_.arrayLength (!slots) then slots := grown (!slots) else ()
    end
end
