(* Unix, with labels. *)

include module type of struct include Unix end

val execv : prog:string -> args:string array -> 'a
val execve : prog:string -> args:string array -> env:string array -> 'a
val execvp : prog:string -> args:string array -> 'a
val execvpe : prog:string -> args:string array -> env:string array -> 'a
val waitpid : mode:wait_flag list -> int -> int * process_status
val openfile : string -> mode:open_flag list -> perm:file_perm -> file_descr
val read : file_descr -> buf:bytes -> pos:int -> len:int -> int
val read_bigarray : file_descr -> buf:'a Bytes_view_.t -> pos:int -> len:int -> int
val write : file_descr -> buf:bytes -> pos:int -> len:int -> int
val write_bigarray : file_descr -> buf:'a Bytes_view_.t -> pos:int -> len:int -> int
val single_write : file_descr -> buf:bytes -> pos:int -> len:int -> int
val write_substring : file_descr -> buf:string -> pos:int -> len:int -> int
val single_write_substring : file_descr -> buf:string -> pos:int -> len:int -> int
val single_write_bigarray : file_descr -> buf:'a Bytes_view_.t -> pos:int -> len:int -> int
val lseek : file_descr -> int -> mode:seek_command -> int
val truncate : string -> len:int -> unit
val ftruncate : file_descr -> len:int -> unit
val map_file :
  file_descr -> ?pos:int64 -> kind:('a, 'b) Bigarray.kind -> layout:'c Bigarray.layout -> shared:bool -> dims:int array -> ('a, 'b, 'c) Bigarray.Genarray.t
val rename : src:string -> dst:string -> unit
val link : ?follow:bool -> src:string -> dst:string -> unit
val chmod : string -> perm:file_perm -> unit
val fchmod : file_descr -> perm:file_perm -> unit
val chown : string -> uid:int -> gid:int -> unit
val fchown : file_descr -> uid:int -> gid:int -> unit
val access : string -> perm:access_permission list -> unit
val dup2 : ?cloexec:bool -> src:file_descr -> dst:file_descr -> unit
val mkdir : string -> perm:file_perm -> unit
val mkfifo : string -> perm:file_perm -> unit
val create_process :
  prog:string -> args:string array -> stdin:file_descr -> stdout:file_descr -> stderr:file_descr -> int
val create_process_env :
  prog:string -> args:string array -> env:string array -> stdin:file_descr -> stdout:file_descr -> stderr:file_descr -> int
val open_process_full : string -> env:string array -> in_channel * out_channel * in_channel
val symlink : ?to_dir:bool -> src:string -> dst:string -> unit
val select :
  read:file_descr list -> write:file_descr list -> except:file_descr list -> timeout:float -> file_descr list * file_descr list * file_descr list
val lockf : file_descr -> mode:lock_command -> len:int -> unit
val kill : pid:int -> signal:int -> unit
val sigprocmask : mode:sigprocmask_command -> int list -> int list
val utimes : string -> access:float -> modif:float -> unit
val socket : ?cloexec:bool -> domain:socket_domain -> kind:socket_type -> protocol:int -> file_descr
val socketpair : ?cloexec:bool -> domain:socket_domain -> kind:socket_type -> protocol:int -> file_descr * file_descr
val bind : file_descr -> addr:sockaddr -> unit
val connect : file_descr -> addr:sockaddr -> unit
val listen : file_descr -> max:int -> unit
val shutdown : file_descr -> mode:shutdown_command -> unit
val recv : file_descr -> buf:bytes -> pos:int -> len:int -> mode:msg_flag list -> int
val recvfrom : file_descr -> buf:bytes -> pos:int -> len:int -> mode:msg_flag list -> int * sockaddr
val send : file_descr -> buf:bytes -> pos:int -> len:int -> mode:msg_flag list -> int
val send_substring : file_descr -> buf:string -> pos:int -> len:int -> mode:msg_flag list -> int
val sendto : file_descr -> buf:bytes -> pos:int -> len:int -> mode:msg_flag list -> addr:sockaddr -> int
val sendto_substring : file_descr -> buf:string -> pos:int -> len:int -> mode:msg_flag list -> sockaddr -> int
val establish_server : (in_channel -> out_channel -> unit) -> addr:sockaddr -> unit
val getservbyname : string -> protocol:string -> service_entry
val getservbyport : int -> protocol:string -> service_entry
val tcsetattr : file_descr -> mode:setattr_when -> terminal_io -> unit
val tcsendbreak : file_descr -> duration:int -> unit
val tcflush : file_descr -> mode:flush_queue -> unit
val tcflow : file_descr -> mode:flow_action -> unit

module LargeFile : sig
  include module type of struct include LargeFile end

  val lseek : file_descr -> int64 -> mode:seek_command -> int64
  val truncate : string -> len:int64 -> unit
  val ftruncate : file_descr -> len:int64 -> unit
end
