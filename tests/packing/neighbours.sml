(* Makes cells of several kinds in turn, and says whether those of one kind lie side by side. *)

(* C is given a ref or an array as its address, which labs returns. *)
val addressOfCell = _import "labs" : Int64.int ref -> Int64.int;
val addressOfRow = _import "labs" : Int64.int array -> Int64.int;

fun red i : Int64.int ref = ref (Int64.fromInt i)
fun rose i : Int64.int ref = ref (Int64.fromInt (2 * i))
fun blue i : Int64.int ref = ref (Int64.fromInt (3 * i))
fun aged i : Int64.int ref = ref (Int64.fromInt (4 * i))
fun plain i : Int64.int ref = ref (Int64.fromInt (5 * i))
fun row i = Array.tabulate (2 + i div 1000000, fn j => Int64.fromInt (i + j))

fun item i = {red = red i, rose = rose i, blue = blue i, aged = aged i, plain = plain i, row = row i}
fun items (from, count) = List.tabulate (count, fn i => item (from + i))

fun sort [] = []
  | sort [x] = [x : Int64.int]
  | sort xs =
      let
        fun merge (x :: xs, y :: ys) = if x < y then x :: merge (xs, y :: ys) else y :: merge (x :: xs, ys)
          | merge (xs, ys) = xs @ ys
        val half = length xs div 2
      in
        merge (sort (List.take (xs, half)), sort (List.drop (xs, half)))
      end

(* The addresses are all taken before anything is allocated, which could move the objects. *)
fun verdict (name, bytes, objects, addressOf) =
  let
    val addresses = Array.array (length objects, 0)
    val _ = foldl (fn (x, i) => (Array.update (addresses, i, addressOf x); i + 1)) 0 objects
    val sorted = sort (Array.foldr op:: [] addresses)
    val touching = length (List.filter (fn (a, b) => b - a = bytes) (ListPair.zip (sorted, tl sorted)))
    val percent = 100 * touching div (length sorted - 1)
  in
    " " ^ name ^ (if percent >= 95 then " together" else if percent <= 5 then " apart" else " mixed")
  end

fun intact {red, rose, blue, aged, plain, row} =
  let val i : Int64.int = !red
  in [!rose, !blue, !aged, !plain, Array.sub (row, 1)] = [2 * i, 3 * i, 4 * i, 5 * i, i + 1] end

fun look (time, all) =
  print (concat
    [time, ":",
     verdict ("warm", 8, map #red all @ map #rose all, addressOfCell),
     verdict ("blue", 8, map #blue all, addressOfCell),
     verdict ("aged", 8, map #aged all, addressOfCell),
     verdict ("rows", 24, map #row all, addressOfRow),
     verdict ("plain", 8, map #plain all, addressOfCell),
     if List.all intact all then ", intact\n" else ", BROKEN\n"])

val () = look ("new", items (0, 200))
val many = items (0, 40000)
val () = look ("promoted", many)

val weak = map (fn {blue, aged, ...} => (MLton.Weak.new blue, MLton.Weak.new aged)) many
val few = List.filter (fn {red, ...} => !red mod 4 = 0) many
val () = MLton.GC.collect ()
val () = look ("compacted", few)
fun alive select = Int.toString (length (List.mapPartial (MLton.Weak.get o select) weak))
val () = print (alive #1 ^ " and " ^ alive #2 ^ " alive\n")
val () = look ("extended", few @ items (40000, 10000))
