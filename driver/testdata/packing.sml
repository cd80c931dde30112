datatype tree = Leaf | Node of tree * int * tree
val kept = ref Leaf

structure Tree =
struct
  fun size Leaf = 0
    | size (Node (l, _, r)) = size l + 1 + size r
  fun grow 0 = Leaf
    | grow n = Node (grow (n - 1), n, grow (n - 2 + n mod 2))
  fun keep n = kept := Node (!kept, n, Leaf)
end

fun probe n = Tree.size (Node (!kept, n, !kept)) + 1
fun scratch n = Tree.size (Tree.grow n) + 1
fun swap (a, b) = (b, a)
fun table n = Array.array (n, n)

fun loop (0, sum) = sum
  | loop (n, sum) = (Tree.keep n; loop (n - 1, sum + probe n + scratch n + #1 (swap (n, sum)) + Array.sub (table n, sum mod n)))
val () = print (Int.toString (loop (9 + length (CommandLine.arguments ()), 0)))
fun total Leaf = 0
  | total (Node (l, n, r)) = total l + n + total r
val () = print (Int.toString (total (!kept)))
