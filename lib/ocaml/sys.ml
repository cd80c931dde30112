open Native_

external arguments : unit -> int64 = "%c basalt_arguments"
external read_directory : int64 -> int64 = "%c basalt_read_directory"
external c_system : string -> int32 = "%c system"
external opaque_identity : 'a -> 'a = "%prim opaque"

let argv = strings_at (arguments ())

let executable_name =
  match take (realpath "/proc/self/exe\000" 0L) with Some name -> name | None -> if argv = [||] then "" else argv.(0)

(* Files *)

let fail_on name = Channel_.fail (name ^ ": ")
let on_path call name = if call (path name) < 0l then fail_on name
let file_exists name = stat (path name) true (fields status_fields) = 0l

let has_kind kind name =
  let status = fields status_fields in
  on_path (fun path -> stat path true status) name;
  status.(0) = constant kind

let is_directory name = has_kind "S_IFDIR" name
let is_regular_file name = has_kind "S_IFREG" name
let remove name = on_path unlink name
let rename old_name new_name = if rename (path old_name) (path new_name) < 0l then Channel_.fail ""
let chdir name = on_path chdir name
let mkdir name permissions = on_path (fun path -> mkdir path (narrow permissions)) name
let rmdir name = on_path rmdir name
let getcwd () = match getcwd () with Some name -> name | None -> Channel_.fail ""

let readdir name =
  let directory = opendir (path name) in
  if directory = 0L then fail_on name;
  let rec entries () = match read_directory directory with 0L -> [] | entry -> let first = string_at entry in first :: entries () in
  let names = entries () in
  ignore (closedir directory);
  Array.of_list names

(* The process *)

let getenv_opt = getenv
let getenv name = match getenv name with Some value -> value | None -> raise Not_found

let command line =
  if has_nul line then raise (Sys_error (line ^ ": Invalid argument"));
  let status = c_system (terminated line) and code = [| 0l |] in
  if status < 0l then fail_on line;
  if decode_status status code = 0l then widen code.(0) else 255

let time () =
  let times = fields 2 in
  cpu_times false times;
  float (times.(0) + times.(1)) /. 1e9

(* The platform *)

type backend_type = Native | Bytecode | Other of string
type extra_prefix = Plus | Tilde
type extra_info = extra_prefix * string
type ocaml_release_info = { major : int; minor : int; patchlevel : int; extra : extra_info option }

let backend_type = Native
let ocaml_version = "5.3.0"
let ocaml_release = { major = 5; minor = 3; patchlevel = 0; extra = None }
let development_version = false
let interactive = ref false
let os_type = "Unix"
let unix = true
let win32 = false
let cygwin = false
let big_endian = false
let word_size = 64
let int_size = 63
let max_string_length = Core_.max_string_length
let max_array_length = Core_.max_array_length
let max_floatarray_length = Core_.max_array_length
let runtime_variant () = ""
let runtime_parameters () = ""
let warnings = ref false
let enable_runtime_warnings on = warnings := on
let runtime_warnings_enabled () = !warnings

module Immediate64 = struct
  module type Non_immediate = sig type t end
  module type Immediate = sig type t [@@immediate] end

  module Make (Immediate : Immediate) (Non_immediate : Non_immediate) = struct
    type t = Immediate.t
    type 'a repr = Immediate : Immediate.t repr | Non_immediate : Non_immediate.t repr

    let repr : t repr = Immediate
  end
end

(* Signals *)

type signal_behavior = Signal_.behavior = Signal_default | Signal_ignore | Signal_handle of (int -> unit)

exception Break

let sigabrt = -1
let sigalrm = -2
let sigfpe = -3
let sighup = -4
let sigill = -5
let sigint = -6
let sigkill = -7
let sigpipe = -8
let sigquit = -9
let sigsegv = -10
let sigterm = -11
let sigusr1 = -12
let sigusr2 = -13
let sigchld = -14
let sigcont = -15
let sigstop = -16
let sigtstp = -17
let sigttin = -18
let sigttou = -19
let sigvtalrm = -20
let sigprof = -21
let sigbus = -22
let sigpoll = -23
let sigsys = -24
let sigtrap = -25
let sigurg = -26
let sigxcpu = -27
let sigxfsz = -28
let signal = Signal_.install
let set_signal number behavior = ignore (signal number behavior)
let poll_actions () = Core_.poll_signals ()
let catch_break on = set_signal sigint (if on then Signal_handle (fun _ -> raise Break) else Signal_default)
