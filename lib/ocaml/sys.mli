(* The program's arguments, files, environment and signals. *)

val argv : string array
val executable_name : string
val getenv : string -> string
val getenv_opt : string -> string option
val command : string -> int
val time : unit -> float

val file_exists : string -> bool
val is_directory : string -> bool
val is_regular_file : string -> bool
val remove : string -> unit
val rename : string -> string -> unit
val getcwd : unit -> string
val chdir : string -> unit
val mkdir : string -> int -> unit
val rmdir : string -> unit
val readdir : string -> string array

type backend_type = Native | Bytecode | Other of string
type extra_prefix = Plus | Tilde
type extra_info = extra_prefix * string
type ocaml_release_info = { major : int; minor : int; patchlevel : int; extra : extra_info option }

val backend_type : backend_type
val ocaml_version : string
val ocaml_release : ocaml_release_info
val development_version : bool
val interactive : bool ref
val os_type : string
val unix : bool
val win32 : bool
val cygwin : bool
val big_endian : bool
val word_size : int
val int_size : int
val max_string_length : int
val max_array_length : int
val max_floatarray_length : int
val runtime_variant : unit -> string
val runtime_parameters : unit -> string
val enable_runtime_warnings : bool -> unit
val runtime_warnings_enabled : unit -> bool
external opaque_identity : 'a -> 'a = "%prim opaque"

module Immediate64 : sig
  module type Non_immediate = sig type t end
  module type Immediate = sig type t [@@immediate] end

  module Make (Immediate : Immediate) (Non_immediate : Non_immediate) : sig
    type t [@@immediate64]
    type 'a repr = Immediate : Immediate.t repr | Non_immediate : Non_immediate.t repr

    val repr : t repr
  end
end

type signal_behavior = Signal_default | Signal_ignore | Signal_handle of (int -> unit)

exception Break

val signal : int -> signal_behavior -> signal_behavior
val set_signal : int -> signal_behavior -> unit
val poll_actions : unit -> unit
val catch_break : bool -> unit
val sigabrt : int
val sigalrm : int
val sigfpe : int
val sighup : int
val sigill : int
val sigint : int
val sigkill : int
val sigpipe : int
val sigquit : int
val sigsegv : int
val sigterm : int
val sigusr1 : int
val sigusr2 : int
val sigchld : int
val sigcont : int
val sigstop : int
val sigtstp : int
val sigttin : int
val sigttou : int
val sigvtalrm : int
val sigprof : int
val sigbus : int
val sigpoll : int
val sigsys : int
val sigtrap : int
val sigurg : int
val sigxcpu : int
val sigxfsz : int
