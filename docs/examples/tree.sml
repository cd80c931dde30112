(* A search tree, to look at with: basalt -keep html tree.sml *)
structure Tree =
struct
  datatype t = Leaf | Node of t * int * t

  fun insert (Leaf, x) = Node (Leaf, x, Leaf)
    | insert (tree as Node (left, y, right), x) =
        if x < y then
          Node (insert (left, x), y, right)
        else if y < x then
          Node (left, y, insert (right, x))
        else
          tree

  fun fold _ start Leaf = start
    | fold f start (Node (left, x, right)) =
        fold f (f (x, fold f start left)) right
end

fun scramble i = i * 7919 mod 10007

fun build (0, tree) = tree
  | build (i, tree) = build (i - 1, Tree.insert (tree, scramble i))

val tree = build (5000, Tree.Leaf)
val () = print (Int.toString (Tree.fold op+ 0 tree) ^ "\n")
val () = print (Real.toString (Tree.fold (fn (x, sum) => real x + sum) 0.0 tree) ^ "\n")
