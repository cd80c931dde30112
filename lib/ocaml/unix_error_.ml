(* How the calls of Unix fail. *)
open Stdlib
open Unix_types_
open Native_

external errno : unit -> int32 = "%c basalt_errno"
external strerror : int32 -> int64 = "%c strerror"

let names =
  [ (E2BIG, "E2BIG"); (EACCES, "EACCES"); (EAGAIN, "EAGAIN"); (EBADF, "EBADF"); (EBUSY, "EBUSY"); (ECHILD, "ECHILD");
    (EDEADLK, "EDEADLK"); (EDOM, "EDOM"); (EEXIST, "EEXIST"); (EFAULT, "EFAULT"); (EFBIG, "EFBIG"); (EINTR, "EINTR");
    (EINVAL, "EINVAL"); (EIO, "EIO"); (EISDIR, "EISDIR"); (EMFILE, "EMFILE"); (EMLINK, "EMLINK");
    (ENAMETOOLONG, "ENAMETOOLONG"); (ENFILE, "ENFILE"); (ENODEV, "ENODEV"); (ENOENT, "ENOENT"); (ENOEXEC, "ENOEXEC");
    (ENOLCK, "ENOLCK"); (ENOMEM, "ENOMEM"); (ENOSPC, "ENOSPC"); (ENOSYS, "ENOSYS"); (ENOTDIR, "ENOTDIR");
    (ENOTEMPTY, "ENOTEMPTY"); (ENOTTY, "ENOTTY"); (ENXIO, "ENXIO"); (EPERM, "EPERM"); (EPIPE, "EPIPE");
    (ERANGE, "ERANGE"); (EROFS, "EROFS"); (ESPIPE, "ESPIPE"); (ESRCH, "ESRCH"); (EXDEV, "EXDEV");
    (EWOULDBLOCK, "EWOULDBLOCK"); (EINPROGRESS, "EINPROGRESS"); (EALREADY, "EALREADY"); (ENOTSOCK, "ENOTSOCK");
    (EDESTADDRREQ, "EDESTADDRREQ"); (EMSGSIZE, "EMSGSIZE"); (EPROTOTYPE, "EPROTOTYPE"); (ENOPROTOOPT, "ENOPROTOOPT");
    (EPROTONOSUPPORT, "EPROTONOSUPPORT"); (ESOCKTNOSUPPORT, "ESOCKTNOSUPPORT"); (EOPNOTSUPP, "EOPNOTSUPP");
    (EPFNOSUPPORT, "EPFNOSUPPORT"); (EAFNOSUPPORT, "EAFNOSUPPORT"); (EADDRINUSE, "EADDRINUSE");
    (EADDRNOTAVAIL, "EADDRNOTAVAIL"); (ENETDOWN, "ENETDOWN"); (ENETUNREACH, "ENETUNREACH"); (ENETRESET, "ENETRESET");
    (ECONNABORTED, "ECONNABORTED"); (ECONNRESET, "ECONNRESET"); (ENOBUFS, "ENOBUFS"); (EISCONN, "EISCONN");
    (ENOTCONN, "ENOTCONN"); (ESHUTDOWN, "ESHUTDOWN"); (ETOOMANYREFS, "ETOOMANYREFS"); (ETIMEDOUT, "ETIMEDOUT");
    (ECONNREFUSED, "ECONNREFUSED"); (EHOSTDOWN, "EHOSTDOWN"); (EHOSTUNREACH, "EHOSTUNREACH"); (ELOOP, "ELOOP");
    (EOVERFLOW, "EOVERFLOW") ]

let of_code code =
  match List.find_opt (fun (_, name) -> constant name = code) names with Some (e, _) -> e | None -> EUNKNOWNERR code

let error_message e =
  string_at (strerror (narrow (match e with EUNKNOWNERR code -> code | _ -> constant (List.assoc e names))))

let describe = function
  | Unix_error (e, call, argument) ->
    let name = match e with EUNKNOWNERR code -> "EUNKNOWNERR " ^ string_of_int code | _ -> List.assoc e names in
    Some ("Unix.Unix_error(Unix." ^ name ^ ", \"" ^ String.escaped call ^ "\", \"" ^ String.escaped argument ^ "\")")
  | _ -> None

(* Only a program that makes a call that can fail has the printer. *)
let printer = Printexc.register_printer describe
let fail_with e call argument = ignore printer; raise (Unix_error (e, call, argument))

(* The handler of a signal that ended the call runs first. *)
let fail call argument =
  let e = of_code (widen (errno ())) in
  Core_.poll_signals ();
  fail_with e call argument

let count call argument (result : int) = if result < 0 then fail call argument else result
let number call argument result = count call argument (widen result)
let check call argument (result : int32) = if result < 0l then fail call argument
let on_path call f name = check call name (f (path name))
let on_descriptor call f fd = check call "" (f (narrow fd))
let c_string call text = if has_nul text then fail_with EINVAL call text else terminated text

(* The union of the constants that name some flags. *)
let union name flags = narrow (List.fold_left (fun sum flag -> sum lor constant (name flag)) 0 flags)
let c_int name = narrow (constant name)

let handle_unix_error f x =
  try f x
  with Unix_error (e, call, argument) ->
    let on = if argument = "" then "" else " on \"" ^ argument ^ "\"" in
    prerr_endline (Sys.argv.(0) ^ ": \"" ^ call ^ "\" failed" ^ on ^ ": " ^ error_message e);
    exit 2
