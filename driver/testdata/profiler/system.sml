(* Uses what a profiler's timer could disturb, and then dies of a signal. *)
open MLton.Signal
val sink = ref 0w1
fun step (0, h) = h
  | step (n, h) = step (n - 1, h * 0w31 mod 0w1000003)
fun work () = sink := step (100000, !sink)
fun until done = if done () then () else (work (); until done)
fun workFor millis =
  let val timer = Timer.startCPUTimer ()
  in until (fn () => Time.toMilliseconds (#usr (Timer.checkCPUTimer timer)) >= millis) end

val ticks = ref 0
val () = setHandler (prof, Handler.simple (fn () => ticks := !ticks + 1))
val tick = Time.fromMilliseconds 5
val () = MLton.Itimer.set (MLton.Itimer.Prof, {interval = tick, value = tick})
val () = until (fn () => !ticks >= 5)
val () = MLton.Itimer.set (MLton.Itimer.Prof, {interval = Time.zeroTime, value = Time.zeroTime})

fun masked () = (Mask.block Mask.all; workFor 40; Mask.unblock Mask.all)
val () = masked ()

(* Its time is in assembly that has no unwinding tables. *)
fun square n = IntInf.log2 (n * n)
val () = sink := Word.fromInt (square (IntInf.<< (1, 0w20000000) - Word.toLargeInt (!sink)))

fun depth 0 = (work (); 0)
  | depth n = let val d = depth (n - 1) in if d > n then d else d + 1 end
structure T = MLton.Thread
fun threaded () = T.switch (fn back => T.prepare (T.new (fn () => (workFor 1; T.switch (fn _ => T.prepare (back, 1)))), ()))
val switches = foldl op+ 0 (List.tabulate (40, fn _ => threaded ()))

val {infd, outfd} = Posix.IO.pipe ()
val () =
  case Posix.Process.fork () of
    NONE => (workFor 40; ignore (Posix.IO.writeVec (outfd, Word8VectorSlice.full (Byte.stringToBytes "hi"))); OS.Process.exit OS.Process.success)
  | SOME _ => (print (Byte.bytesToString (Posix.IO.readVec (infd, 2))); ignore (Posix.Process.wait ()))
val () = print (concat [" ", Int.toString switches, " ", Int.toString (depth 2000000), "\n"])
val () = Posix.Process.kill (Posix.Process.K_PROC (Posix.ProcEnv.getpid ()), Posix.Signal.term)
val () = until (fn () => false)
