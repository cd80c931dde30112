(* remember leaks 16 bytes a request, until the end. scratch allocates far more, in a region whose addresses the
   others then take. What recent makes outlives minor collections, but not many major ones. *)
datatype log = Entry of int * log | First
val log = ref First
val window : int list array = Array.array (500, [])

fun remember key = log := Entry (key, !log)
fun recent n = Array.update (window, n mod 500, List.tabulate (4 + n mod 2, fn i => n + i))

datatype tree = Node of tree * tree | Leaf
fun grow 0 = Leaf
  | grow depth = Node (grow (depth - 1), grow (depth div 2))
fun nodes Leaf = 0
  | nodes (Node (left, right)) = nodes left + nodes right + 1
fun scratch (0, sum) = sum
  | scratch (depth, sum) = scratch (depth - 1, sum + nodes (grow depth))

fun serve (0, sum) = sum
  | serve (n, sum) = let val s = scratch (5 + n mod 2, 0) in remember n; recent n; serve (n - 1, (sum + s) mod 1000) end

fun total (First, sum) = sum
  | total (Entry (key, older), sum) = total (older, (sum + key) mod 1000)

val requests = valOf (Int.fromString (hd (CommandLine.arguments ())))
val sum = serve (requests, 0)
val sum = total (!log, sum)
val () = (log := First; MLton.GC.collect ())
val () = print (Int.toString (Array.foldl (fn (xs, s) => foldl Int.max s xs) sum window) ^ "\n")
