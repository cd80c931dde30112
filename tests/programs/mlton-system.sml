(* MLton's I/O, environment, limits, usage and platform, and SMLofNJ. *)
val () = MLton.Rusage.measureGC false

fun line items = print (String.concatWith " " items ^ "\n")
val flags = line o map Bool.toString
fun outcome f = (ignore (f ()); "ok") handle e => exnName e

local
  val (name, out) = MLton.TextIO.mkstemps {prefix = "scratch-", suffix = ".txt"}
  val (other, binary) = MLton.BinIO.mkstemp "scratch-"
  val {infd, outfd} = Posix.IO.pipe ()
  val (from, to) = (MLton.TextIO.newIn (infd, "from"), MLton.BinIO.newOut (outfd, "to"))
in
  val () = flags [String.isPrefix "scratch-" name, String.isSuffix ".txt" name, size name = 18, size other = 14]
  val () = (TextIO.output (out, "kept"); TextIO.closeOut out; BinIO.closeOut binary)
  val () = line [TextIO.inputAll (TextIO.openIn name)]
  val () = app OS.FileSys.remove [name, other]
  val () =
    flags [MLton.TextIO.inFd from = infd, MLton.BinIO.outFd to = outfd, MLton.TextIO.outFd TextIO.stdOut = Posix.FileSys.stdout]
  val () = (BinIO.output (to, Byte.stringToBytes "piped"); BinIO.closeOut to; line [TextIO.inputAll from])
end

val () = MLton.ProcEnv.setenv {name = "TMPDIR", value = "."}
val () = line [valOf (OS.Process.getEnv "TMPDIR"), MLton.TextIO.tempPrefix "x"]
val () = MLton.ProcEnv.setenv {name = "TMPDIR", value = OS.FileSys.getDir ()}
val () = flags [MLton.TextIO.tempPrefix "x" = OS.FileSys.getDir () ^ "/x"]
val () = line [outcome (fn () => MLton.ProcEnv.setenv {name = "A=B", value = ""})]

(* More groups than any system allows. *)
val () = line [outcome (fn () => MLton.ProcEnv.setgroups (List.tabulate (100000, fn _ => Posix.ProcEnv.getgid ())))]

local
  open MLton.Rlimit
  val {hard, ...} = get numFiles
  fun soft resource = RLim.castToSysWord (#soft (get resource))
in
  val () = set (numFiles, {hard = hard, soft = RLim.castFromSysWord 0w50})
  val () = line [SysWord.toString (soft numFiles), SysWord.toString (Posix.ProcEnv.sysconf "OPEN_MAX")]
  val () = line [outcome (fn () => set (coreFileSize, {hard = RLim.castFromSysWord 0w0, soft = infinity}))]
  val () =
    flags (map (fn r => soft r <= RLim.castToSysWord (#hard (get r)))
      [cpuTime, dataSize, fileSize, lockedInMemorySize, numProcesses, residentSetSize, stackSize, virtualMemorySize])
end

local
  open MLton.Rusage
  fun gcTime () = #utime (#gc (rusage ()))
  val atStart = gcTime () (* the library may have collected before measuring was turned off *)
in
  val () = (MLton.GC.collect (); flags [gcTime () = atStart, #utime (#children (rusage ())) = Time.zeroTime])
  val () = (measureGC true; MLton.GC.collect ())
  val () = let val {gc, self, ...} = rusage () in flags [Time.<= (#utime gc, #utime self)] end
end

local
  open MLton.Platform
in
  val () = line [Arch.toString Arch.AMD64, OS.toString OS.host, Format.toString Format.host]
  val () = flags [Arch.fromString "M68K" = SOME Arch.m68k, OS.fromString "darwin" = SOME OS.Darwin, isSome (OS.fromString "")]
end

local
  open MLton.Profile
  val (a, b) = (Data.malloc (), Data.malloc ())
in
  val () = flags [isOn, Data.equals (a, a), Data.equals (a, b), withData (a, fn () => true)]
  val () = (Data.write (a, "unwritten"); Data.free a; flags [OS.FileSys.access ("unwritten", [])])
end

local
  open SMLofNJ
in
  val () = line [Bool.toString (SysInfo.getHostArch () = MLton.Platform.Arch.toString MLton.Platform.Arch.host), SysInfo.getOSName ()]
  val () = flags [SysInfo.getOSKind () = SysInfo.UNIX, getAllArgs () = getCmdName () :: getArgs (), null (exnHistory Div)]
end
