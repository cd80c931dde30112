(* Where exceptions came from, in a program built with -g. See runtime/c/raises.h. *)
structure Backtrace_ :
sig
  (* The compiler calls this as a handler starts, if the program asks for histories. *)
  val keep : exn -> unit

  val history : exn -> string list

  (* It takes the place of Toplevel_.uncaught. *)
  val uncaught : exn -> unit
end =
struct
  type ticket = word64

  val newTicket = _import "basalt_keep_raise" : unit -> ticket;
  val historyLines = _import "basalt_raise_history" : ticket -> C_.pointer;
  val reportLines = _import "basalt_raise_report" : ticket -> C_.pointer;
  val same = _prim "same" : exn * exn -> bool;

  val longestValue : int64 = 2000

  (* The latest first. Together they hold no more than the runtime has traces for. *)
  val newer : (exn * ticket) list ref = ref []
  val older : (exn * ticket) list ref = ref []
  val generation : ticket = 0w128

  fun keep e =
    let val ticket = newTicket ()
    in
      if ticket mod generation = 0w0 then (older := !newer; newer := []) else ();
      newer := (e, ticket) :: !newer
    end

  fun history e =
    let
      fun find ([], otherwise) = otherwise ()
        | find ((kept, ticket) :: others, otherwise) =
            if same (kept, e) then C_.getList C_.getString (historyLines ticket) else find (others, otherwise)
    in
      find (!newer, fn () => find (!older, fn () => []))
    end

  (* What prints the exception may raise others, so the trace is read first. *)
  fun report e =
    let
      val trace = C_.getList C_.getString (reportLines (newTicket ()))
      val value = Show_.showUpTo (longestValue, e)
      fun join [] = ""
        | join (line :: lines) = line ^ "\n" ^ join lines
    in
      Toplevel_.die (join ("unhandled exception: " ^ exnMessage e :: (if value = exnName e then trace else "  value: " ^ value :: trace)))
    end

  fun uncaught e : unit =
    case !Toplevel_.handler of
      NONE => report e
    | SOME _ => (keep e; Toplevel_.uncaught e)
end
