(* How many moves does a knight need to reach the farthest square of a board? *)
val size = case CommandLine.arguments () of [n] => valOf (Int.fromString n) | _ => 200

val jumps = [(1, 2), (2, 1), (2, ~1), (1, ~2), (~1, ~2), (~2, ~1), (~2, 1), (~1, 2)]

fun onBoard (x, y) = 0 <= x andalso x < size andalso 0 <= y andalso y < size

fun moves (x, y) = List.filter onBoard (map (fn (dx, dy) => (x + dx, y + dy)) jumps)

fun isNew seen square = not (List.exists (fn other => other = square) seen)

fun search ([], _, farthest) = farthest
  | search ((square, distance) :: queue, seen, _) =
      let
        val next = List.filter (isNew seen) (moves square)
        val queue = queue @ map (fn square => (square, distance + 1)) next
      in
        search (queue, next @ seen, distance)
      end

val () = print (Int.toString (search ([((0, 0), 0)], [(0, 0)], 0)) ^ " moves\n")
