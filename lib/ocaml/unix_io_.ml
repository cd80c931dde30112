(* File descriptors. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_open : string -> int32 -> int32 -> int32 = "%c basalt_open"
external c_close : int32 -> int32 = "%c close"
external c_fsync : int32 -> int32 = "%c fsync"
external c_read : int32 -> bytes -> int -> int -> int = "%c basalt_read"
external c_write : int32 -> string -> int -> int -> int = "%c basalt_write"
external c_lseek : int32 -> int -> int32 -> int = "%c lseek"
external c_ftruncate : int32 -> int -> int32 = "%c ftruncate"
external c_fcntl : int32 -> int32 -> int32 -> int32 = "%c basalt_fcntl"
external c_dup2 : int32 -> int32 -> int32 = "%c dup2"
external c_pipe : int32 array -> int32 = "%c pipe"
external c_set_nonblocking : int32 -> bool -> int32 = "%c basalt_set_nonblocking"
external c_poll : int32 array -> int32 array -> int -> int -> int -> int32 = "%c basalt_poll"
external c_lock : int32 -> int32 -> int array -> int32 = "%c basalt_lock"
external would_block : unit -> bool = "%c basalt_would_block"

type file_descr = int

let stdin = 0
let stdout = 1
let stderr = 2

let open_flag_name = function
  | O_RDONLY | O_SHARE_DELETE | O_KEEPEXEC -> "O_RDONLY"
  | O_WRONLY -> "O_WRONLY" | O_RDWR -> "O_RDWR" | O_NONBLOCK -> "O_NONBLOCK" | O_APPEND -> "O_APPEND"
  | O_CREAT -> "O_CREAT" | O_TRUNC -> "O_TRUNC" | O_EXCL -> "O_EXCL" | O_NOCTTY -> "O_NOCTTY" | O_DSYNC -> "O_DSYNC"
  | O_SYNC | O_RSYNC -> "O_SYNC" | O_CLOEXEC -> "O_CLOEXEC"

let openfile name flags permissions = number "open" name (c_open (path name) (union open_flag_name flags) (narrow permissions))
let close fd = on_descriptor "close" c_close fd
let fsync fd = on_descriptor "fsync" c_fsync fd
let isatty = Channel_.isatty
let ftruncate fd size = on_descriptor "ftruncate" (fun fd -> c_ftruncate fd size) fd

let lseek fd offset command =
  let origin = match command with SEEK_SET -> "SEEK_SET" | SEEK_CUR -> "SEEK_CUR" | SEEK_END -> "SEEK_END" in
  count "lseek" "" (c_lseek (narrow fd) offset (c_int origin))

(* Reading and writing *)

(* The most that one call moves, as in OCaml. *)
let chunk = 65536

let read fd data at length =
  Core_.check_range "Unix.read" (Bytes.length data) at length;
  count "read" "" (c_read (narrow fd) data at (min length chunk))

let write_substring fd text from length =
  Core_.check_range "Unix.write" (String.length text) from length;
  let rec after sent =
    let more = if sent < length then c_write (narrow fd) text (from + sent) (length - sent) else 0 in
    if more > 0 then after (sent + more) else if more = 0 || (sent > 0 && would_block ()) then sent else fail "write" ""
  in
  after 0

let single_write_substring fd text from length =
  Core_.check_range "Unix.single_write" (String.length text) from length;
  if length = 0 then 0 else count "single_write" "" (c_write (narrow fd) text from (min length chunk))

let write fd data = write_substring fd (Bytes.unsafe_to_string data)
let single_write fd data = single_write_substring fd (Bytes.unsafe_to_string data)

let read_bigarray fd target at length =
  Core_.check_range "Unix.read_bigarray" (Bigarray.Array1.dim target) at length;
  let data = Bytes.create length in
  let got = count "read_bigarray" "" (c_read (narrow fd) data 0 length) in
  Bytes_view_.store data got target at;
  got

let from_bigarray name write fd source from length =
  Core_.check_range name (Bigarray.Array1.dim source) from length;
  write fd (Bytes_view_.load source from length) 0 length

let write_bigarray fd = from_bigarray "Unix.write_bigarray" write fd
let single_write_bigarray fd = from_bigarray "Unix.single_write_bigarray" single_write fd

(* Channels *)

external c_fstat : int32 -> int array -> int32 = "%c basalt_fstat"

let status call fd =
  let status = fields status_fields in
  on_descriptor call (fun fd -> c_fstat fd status) fd;
  status

(* A channel needs a stream of bytes. *)
let as_stream call fd =
  let kind = (status call fd).(0) in
  let is name = kind = constant name in
  if is "S_IFDIR" || is "S_IFBLK" || (is "S_IFSOCK" && Unix_option_.getsockopt_int fd SO_TYPE <> constant "SOCK_STREAM") then
    fail_with EINVAL call ""
  else fd

let in_channel_of_descr fd = Channel_.in_of_descriptor (as_stream "in_channel_of_descr" fd)
let out_channel_of_descr fd = Channel_.out_of_descriptor (as_stream "out_channel_of_descr" fd)
let still_open fd = if fd < 0 then raise (Sys_error "Bad file descriptor") else fd
let descr_of_in_channel ic = still_open (Channel_.in_descriptor ic)
let descr_of_out_channel oc = still_open (Channel_.out_descriptor oc)

(* Flags and copies *)

let control call fd command argument = number call "" (c_fcntl (narrow fd) (c_int command) (narrow argument))
let close_on_exec call on fd = ignore (control call fd "F_SETFD" (if on then constant "FD_CLOEXEC" else 0))
let set_close_on_exec fd = close_on_exec "set_close_on_exec" true fd
let clear_close_on_exec fd = close_on_exec "clear_close_on_exec" false fd
let set_nonblock fd = on_descriptor "set_nonblock" (fun fd -> c_set_nonblocking fd true) fd
let clear_nonblock fd = on_descriptor "clear_nonblock" (fun fd -> c_set_nonblocking fd false) fd

(* A descriptor that a call has just made. *)
let made call cloexec result =
  let fd = number call "" result in
  if cloexec = Some true then close_on_exec call true fd;
  fd

let made_pair call cloexec make =
  let ends = [| 0l; 0l |] in
  check call "" (make ends);
  (made call cloexec ends.(0), made call cloexec ends.(1))

let dup ?cloexec fd = made "dup" cloexec (c_fcntl (narrow fd) (c_int "F_DUPFD") 0l)
let pipe ?cloexec () = made_pair "pipe" cloexec c_pipe

let dup2 ?cloexec source target =
  check "dup2" "" (c_dup2 (narrow source) (narrow target));
  Option.iter (fun on -> close_on_exec "dup2" on target) cloexec

(* Waiting and locking *)

let select reads writes others timeout =
  let wanting event fds = List.map (fun fd -> (narrow fd, c_int event)) fds in
  let fds, events = Array.split (Array.of_list (wanting "POLLIN" reads @ wanting "POLLOUT" writes @ wanting "POLLPRI" others)) in
  let time = if timeout < 0. then [| -1; 0 |] else Unix_time_.timespec timeout in
  check "select" "" (c_poll fds events (Array.length fds) time.(0) time.(1));
  let ready first names fds =
    let mask = union (fun name -> name) names in
    List.rev (List.filteri (fun i _ -> Int32.logand events.(first + i) mask <> 0l) fds)
  in
  ( ready 0 [ "POLLIN"; "POLLHUP"; "POLLERR" ] reads,
    ready (List.length reads) [ "POLLOUT"; "POLLERR" ] writes,
    ready (List.length reads + List.length writes) [ "POLLPRI" ] others )

let lockf fd command length =
  let request, kind =
    match command with
    | F_ULOCK -> ("F_SETLK", "F_UNLCK")
    | F_LOCK -> ("F_SETLKW", "F_WRLCK")
    | F_TLOCK -> ("F_SETLK", "F_WRLCK")
    | F_TEST -> ("F_GETLK", "F_WRLCK")
    | F_RLOCK -> ("F_SETLKW", "F_RDLCK")
    | F_TRLOCK -> ("F_SETLK", "F_RDLCK")
  in
  let lock = [| constant kind; constant "SEEK_CUR"; min length 0; abs length; 0 |] in
  on_descriptor "lockf" (fun fd -> c_lock fd (c_int request) lock) fd;
  if command = F_TEST && lock.(0) <> constant "F_UNLCK" then fail_with EACCES "lockf" ""
