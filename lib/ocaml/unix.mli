(* The system calls of Unix. *)

include module type of struct include Unix_types_ end

type file_descr
type dir_handle

(* Errors *)

val error_message : error -> string
val handle_unix_error : ('a -> 'b) -> 'a -> 'b

(* Time *)

val gettimeofday : unit -> float
val time : unit -> float
val sleepf : float -> unit
val sleep : int -> unit
val times : unit -> process_times
val gmtime : float -> tm
val localtime : float -> tm
val mktime : tm -> float * tm
val alarm : int -> int
val getitimer : interval_timer -> interval_timer_status
val setitimer : interval_timer -> interval_timer_status -> interval_timer_status

(* Descriptors *)

val stdin : file_descr
val stdout : file_descr
val stderr : file_descr
val openfile : string -> open_flag list -> file_perm -> file_descr
val close : file_descr -> unit
val fsync : file_descr -> unit
val isatty : file_descr -> bool
val ftruncate : file_descr -> int -> unit
val lseek : file_descr -> int -> seek_command -> int
val read : file_descr -> bytes -> int -> int -> int
val write_substring : file_descr -> string -> int -> int -> int
val single_write_substring : file_descr -> string -> int -> int -> int
val write : file_descr -> bytes -> int -> int -> int
val single_write : file_descr -> bytes -> int -> int -> int
val read_bigarray : file_descr -> 'a Bytes_view_.t -> int -> int -> int
val write_bigarray : file_descr -> 'a Bytes_view_.t -> int -> int -> int
val single_write_bigarray : file_descr -> 'a Bytes_view_.t -> int -> int -> int
val in_channel_of_descr : file_descr -> in_channel
val out_channel_of_descr : file_descr -> out_channel
val descr_of_in_channel : in_channel -> file_descr
val descr_of_out_channel : out_channel -> file_descr
val set_close_on_exec : file_descr -> unit
val clear_close_on_exec : file_descr -> unit
val set_nonblock : file_descr -> unit
val clear_nonblock : file_descr -> unit
val dup : ?cloexec:bool -> file_descr -> file_descr
val pipe : ?cloexec:bool -> unit -> file_descr * file_descr
val dup2 : ?cloexec:bool -> file_descr -> file_descr -> unit
val select :
  file_descr list -> file_descr list -> file_descr list -> float -> file_descr list * file_descr list * file_descr list
val lockf : file_descr -> lock_command -> int -> unit

(* Files and directories *)

val stat : string -> stats
val lstat : string -> stats
val fstat : file_descr -> stats
val truncate : string -> int -> unit
val unlink : string -> unit
val rename : string -> string -> unit
val link : ?follow:bool -> string -> string -> unit
val symlink : ?to_dir:bool -> string -> string -> unit
val has_symlink : unit -> bool
val realpath : string -> string
val readlink : string -> string
val chmod : string -> file_perm -> unit
val fchmod : file_descr -> file_perm -> unit
val chown : string -> int -> int -> unit
val fchown : file_descr -> int -> int -> unit
val umask : file_perm -> file_perm
val mkfifo : string -> file_perm -> unit
val access : string -> access_permission list -> unit
val utimes : string -> float -> float -> unit
val mkdir : string -> file_perm -> unit
val rmdir : string -> unit
val chdir : string -> unit
val chroot : string -> unit
val getcwd : unit -> string
val opendir : string -> dir_handle
val readdir : dir_handle -> string
val rewinddir : dir_handle -> unit
val closedir : dir_handle -> unit
val map_file :
  file_descr -> ?pos:int64 -> ('a, 'b) Bigarray.kind -> 'c Bigarray.layout -> bool -> int array -> ('a, 'b, 'c) Bigarray.Genarray.t

(* Processes and signals *)

val environment : unit -> string array
val unsafe_environment : unit -> string array
val getenv : string -> string
val unsafe_getenv : string -> string
val putenv : string -> string -> unit
val getpid : unit -> int
val getppid : unit -> int
val setsid : unit -> int
val nice : int -> int
val fork : unit -> int
val _exit : int -> 'a
val execv : string -> string array -> 'a
val execve : string -> string array -> string array -> 'a
val execvp : string -> string array -> 'a
val execvpe : string -> string array -> string array -> 'a
val create_process_env : string -> string array -> string array -> file_descr -> file_descr -> file_descr -> int
val create_process : string -> string array -> file_descr -> file_descr -> file_descr -> int
val waitpid : wait_flag list -> int -> int * process_status
val wait : unit -> int * process_status
val system : string -> process_status
val open_process_args_in : string -> string array -> in_channel
val open_process_args_out : string -> string array -> out_channel
val open_process_args : string -> string array -> in_channel * out_channel
val open_process_args_full : string -> string array -> string array -> in_channel * out_channel * in_channel
val open_process_in : string -> in_channel
val open_process_out : string -> out_channel
val open_process : string -> in_channel * out_channel
val open_process_full : string -> string array -> in_channel * out_channel * in_channel
val process_in_pid : in_channel -> int
val process_out_pid : out_channel -> int
val process_pid : in_channel * out_channel -> int
val process_full_pid : in_channel * out_channel * in_channel -> int
val close_process_in : in_channel -> process_status
val close_process_out : out_channel -> process_status
val close_process : in_channel * out_channel -> process_status
val close_process_full : in_channel * out_channel * in_channel -> process_status
val kill : int -> int -> unit
val sigprocmask : sigprocmask_command -> int list -> int list
val sigpending : unit -> int list
val sigsuspend : int list -> unit
val pause : unit -> unit

(* Users and groups *)

val getuid : unit -> int
val geteuid : unit -> int
val getgid : unit -> int
val getegid : unit -> int
val setuid : int -> unit
val setgid : int -> unit
val setgroups : int array -> unit
val initgroups : string -> int -> unit
val getlogin : unit -> string
val getgroups : unit -> int array
val getpwnam : string -> passwd_entry
val getpwuid : int -> passwd_entry
val getgrnam : string -> group_entry
val getgrgid : int -> group_entry

(* Sockets *)

val inet_addr_any : inet_addr
val inet_addr_loopback : inet_addr
val inet6_addr_any : inet_addr
val inet6_addr_loopback : inet_addr
val is_inet6_addr : inet_addr -> bool
val domain_of_sockaddr : sockaddr -> socket_domain
val inet_addr_of_string : string -> inet_addr
val string_of_inet_addr : inet_addr -> string
val socket : ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr
val socketpair : ?cloexec:bool -> socket_domain -> socket_type -> int -> file_descr * file_descr
val bind : file_descr -> sockaddr -> unit
val connect : file_descr -> sockaddr -> unit
val listen : file_descr -> int -> unit
val accept : ?cloexec:bool -> file_descr -> file_descr * sockaddr
val getsockname : file_descr -> sockaddr
val getpeername : file_descr -> sockaddr
val shutdown : file_descr -> shutdown_command -> unit
val recv : file_descr -> bytes -> int -> int -> msg_flag list -> int
val recvfrom : file_descr -> bytes -> int -> int -> msg_flag list -> int * sockaddr
val send_substring : file_descr -> string -> int -> int -> msg_flag list -> int
val sendto_substring : file_descr -> string -> int -> int -> msg_flag list -> sockaddr -> int
val send : file_descr -> bytes -> int -> int -> msg_flag list -> int
val sendto : file_descr -> bytes -> int -> int -> msg_flag list -> sockaddr -> int
val open_connection : sockaddr -> in_channel * out_channel
val shutdown_connection : in_channel -> unit
val establish_server : (in_channel -> out_channel -> unit) -> sockaddr -> unit

(* Options of sockets *)

val getsockopt : file_descr -> socket_bool_option -> bool
val setsockopt : file_descr -> socket_bool_option -> bool -> unit
val getsockopt_int : file_descr -> socket_int_option -> int
val setsockopt_int : file_descr -> socket_int_option -> int -> unit
val getsockopt_error : file_descr -> error option
val getsockopt_float : file_descr -> socket_float_option -> float
val setsockopt_float : file_descr -> socket_float_option -> float -> unit
val getsockopt_optint : file_descr -> socket_optint_option -> int option
val setsockopt_optint : file_descr -> socket_optint_option -> int option -> unit

(* Hosts, protocols and services *)

val gethostname : unit -> string
val gethostbyname : string -> host_entry
val gethostbyaddr : inet_addr -> host_entry
val getprotobyname : string -> protocol_entry
val getprotobynumber : int -> protocol_entry
val getservbyname : string -> string -> service_entry
val getservbyport : int -> string -> service_entry
val getaddrinfo : string -> string -> getaddrinfo_option list -> addr_info list
val getnameinfo : sockaddr -> getnameinfo_option list -> name_info

(* Terminals *)

val tcgetattr : file_descr -> terminal_io
val tcsetattr : file_descr -> setattr_when -> terminal_io -> unit
val tcsendbreak : file_descr -> int -> unit
val tcdrain : file_descr -> unit
val tcflush : file_descr -> flush_queue -> unit
val tcflow : file_descr -> flow_action -> unit

module LargeFile : sig
  type stats = {
    st_dev : int; st_ino : int; st_kind : file_kind; st_perm : file_perm; st_nlink : int; st_uid : int; st_gid : int;
    st_rdev : int; st_size : int64; st_atime : float; st_mtime : float; st_ctime : float;
  }

  val lseek : file_descr -> int64 -> seek_command -> int64
  val truncate : string -> int64 -> unit
  val ftruncate : file_descr -> int64 -> unit
  val stat : string -> stats
  val lstat : string -> stats
  val fstat : file_descr -> stats
end
