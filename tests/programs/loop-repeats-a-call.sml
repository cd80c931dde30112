(* A call that a loop repeats gives fresh answers once what it reads has changed, and raises on time. *)
fun total (a : int array) = Array.foldl op+ 0 a
fun show n = print (Int.toString n ^ "\n")

val cells = Array.array (4, 1)
fun growing (i, sum) = if i = 4 then sum else (Array.update (cells, i, 10); growing (i + 1, sum + total cells))
val () = show (growing (0, 0))

fun steady (i, sum) = if i = 5 then sum else steady (i + 1, sum + total cells)
fun rounds 0 = () | rounds n = (show (steady (0, 0)); Array.update (cells, 0, n); rounds (n - 1))
val () = rounds 3

fun position (x, y :: rest) = if x = y then 0 else 1 + position (x, rest)
  | position (_ : int, []) = raise Empty
val turns = ref 0
fun late (xs, i) = (turns := i; if i >= 3 andalso position (9, xs) > 0 then () else late (xs, i + 1))
val () = app (fn xs => (late (xs, 0) handle Empty => print "Empty at "; show (!turns))) [[1, 9], [1, 2]]
