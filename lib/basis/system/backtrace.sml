(* Where exceptions came from, in a program built with -g. See runtime/c/raises.h. *)
structure History_ :
sig
  (* Remembers the trace of an exception that has just been caught. The compiler calls this as a handler
     starts, if the program may ask for it. *)
  val keep : exn -> unit

  val history : exn -> string list

  (* The place and the backtrace, if the exception was kept. *)
  val report : exn -> string list option
end =
struct
  type ticket = word64

  val newTicket = _import "basalt_keep_raise" : unit -> ticket;
  val historyLines = _import "basalt_raise_history" : ticket -> C_.pointer;
  val reportLines = _import "basalt_raise_report" : ticket -> C_.pointer;
  val same = _prim "same" : exn * exn -> bool;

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

  fun ticketOf e =
    let
      fun find [] = NONE
        | find ((kept, ticket) :: others) = if same (kept, e) then SOME ticket else find others
    in
      case find (!newer) of NONE => find (!older) | found => found
    end

  fun history e = case ticketOf e of SOME ticket => C_.getList C_.getString (historyLines ticket) | NONE => []
  fun report e = case ticketOf e of SOME ticket => SOME (C_.getList C_.getString (reportLines ticket)) | NONE => NONE
end

(* With -g the compiler names this uncaught, and so makes the structure part of the program. *)
structure Backtrace_ :
sig
  val uncaught : exn -> unit
end =
struct
  val longestValue : int64 = 2000

  fun join [] = ""
    | join (line :: lines) = line ^ "\n" ^ join lines

  fun describe e =
    case History_.report e of
      NONE => ""
    | SOME trace =>
        let val value = Show_.showUpTo (longestValue, e)
        in join (if value = exnName e then trace else "  value: " ^ value :: trace) end

  val () = Toplevel_.tracer := SOME {keep = History_.keep, describe = describe}

  fun uncaught e = Toplevel_.uncaught e
end
