structure Tree =
struct
  datatype tree = Leaf | Node of tree * int * tree
  exception Duplicate of {key : int, path : string list}

  fun insert (Leaf, k) = Node (Leaf, k, Leaf)
    | insert (Node (left, x, right), k) =
        if k < x then
          Node (insert (left, k), x, right)
        else if k > x then
          Node (left, x, insert (right, k))
        else
          raise Duplicate {key = k, path = ["a", "b"]}
end

fun guarded (t, k) =
  Tree.insert (t, k)
  handle Empty => Tree.Leaf | Fail _ => t

fun build keys =
  foldl (fn (k, t) => guarded (t, k)) Tree.Leaf keys

val zero = length (CommandLine.arguments ())
val t = build [1 + zero, 2, 3, 4, 5, 6, 0, 6]
val () = case t of Tree.Leaf => () | Tree.Node (l, x, r) => if l = r then raise Fail "same" else print (Int.toString x)
