(* Files and directories, by name. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_truncate : string -> int -> int32 = "%c truncate"
external c_link : string -> string -> bool -> int32 = "%c basalt_link"
external c_symlink : string -> string -> int32 = "%c symlink"
external c_readlink : string -> bytes -> int -> int = "%c readlink"
external c_chmod : string -> int32 -> int32 = "%c chmod"
external c_fchmod : int32 -> int32 -> int32 = "%c fchmod"
external c_chown : string -> int32 -> int32 -> int32 = "%c chown"
external c_fchown : int32 -> int32 -> int32 -> int32 = "%c fchown"
external c_umask : int32 -> int32 = "%c umask"
external c_access : string -> int32 -> int32 = "%c access"
external c_mkfifo : string -> int32 -> int32 = "%c mkfifo"
external c_chroot : string -> int32 = "%c chroot"
external c_set_times : string -> bool -> int array -> int32 = "%c basalt_set_times"
external c_next_entry : int64 -> int64 = "%c basalt_next_entry"
external c_rewinddir : int64 -> unit = "%c rewinddir"
external c_map : int32 -> int -> int -> bool -> int64 = "%c basalt_map_file"
external c_unmap : int64 -> int -> unit = "%c basalt_unmap_file"

let kinds = [ (S_DIR, "S_IFDIR"); (S_CHR, "S_IFCHR"); (S_BLK, "S_IFBLK"); (S_LNK, "S_IFLNK"); (S_FIFO, "S_IFIFO"); (S_SOCK, "S_IFSOCK") ]

let stats f =
  let time i = float f.(8 + i) +. (float f.(11 + i) /. 1e9) in
  let st_kind = match List.find_opt (fun (_, name) -> constant name = f.(0)) kinds with Some (kind, _) -> kind | None -> S_REG in
  { st_kind; st_perm = f.(1); st_ino = Prim_.wrap63 f.(2); st_dev = f.(3); st_nlink = f.(4); st_uid = f.(5); st_gid = f.(6);
    st_size = f.(7); st_atime = time 0; st_mtime = time 1; st_ctime = time 2; st_rdev = f.(14) }

let status call follow name =
  let status = fields status_fields in
  on_path call (fun path -> stat path follow status) name;
  stats status

let stat name = status "stat" true name
let lstat name = status "lstat" false name
let fstat fd = stats (Unix_io_.status "fstat" fd)
let truncate name size = on_path "truncate" (fun path -> c_truncate path size) name
let unlink name = on_path "unlink" unlink name
let rename name target = on_path "rename" (fun source -> rename source (path target)) name
let link ?(follow = false) source name = on_path "link" (fun target -> c_link (path source) target follow) name
let symlink ?to_dir:(_ : bool option) source name = on_path "symlink" (c_symlink (path source)) name
let has_symlink () = true
let realpath name = match take (realpath (path name) 0L) with Some real -> real | None -> fail "realpath" name

let readlink name =
  let target = Bytes.create 4096 in
  Bytes.sub_string target 0 (count "readlink" name (c_readlink (path name) target (Bytes.length target)))

let chmod name mode = on_path "chmod" (fun path -> c_chmod path (narrow mode)) name
let fchmod fd mode = on_descriptor "fchmod" (fun fd -> c_fchmod fd (narrow mode)) fd
let chown name user group = on_path "chown" (fun path -> c_chown path (narrow user) (narrow group)) name
let fchown fd user group = on_descriptor "fchown" (fun fd -> c_fchown fd (narrow user) (narrow group)) fd
let umask mask = widen (c_umask (narrow mask))
let mkfifo name mode = on_path "mkfifo" (fun path -> c_mkfifo path (narrow mode)) name

let access name permissions =
  let wanted = union (function R_OK -> "R_OK" | W_OK -> "W_OK" | X_OK -> "X_OK" | F_OK -> "F_OK") permissions in
  on_path "access" (fun path -> c_access path wanted) name

let utimes name accessed modified =
  let times = Array.append (Unix_time_.timespec accessed) (Unix_time_.timespec modified) in
  on_path "utimes" (fun path -> c_set_times path (accessed = 0. && modified = 0.) times) name

(* Directories *)

let mkdir name mode = on_path "mkdir" (fun path -> mkdir path (narrow mode)) name
let rmdir name = on_path "rmdir" rmdir name
let chdir name = on_path "chdir" chdir name
let chroot name = on_path "chroot" c_chroot name
let getcwd () = match getcwd () with Some name -> name | None -> fail "getcwd" ""

(* Null once it is closed. *)
type dir_handle = int64 ref

let opendir name = match opendir (path name) with 0L -> fail "opendir" name | stream -> ref stream
let stream call (handle : dir_handle) = if !handle = 0L then fail_with EBADF call "" else !handle
let readdir handle = match c_next_entry (stream "readdir" handle) with 0L -> raise End_of_file | entry -> string_at entry
let rewinddir handle = c_rewinddir (stream "rewinddir" handle)
let closedir handle = ignore (closedir (stream "closedir" handle)); handle := 0L

(* Mapped files *)

let map_file fd ?(pos = 0L) kind layout shared dims =
  let call = "Unix.map_file" and pos = Int64.to_int pos and dims = Array.copy dims and rank = Array.length dims in
  if rank = 0 then invalid_arg (call ^ ": bad number of dimensions");
  let available = (Unix_io_.status "map_file" fd).(7) - pos and major = if Big_.origin layout = 0 then 0 else rank - 1 in
  let bytes () = min (Big_.checked_count call dims) (1 lsl 56) * Bigarray.kind_size_in_bytes kind in
  if dims.(major) = -1 then begin
    dims.(major) <- 1;
    if available < 0 then failwith (call ^ ": file position exceeds file size");
    if available mod bytes () <> 0 then failwith (call ^ ": file size doesn't match array dimensions");
    dims.(major) <- available / bytes ()
  end;
  let size = bytes () in
  if size > available then on_descriptor "map_file" (fun fd -> Unix_io_.c_ftruncate fd (pos + size)) fd;
  let address = if size = 0 then 0L else c_map (narrow fd) pos size shared in
  if address = -1L then fail "map_file" "";
  let base = ref address in
  if size > 0 then Finalise_.last (fun () -> c_unmap address size) base;
  Big_.make kind layout (Mapped base) 0 dims

module LargeFile = struct
  let lseek fd offset command = Int64.of_int (Unix_io_.lseek fd (Int64.to_int offset) command)
  let truncate name size = truncate name (Int64.to_int size)
  let ftruncate fd size = Unix_io_.ftruncate fd (Int64.to_int size)

  type stats = {
    st_dev : int; st_ino : int; st_kind : file_kind; st_perm : file_perm; st_nlink : int; st_uid : int; st_gid : int;
    st_rdev : int; st_size : int64; st_atime : float; st_mtime : float; st_ctime : float;
  }

  let large (s : Unix_types_.stats) =
    { st_dev = s.st_dev; st_ino = s.st_ino; st_kind = s.st_kind; st_perm = s.st_perm; st_nlink = s.st_nlink;
      st_uid = s.st_uid; st_gid = s.st_gid; st_rdev = s.st_rdev; st_size = Int64.of_int s.st_size; st_atime = s.st_atime;
      st_mtime = s.st_mtime; st_ctime = s.st_ctime }

  let stat name = large (stat name)
  let lstat name = large (lstat name)
  let fstat fd = large (fstat fd)
end
