(* knight-slow.sml, with an array for the squares seen, and a list for each distance in place of the queue. *)
val size = case CommandLine.arguments () of [n] => valOf (Int.fromString n) | _ => 200

val jumps = [(1, 2), (2, 1), (2, ~1), (1, ~2), (~1, ~2), (~2, ~1), (~2, 1), (~1, 2)]

fun onBoard (x, y) = 0 <= x andalso x < size andalso 0 <= y andalso y < size

val seen = Array.array (size * size, false)

fun visit (square as (x, y), found) =
  if not (onBoard square) orelse Array.sub (seen, x * size + y) then found
  else (Array.update (seen, x * size + y, true); square :: found)

fun visitMoves ((x, y), found) = foldl (fn ((dx, dy), found) => visit ((x + dx, y + dy), found)) found jumps

fun search (squares, distance) =
  case foldl visitMoves [] squares of
    [] => distance
  | next => search (next, distance + 1)

val () = print (Int.toString (search (visit ((0, 0), []), 0)) ^ " moves\n")
