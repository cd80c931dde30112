(* The options of sockets. Their values are arrays, laid out as C's structs are. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_get : int32 -> int32 -> int32 -> 'a array -> int32 array -> int32 = "%c getsockopt"
external c_set : int32 -> int32 -> int32 -> 'a array -> int32 -> int32 = "%c setsockopt"

let level = function "TCP_NODELAY" -> "IPPROTO_TCP" | "IPV6_V6ONLY" -> "IPPROTO_IPV6" | _ -> "SOL_SOCKET"

let get call fd name value size =
  on_descriptor call (fun fd -> c_get fd (c_int (level name)) (c_int name) value [| size |]) fd;
  value

let set call fd name value size = on_descriptor call (fun fd -> c_set fd (c_int (level name)) (c_int name) value size) fd
let get_int call fd name = widen (get call fd name [| 0l |] 4l).(0)
let set_int call fd name n = set call fd name [| narrow n |] 4l

let bool_name = function
  | SO_DEBUG -> "SO_DEBUG" | SO_BROADCAST -> "SO_BROADCAST" | SO_REUSEADDR -> "SO_REUSEADDR"
  | SO_KEEPALIVE -> "SO_KEEPALIVE" | SO_DONTROUTE -> "SO_DONTROUTE" | SO_OOBINLINE -> "SO_OOBINLINE"
  | SO_ACCEPTCONN -> "SO_ACCEPTCONN" | TCP_NODELAY -> "TCP_NODELAY" | IPV6_ONLY -> "IPV6_V6ONLY"
  | SO_REUSEPORT -> "SO_REUSEPORT"

let int_name = function
  | SO_SNDBUF -> "SO_SNDBUF" | SO_RCVBUF -> "SO_RCVBUF" | SO_ERROR -> "SO_ERROR" | SO_TYPE -> "SO_TYPE"
  | SO_RCVLOWAT -> "SO_RCVLOWAT" | SO_SNDLOWAT -> "SO_SNDLOWAT"

let time_name = function SO_RCVTIMEO -> "SO_RCVTIMEO" | SO_SNDTIMEO -> "SO_SNDTIMEO"
let getsockopt fd option = get_int "getsockopt" fd (bool_name option) <> 0
let setsockopt fd option on = set_int "setsockopt" fd (bool_name option) (Bool.to_int on)
let getsockopt_int fd option = get_int "getsockopt_int" fd (int_name option)
let setsockopt_int fd option n = set_int "setsockopt_int" fd (int_name option) n
let getsockopt_error fd = match get_int "getsockopt_error" fd "SO_ERROR" with 0 -> None | code -> Some (of_code code)
let getsockopt_float fd option = Unix_time_.of_timeval (get "getsockopt_float" fd (time_name option) (fields 2) 16l) 0
let setsockopt_float fd option seconds = set "setsockopt_float" fd (time_name option) (Unix_time_.timeval seconds) 16l

let getsockopt_optint fd SO_LINGER =
  let linger = get "getsockopt_optint" fd "SO_LINGER" [| 0l; 0l |] 8l in
  if linger.(0) = 0l then None else Some (widen linger.(1))

let setsockopt_optint fd SO_LINGER seconds =
  set "setsockopt_optint" fd "SO_LINGER" (match seconds with Some n -> [| 1l; narrow n |] | None -> [| 0l; 0l |]) 8l
