(* Users and groups. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_getuid : unit -> int32 = "%c getuid"
external c_geteuid : unit -> int32 = "%c geteuid"
external c_getgid : unit -> int32 = "%c getgid"
external c_getegid : unit -> int32 = "%c getegid"
external c_setuid : int32 -> int32 = "%c setuid"
external c_setgid : int32 -> int32 = "%c setgid"
external c_getgroups : int32 -> int32 array -> int32 = "%c getgroups"
external c_setgroups : int -> int32 array -> int32 = "%c setgroups"
external c_initgroups : string -> int32 -> int32 = "%c initgroups"
external c_getlogin : unit -> int64 = "%c getlogin"
external c_getpwnam : string -> int64 = "%c getpwnam"
external c_getpwuid : int32 -> int64 = "%c getpwuid"
external c_getgrnam : string -> int64 = "%c getgrnam"
external c_getgrgid : int32 -> int64 = "%c getgrgid"
external user_fields : int64 -> int array -> unit = "%c basalt_user_fields"
external group_fields : int64 -> int array -> unit = "%c basalt_group_fields"

let id (n : int32) : int = Prim_.unsigned_resize n
let getuid () = id (c_getuid ())
let geteuid () = id (c_geteuid ())
let getgid () = id (c_getgid ())
let getegid () = id (c_getegid ())
let setuid user = check "setuid" "" (c_setuid (narrow user))
let setgid group = check "setgid" "" (c_setgid (narrow group))
let setgroups groups = check "setgroups" "" (c_setgroups (Array.length groups) (Array.map narrow groups))
let initgroups user group = check "initgroups" "" (c_initgroups (c_string "initgroups" user) (narrow group))
let getlogin () = match c_getlogin () with 0L -> fail_with ENOENT "getlogin" "" | name -> string_at name

let getgroups () =
  let groups = Array.make (number "getgroups" "" (c_getgroups 0l [| 0l |])) 0l in
  check "getgroups" "" (c_getgroups (narrow (Array.length groups)) groups);
  Array.map id groups

let user entry =
  let f = unpack user_fields entry in
  { pw_name = string_field f 0; pw_uid = f.(1); pw_gid = f.(2); pw_dir = string_field f 3; pw_shell = string_field f 4;
    pw_passwd = string_field f 5; pw_gecos = string_field f 6 }

let group entry =
  let f = unpack group_fields entry in
  { gr_name = string_field f 0; gr_gid = f.(1); gr_mem = strings_field f 2; gr_passwd = string_field f 3 }

let getpwnam name = user (c_getpwnam (path name))
let getpwuid n = user (c_getpwuid (narrow n))
let getgrnam name = group (c_getgrnam (path name))
let getgrgid n = group (c_getgrgid (narrow n))
