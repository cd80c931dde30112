(* ends ROLE: leaves a line in the buffer of the file "log", and then meets trouble. *)
val log = TextIO.openOut "log"
val () = TextIO.output (log, "kept\n")

fun say text = TextIO.output (TextIO.stdOut, text)
fun forever () : unit = (say "line\n"; forever ())

(* The stack runs out within a write. Standard output must still get as many dots as standard error. *)
fun flushAtDepth n : int =
  (say "."; TextIO.output (TextIO.stdErr, "."); TextIO.flushOut TextIO.stdOut; Int.max (flushAtDepth (n + 1), n))

fun failingWriter () =
  TextPrimIO.WR
    { name = "own", chunkSize = 100, writeVec = SOME (fn _ => raise Fail "refused"), writeArr = NONE, writeVecNB = NONE
    , writeArrNB = NONE, block = NONE, canOutput = NONE, getPos = NONE, setPos = NONE, endPos = NONE, verifyPos = NONE
    , close = ignore, ioDesc = NONE }

fun copy () =
  case TextIO.inputN (TextIO.stdIn, 100000) of
    "" => ()
  | text => (say (String.substring (text, 0, 1)); say (String.extract (text, 1, NONE)); copy ())

fun handleAlarms () =
  let val period = Time.fromMicroseconds 200
  in
    MLton.Signal.setHandler (Posix.Signal.alrm, MLton.Signal.Handler.simple ignore);
    MLton.Itimer.set (MLton.Itimer.Real, {interval = period, value = period})
  end

val () =
  case CommandLine.arguments () of
    ["short"] => say "short\n"
  | ["forever"] => forever ()
  | ["own-writer"] => TextIO.StreamIO.output (TextIO.StreamIO.mkOutstream (failingWriter (), IO.BLOCK_BUF), "text")
  | ["flush-at-depth"] => ignore (flushAtDepth 0)
  | ["copy-with-c-handler"] => ((_import "start_alarms" : unit -> unit;) (); copy ())
  | ["copy-with-ml-handler"] => (handleAlarms (); copy ())
  | ["null"] => (_import "store" : MLton.Pointer.t -> unit;) MLton.Pointer.null
  | ["abort"] => (_import "abort" : unit -> unit;) ()
  | ["c-exit"] => (_import "exit" : int -> unit;) 3
  | ["huge-frames"] => ignore ((_import "huge_frames" : int -> int;) 1000)
  | ["assembly"] => (_import "in_assembly" : unit -> unit;) ()
  | _ => raise Fail "usage"
