(* C's strings and structs, and the system calls that Sys and Unix share. A pointer is an int64. *)
open Core_

external strlen : int64 -> int = "%c strlen"
external memcpy : bytes -> int64 -> int -> int64 = "%c memcpy"
external free : int64 -> unit = "%c free"
external interrupted : unit -> bool = "%c basalt_interrupted"
external c_constant : string -> int32 = "%c pure basalt_constant"

(* Between int and C's int. *)
let narrow (n : int) : int32 = Prim_.resize n
let widen (n : int32) : int = Prim_.resize n

let bytes_at pointer count =
  let data = Prim_.new_bytes count in
  ignore (memcpy data pointer count);
  Prim_.freeze data

let string_at pointer = bytes_at pointer (strlen pointer)
let word_at pointer (i : int) : int64 = Prim_.peek (Prim_.add pointer (Prim_.resize (8 * i)))

(* Applies f to each pointer of a vector that ends with null. *)
let vector_at f pointer =
  let rec count n = if word_at pointer n = 0L then n else count (n + 1) in
  Array.init (if pointer = 0L then 0 else count 0) (fun i -> f (word_at pointer i))

let strings_at pointer = vector_at string_at pointer
let has_nul text = String.contains text '\000'
let terminated text = text ^ "\000"

(* No file has a NUL in its name, so such a path becomes one that the system cannot find. *)
let path name = if has_nul name then "\000" else terminated name

(* A constant of the system, by a name that runtime/c/sys_constants.c lists. *)
let constant name = widen (c_constant (terminated name))

(* The members of a struct, as a shim reads and writes them; see runtime/c/sys.h. *)
let fields count : int array = Array.make count 0
let string_field (fields : int array) i = string_at (Prim_.resize fields.(i))
let strings_field (fields : int array) i = strings_at (Prim_.resize fields.(i))

(* The members of an entry that a database has found. *)
let unpack shim entry = if entry = 0L then raise Not_found else let members = fields 8 in shim entry members; members

external c_getenv : string -> int64 = "%c getenv"
external c_getcwd : int64 -> int -> int64 = "%c getcwd"
external unlink : string -> int32 = "%c unlink"
external rename : string -> string -> int32 = "%c rename"
external chdir : string -> int32 = "%c chdir"
external mkdir : string -> int32 -> int32 = "%c mkdir"
external rmdir : string -> int32 = "%c rmdir"
external opendir : string -> int64 = "%c opendir"
external closedir : int64 -> int32 = "%c closedir"
external realpath : string -> int64 -> int64 = "%c realpath"
external stat : string -> bool -> int array -> int32 = "%c basalt_stat"
external cpu_times : bool -> int array -> unit = "%c basalt_cpu_times"
external decode_status : int32 -> int32 array -> int32 = "%c basalt_decode_status"
external clock : bool -> int = "%c basalt_clock"

let status_fields = 15
let getenv name = match c_getenv (path name) with 0L -> None | value -> Some (string_at value)

(* The string that a call has allocated, unless it failed. *)
let take = function
  | 0L -> None
  | pointer -> let text = string_at pointer in free pointer; Some text

let getcwd () = take (c_getcwd 0L 0)
