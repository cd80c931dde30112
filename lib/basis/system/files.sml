(* What OS.FileSys and Posix.FileSys share. *)

structure Directory_ =
struct
  (* The pointer is null once the stream is closed. *)
  datatype dirstream = Directory of C_.pointer ref

  fun openDir path =
    Directory (ref (Error_.checkPointer ((_import "opendir" : string -> C_.pointer;) (Error_.cString path))))

  fun pointer (Directory (ref p)) = if C_.isNull p then Error_.fail (Error_.named "badf") else p

  fun readDir dir =
    let val name = (_import "basalt_read_directory" : C_.pointer -> C_.pointer;) (pointer dir)
    in
      if C_.isNull name andalso Error_.last () = Error_.Errno 0 then NONE
      else SOME (C_.getString (Error_.checkPointer name))
    end

  fun rewindDir dir = (_import "rewinddir" : C_.pointer -> unit;) (pointer dir)

  fun closeDir (Directory (cell as ref p)) =
    if C_.isNull p then ()
    else (cell := C_.null; ignore (Error_.check ((_import "closedir" : C_.pointer -> int32;) p)))
end

structure FileStatus_ =
struct
  datatype stat = Stat of Fields_.fields

  fun fill shim = let val fields = Fields_.new 15 in Error_.run (fn () => shim fields); Stat fields end

  fun ofPath (path, followLink) =
    let val shim = _import "basalt_stat" : string * bool * Fields_.fields -> int32;
    in fill (fn fields => shim (Error_.cString path, followLink, fields)) end

  fun stat path = ofPath (path, true)
  fun lstat path = ofPath (path, false)
  fun fstat fd = fill (fn fields => (_import "basalt_fstat" : int32 * Fields_.fields -> int32;) (fd, fields))

  fun field i (Stat fields) = Fields_.get (fields, i)
  fun is kind = let val format = Constant_.named kind in fn status => field 0 status = format end

  val isDir = is "S_IFDIR"
  val isChr = is "S_IFCHR"
  val isBlk = is "S_IFBLK"
  val isReg = is "S_IFREG"
  val isFIFO = is "S_IFIFO"
  val isLink = is "S_IFLNK"
  val isSock = is "S_IFSOCK"

  fun mode status : word64 = field 1 status
  fun ino status : word64 = field 2 status
  fun dev status : word64 = field 3 status
  fun nlink status = DefaultInt_.fromInt64 (field 4 status)
  fun uid status : word32 = field 5 status
  fun gid status : word32 = field 6 status
  fun size status : int64 = field 7 status

  (* In whole seconds, as in MLton. *)
  fun atime status = Time_.ofSeconds (field 8 status)
  fun mtime status = Time_.ofSeconds (field 9 status)
  fun ctime status = Time_.ofSeconds (field 10 status)
end

structure Files_ =
struct
  datatype access_mode = A_READ | A_WRITE | A_EXEC

  fun onPath f path = Error_.run (fn () => f (Error_.cString path))
  fun onPaths f {old, new} = Error_.run (fn () => f (Error_.cString old, Error_.cString new))

  (* The string that C has allocated, if it did not fail. *)
  fun takeString p = C_.getString (Error_.checkPointer p) before C_.free p

  fun chdir path = onPath (_import "chdir" : string -> int32;) path
  fun getcwd () = takeString ((_import "getcwd" : C_.pointer * int64 -> C_.pointer;) (C_.null, 0))
  fun mkdir (path, mode) = onPath (fn path => (_import "mkdir" : string * int32 -> int32;) (path, mode)) path
  fun rmdir path = onPath (_import "rmdir" : string -> int32;) path
  fun unlink path = onPath (_import "unlink" : string -> int32;) path
  fun rename paths = onPaths (_import "rename" : string * string -> int32;) paths

  fun readlink path =
    let
      val read = _import "readlink" : string * char array * int64 -> int64;
      fun within room =
        let
          val text = Seq_.new room
          val count = Error_.call (fn () => read (Error_.cString path, text, room))
        in
          if count < room then Seq_.arrayPart (text, 0, count) else within (4 * room)
        end
    in
      within 256
    end

  fun access (path, modes) =
    let
      val shim = _import "basalt_access" : string * bool * bool * bool -> int32;
      fun wants mode = List.exists (fn m => m = mode) modes
    in
      Error_.call (fn () => shim (Error_.cString path, wants A_READ, wants A_WRITE, wants A_EXEC)) = 1
    end

  fun utime (path, times) =
    let
      val shim = _import "basalt_set_times" : string * bool * Fields_.fields -> int32;
      val fields =
        case times of
          NONE => []
        | SOME {actime, modtime} =>
            [Time_.seconds actime, Time_.nanos actime, Time_.seconds modtime, Time_.nanos modtime]
    in
      onPath (fn path => shim (path, null fields, Fields_.fromList fields)) path
    end
end
