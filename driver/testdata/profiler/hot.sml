(* Nearly all the time is in mix, inlined in hot; then the collector gets some. It ends by raising. *)
fun mix h = Word.xorb (h * 0w2654435761, Word.>> (h, 0w7)) mod 0w1000003
fun hot (0, h) = h
  | hot (n, h) = hot (n - 1, mix h)
fun cold n = foldl op+ 0 (List.tabulate (n, fn i => i mod 3))

fun untilSpent (part, millis, step) =
  let
    val timer = Timer.startCPUTimer ()
    fun spent () = let val {usr, sys} = part (Timer.checkCPUTimes timer) in Time.toMilliseconds (Time.+ (usr, sys)) end
    fun go () = if spent () < millis then (step (); go ()) else ()
  in go () end

val state = ref 0w1
val kept = List.tabulate (100000, fn i => i)
val () = untilSpent (#nongc, 300, fn () => state := hot (1000000, !state + Word.fromInt (cold 10)))
val () = untilSpent (#gc, 100, MLton.GC.collect)
val () = if !state + Word.fromInt (foldl Int.max 0 kept) > 0w0 then raise Fail "done" else ()
