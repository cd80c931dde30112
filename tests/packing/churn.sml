(* Builds two lists of a given length, so many times over. *)
fun packed (0, cells) = cells
  | packed (n, cells) = packed (n - 1, n :: cells)

fun aged (0, cells) = cells
  | aged (n, cells) = aged (n - 1, n :: cells)

fun churn (_, 0, total, (a, b)) =
      print (concat [Int.toString total, " cells; ", IntInf.toString (MLton.size a), " and ", IntInf.toString (MLton.size b), " bytes\n"])
  | churn (n, turns, total, _) =
      let val (a, b) = (packed (n, []), aged (n, []))
      in churn (n, turns - 1, total + length a + length b, (a, b)) end

val () =
  case List.mapPartial Int.fromString (CommandLine.arguments ()) of
    [n, turns] => churn (n, turns, 0, ([], []))
  | _ => print "usage: churn LENGTH TURNS\n"
