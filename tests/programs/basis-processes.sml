(* How programs end, Unix, and the local time zone. The program runs itself as a child, with a role to play.
   MLton departs from the specification on the status of a child that fails. *)
fun line words = print (String.concatWith " " words ^ "\n")
fun buffered s = TextIO.output (TextIO.stdOut, s)
fun errorsToOutput () = Posix.IO.dup2 {old = Posix.FileSys.stdout, new = Posix.FileSys.stderr}

fun localTimes () =
  let
    fun show d = line [Date.toString d, Bool.toString (valOf (Date.isDst d)), Time.fmt 0 (Date.toTime d)]
    fun noon month = Date.date {year = 2020, month = month, day = 1, hour = 12, minute = 0, second = 0, offset = NONE}
  in
    app show [noon Date.Jan, noon Date.Jul];
    (* The hour that comes twice. *)
    app (show o Date.fromTimeLocal o Time.fromSeconds) [1604208600, 1604212200];
    line [Time.fmt 0 (Date.localOffset ()), Date.fmt "%Z" (noon Date.Jul)]
  end

fun play "finish" = (OS.Process.atExit (fn () => buffered "action\n"); buffered "main\n")
  | play "exit" =
      ( OS.Process.atExit (fn () => buffered "last\n")
      ; OS.Process.atExit (fn () => raise Fail "ignored")
      ; OS.Process.atExit (fn () => (buffered "first\n"; OS.Process.atExit (fn () => buffered "too late\n")))
      ; OS.Process.exit OS.Process.failure )
  | play "terminate" = (print "printed\n"; buffered "lost\n"; OS.Process.terminate OS.Process.success)
  | play "status" = OS.Process.exit (OS.Process.system "exit 7")
  | play "uncaught" = (errorsToOutput (); buffered "flushed\n"; raise Fail "oops")
  | play "own writer" =
      let val writer = Posix.IO.mkTextWriter {fd = Posix.FileSys.stdout, name = "own", appendMode = false,
        initBlkMode = true, chunkSize = 64}
      in TextIO.StreamIO.output (TextIO.StreamIO.mkOutstream (writer, IO.BLOCK_BUF), "flushed\n"); buffered "too\n" end
  | play "exhaust" =
      let fun grow s = if size s > 1000000000 then print s else grow (s ^ s)
      in Posix.IO.close Posix.FileSys.stderr; buffered "flushed\n"; grow "x" end
  | play "echo" = (buffered (String.map Char.toUpper (TextIO.inputAll TextIO.stdIn)); Unix.exit 0w3)
  | play "zone" = localTimes ()
  | play _ = Posix.Process.pause ()

fun describe status =
  case Unix.fromStatus status of
    Unix.W_EXITED => "exited"
  | Unix.W_EXITSTATUS code => "status " ^ Word8.toString code
  | Unix.W_SIGNALED signal => if signal = Posix.Signal.kill then "killed" else "signaled"
  | Unix.W_STOPPED _ => "stopped"

fun start arguments = Unix.executeInEnv (CommandLine.name (), arguments, ["TZ=EST5EDT,M3.2.0,M11.1.0"])

(* The indented lines are the backtrace of a build at -O0. *)
fun printLines from =
  case TextIO.inputLine from of
    NONE => ()
  | SOME text => (if String.isPrefix "  " text then () else print text; printLines from)

fun watch arguments =
  let
    val child = start arguments
    val (from, to) = Unix.streamsOf child
  in
    if arguments = ["echo"] then TextIO.output (to, "input\n") else ();
    TextIO.closeOut to;
    line ["==", List.last arguments];
    printLines from;
    line [describe (Unix.reap child), describe (Unix.reap child)]
  end

val () =
  case CommandLine.arguments () of
    [role] => play role
  | _ =>
      ( app (fn role => watch [role]) ["finish", "exit", "terminate", "status", "uncaught", "own writer", "echo",
        "zone"]
      ; watch ["@MLton", "max-heap", "32m", "--", "exhaust"]
      ; let val child : (BinIO.instream, BinIO.outstream) Unix.proc = start ["pause"]
        in Unix.kill (child, Posix.Signal.kill); line [describe (Unix.reap child)] end )
