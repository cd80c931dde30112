signature IO =
sig
  exception Io of {name : string, function : string, cause : exn}
  exception BlockingNotSupported
  exception NonblockingNotSupported
  exception RandomAccessNotSupported
  exception ClosedStream
  datatype buffer_mode = NO_BUF | LINE_BUF | BLOCK_BUF
end

structure IO : IO =
struct
  exception Io of {name : string, function : string, cause : exn}
  exception BlockingNotSupported
  exception NonblockingNotSupported
  exception RandomAccessNotSupported
  exception ClosedStream
  datatype buffer_mode = NO_BUF | LINE_BUF | BLOCK_BUF
end

(* What the layers of I/O share. *)
structure Stream_ =
struct
  (* A detached stream has given up its reader or writer. *)
  datatype state = Active | Detached | Closed

  fun fail (name, function, cause) = raise IO.Io {name = name, function = function, cause = cause}

  (* Runs f, and reports what it raises as the cause of an Io. *)
  fun guard (name, function) f = f () handle cause => fail (name, function, cause)

  (* An optional operation of a reader or writer. *)
  fun need (SOME operation, _) = operation
    | need (NONE, lack) = raise lack

  fun checkCount (n : int) = if Index_.< (Index_.toIndex n, 0) then raise Size else Index_.toIndex n
end

(* The streams on readers and writers that the program has made, which are closed at exit, the newest first.
   The library's own need no more than the runtime's flush. *)
structure OpenStreams_ :
sig
  val add : {state : Stream_.state ref, flush : unit -> unit, close : unit -> unit} -> unit
end =
struct
  open Index_

  type stream = {state : Stream_.state ref, flush : unit -> unit, close : unit -> unit}

  val streams : stream list ref = ref []

  (* How many more are added before those that are no longer active are dropped. *)
  val untilSweep : int64 ref = ref 0

  fun isActive ({state, ...} : stream) = !state = Stream_.Active

  (* Streams may share a descriptor, so none is closed until all are flushed. *)
  fun closeAll () =
    let
      val all = !streams
      fun each action = app (fn stream => if isActive stream then action stream () handle e => Toplevel_.lostOutput e else ()) all
    in
      streams := [];
      each #flush;
      Toplevel_.flushDescriptors ();
      each #close
    end

  fun add stream =
    ( if !untilSweep > 0 then untilSweep := !untilSweep - 1
      else (streams := List.filter isActive (!streams); untilSweep := Seq_.listLength (!streams))
    ; streams := stream :: !streams
    ; Toplevel_.streamCloser := SOME closeAll )
end
