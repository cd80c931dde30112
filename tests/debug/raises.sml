(* Each case ends in an uncaught exception, or prints a history. The first argument chooses one. *)
val one = length (CommandLine.arguments ())
val table = Array.array (3, 0)

fun lookup i =
  Array.sub (table, i) + 1

fun square n =
  n * n

fun nth list = List.nth (list, 5)

fun descend 0 = raise Fail "bottom"
  | descend n = if descend (n - 1) > n then 0 else n

fun ping 0 = raise Empty
  | ping n = if pong (n - 1) > n then 0 else n
and pong n = if ping n > n then ping (n + 1) else n

fun cleanUp n =
  if n = 0 then () else (ignore (descend one) handle Fail _ => (); cleanUp (n - 1))

fun finally () =
  (if one > 0 then raise Fail "first" else ())
  handle e => (cleanUp 100; raise e)

fun replaced () =
  lookup 7
  handle Subscript => raise Domain

fun partial (SOME x) = x

fun caught f = (ignore (f ()); Empty) handle e => e
fun showHistory e = print (String.concatWith ", " (MLton.Exn.history e) ^ "\n")

fun histories () =
  let
    val first = caught (fn () => raise Fail (Int.toString one))
    val second = caught (fn () => raise Fail (Int.toString (one + 1)))
  in
    app showHistory [first, second, Fail (Int.toString one)]
  end

fun unmatched i =
  (lookup i handle Div => 0)
  handle Overflow => 1

val () =
  case CommandLine.arguments () of
    ["subscript"] => ignore (lookup (one + 5))
  | ["overflow"] => print (Int.toString (square (one * 100000)))
  | ["library"] => ignore (nth [one, 2])
  | ["deep"] => ignore (descend (one * 1000000))
  | ["mutual"] => ignore (ping (one * 100000))
  | ["finally"] => finally ()
  | ["replaced"] => ignore (replaced ())
  | ["match"] => print (partial (if one > 0 then NONE else SOME ""))
  | ["unmatched"] => ignore (unmatched (one + 5))
  | ["histories"] => histories ()
  | ["handler"] => (MLton.Exn.setTopLevelHandler showHistory; ignore (lookup (one + 5)))
  | ["huge"] => let exception Huge of int list in raise Huge (List.tabulate (100000, fn i => i)) end
  | ["passed"] => (ignore (lookup (one + 5)) handle e => (cleanUp 3; MLton.Exn.topLevelHandler e))
  | _ => ()
