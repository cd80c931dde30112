(* What every program needs: its end, and print. None of it may depend on the stream layers. *)

structure Toplevel_ =
struct
  local
    val writeAll = _import "basalt_write_all" : int32 * string * int64 * int64 -> int32;
    fun write (fd, s) = writeAll (fd, s, 0, Seq_.vectorLength s)

    val actions : (unit -> unit) list ref = ref []
    val exiting = ref false

    (* An action that calls exit leaves the others for that call to run. *)
    fun runActions () =
      case !actions of
        [] => ()
      | action :: others => (actions := others; action () handle _ => (); runActions ())
  in
    (* The stream layers set these, in a program that has them. *)
    val printer : (string -> unit) option ref = ref NONE
    val streamCloser : (unit -> unit) option ref = ref NONE

    (* And MLton.Finalizable and MLton.Exn these. *)
    val finalizer : (unit -> unit) option ref = ref NONE
    val handler : (exn -> unit) option ref = ref NONE

    (* And Backtrace_ this. *)
    val tracer : {keep : exn -> unit, describe : exn -> string} option ref = ref NONE

    val flushDescriptors = _import "basalt_flush_outputs" : unit -> unit;

    fun print s =
      case !printer of
        SOME printToStream => printToStream s
      | NONE =>
          if not (Error_.failed (write (1, s))) then ()
          else raise IO.Io {name = "<stdout>", function = "output", cause = Error_.toException (Error_.last ())}

    fun atExit action = if !exiting then () else actions := action :: !actions

    fun terminate code = ((_import "basalt_exit" : int32 -> unit;) code; (_prim "unreachable" : unit -> 'a;) ())

    fun exit code =
      ( exiting := true
      ; runActions ()
      ; case !finalizer of SOME finalize => finalize () | NONE => ()
      ; case !streamCloser of SOME close => close () | NONE => ()
      ; flushDescriptors ()
      ; terminate code )

    fun finish () : unit = exit 0
    fun complain s = ignore (write (2, s))

    (* A stream has failed at exit, where no handler can learn of it. *)
    fun lostOutput e =
      (complain ("Output was lost: " ^ exnMessage e ^ "\n"); (_import "basalt_note_lost_output" : unit -> unit;) ())

    fun die message = (complain message; exit 1)
    fun report e =
      case !tracer of
        NONE => die ("unhandled exception: " ^ exnMessage e ^ "\n")
      | SOME {describe, ...} => let val rest = describe e in die ("unhandled exception: " ^ exnMessage e ^ "\n" ^ rest) end

    fun handleUncaught e =
      case !handler of
        NONE => report e
      | SOME f => die ((f e; "Top-level handler returned.\n") handle _ => "Top-level handler raised exception.\n")

    (* The exception has only just been caught. *)
    fun uncaught e : unit = (case !tracer of SOME {keep, ...} => keep e | NONE => (); handleUncaught e)
  end
end

val print = Toplevel_.print

(* What MLton.Exn.addExnMessager has added. *)
structure Messagers_ =
struct
  val message : (exn -> string option) ref = ref (fn _ => NONE)
end

fun exnMessage e =
  case (!Messagers_.message e, e) of
    (SOME message, _) => message
  | (_, Fail message) => "Fail: " ^ message
  | (_, IO.Io {name, function, cause}) => "Io: " ^ function ^ " \"" ^ name ^ "\" failed with " ^ exnMessage cause
  | (_, Error_.SysErr (message, NONE)) => "SysErr: " ^ message
  | (_, Error_.SysErr (message, SOME e)) => "SysErr: " ^ message ^ " [" ^ Error_.errorName e ^ "]"
  | _ => exnName e
