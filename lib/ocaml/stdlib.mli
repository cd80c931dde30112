(* What every unit has in scope. *)

exception Exit
exception Out_of_memory
exception Sys_error of string
exception Failure of string
exception Invalid_argument of string
exception End_of_file
exception Division_by_zero
exception Not_found
exception Match_failure of (string * int * int)
exception Stack_overflow
exception Sys_blocked_io
exception Assert_failure of (string * int * int)
exception Undefined_recursive_module of (string * int * int)

type 'a ref = 'a Core_.ref = { mutable contents : 'a }
type ('a, 'b) result = Ok of 'a | Error of 'b
type fpclass = Real_.fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan
type in_channel = Channel_.in_channel
type out_channel = Channel_.out_channel

type open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

type ('a, 'b, 'c, 'd, 'e, 'f) format6 = ('a, 'b, 'c, 'd, 'e, 'f) Format_.format6
type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

external raise : exn -> 'a = "%raise"
external raise_notrace : exn -> 'a = "%raise"
external ignore : 'a -> unit = "%ignore"
external ( |> ) : 'a -> ('a -> 'b) -> 'b = "%revapply"
external ( @@ ) : ('a -> 'b) -> 'a -> 'b = "%apply"
external ( && ) : bool -> bool -> bool = "%sequand"
external ( || ) : bool -> bool -> bool = "%sequor"
external not : bool -> bool = "%boolnot"
external fst : 'a * 'b -> 'a = "%field0"
external snd : 'a * 'b -> 'b = "%field1"
val failwith : string -> 'a
val invalid_arg : string -> 'a
external ( = ) : 'a -> 'a -> bool = "%prim partialEq"
external ( <> ) : 'a -> 'a -> bool = "%prim partialNe"
external ( < ) : 'a -> 'a -> bool = "%prim partialLt"
external ( <= ) : 'a -> 'a -> bool = "%prim partialLe"
external ( > ) : 'a -> 'a -> bool = "%prim partialGt"
external ( >= ) : 'a -> 'a -> bool = "%prim partialGe"
external compare : 'a -> 'a -> int = "%prim compare"
external ( == ) : 'a -> 'a -> bool = "%prim physicalEq"
external ( != ) : 'a -> 'a -> bool = "%prim physicalNe"
val min : 'a -> 'a -> 'a
val max : 'a -> 'a -> 'a
external ( + ) : int -> int -> int = "%prim add63"
external ( - ) : int -> int -> int = "%prim sub63"
external ( * ) : int -> int -> int = "%prim mul63"
external ( ~+ ) : int -> int = "%identity"
external ( land ) : int -> int -> int = "%prim and"
external ( lor ) : int -> int -> int = "%prim or"
external ( lxor ) : int -> int -> int = "%prim xor"
external ( asr ) : int -> int -> int = "%prim shrS"
val max_int : int
val min_int : int
val ( ~- ) : int -> int
val succ : int -> int
val pred : int -> int
val abs : int -> int
val lnot : int -> int
val ( lsl ) : int -> int -> int
val ( lsr ) : int -> int -> int
val ( / ) : int -> int -> int
val ( mod ) : int -> int -> int
external int_of_char : char -> int = "%prim resizeU"
external ref : 'a -> 'a ref = "%makemutable"
external ( ! ) : 'a ref -> 'a = "%field0"
external ( := ) : 'a ref -> 'a -> unit = "%setfield0"
external incr : int ref -> unit = "%incr"
external decr : int ref -> unit = "%decr"
val ( ^ ) : string -> string -> string
val ( @ ) : 'a list -> 'a list -> 'a list
val string_of_int : int -> string
val at_exit : (unit -> unit) -> unit
val exit : int -> 'a
external ( +. ) : float -> float -> float = "%prim fAdd"
external ( -. ) : float -> float -> float = "%prim fSub"
external ( *. ) : float -> float -> float = "%prim fMul"
external ( /. ) : float -> float -> float = "%prim fDiv"
external ( ~-. ) : float -> float = "%prim fNeg"
external ( ~+. ) : float -> float = "%identity"
external abs_float : float -> float = "%prim fAbs"
external sqrt : float -> float = "%prim fSqrt"
external copysign : float -> float -> float = "%prim fCopySign"
external float : int -> float = "%prim wordToRealS"
external float_of_int : int -> float = "%prim wordToRealS"
val ( ** ) : float -> float -> float
val mod_float : float -> float -> float
val atan2 : float -> float -> float
val hypot : float -> float -> float
val exp : float -> float
val expm1 : float -> float
val log : float -> float
val log10 : float -> float
val log1p : float -> float
val cos : float -> float
val sin : float -> float
val tan : float -> float
val acos : float -> float
val asin : float -> float
val atan : float -> float
val cosh : float -> float
val sinh : float -> float
val tanh : float -> float
val acosh : float -> float
val asinh : float -> float
val atanh : float -> float
val ceil : float -> float
val floor : float -> float
val infinity : float
val neg_infinity : float
val nan : float
val max_float : float
val min_float : float
val epsilon_float : float
val int_of_float : float -> int
val truncate : float -> int
val classify_float : float -> fpclass
val ldexp : float -> int -> float
val frexp : float -> float * int
val modf : float -> float * float
val valid_float_lexem : string -> string
val string_of_float : float -> string
val float_of_string_opt : string -> float option
val float_of_string : string -> float
val stdin : in_channel
val stdout : out_channel
val stderr : out_channel
val flush : out_channel -> unit
val flush_all : unit -> unit
val output_char : out_channel -> char -> unit
val seek_out : out_channel -> int -> unit
val pos_out : out_channel -> int
val out_channel_length : out_channel -> int
val close_out : out_channel -> unit
val close_out_noerr : out_channel -> unit
val seek_in : in_channel -> int -> unit
val pos_in : in_channel -> int
val in_channel_length : in_channel -> int
val close_in : in_channel -> unit
external __LOC__ : string = "%loc_LOC"
external __FILE__ : string = "%loc_FILE"
external __LINE__ : int = "%loc_LINE"
external __MODULE__ : string = "%loc_MODULE"
external __POS__ : string * int * int * int = "%loc_POS"
external __FUNCTION__ : string = "%loc_FUNCTION"
external __LOC_OF__ : 'a -> string * 'a = "%loc_LOC"
external __LINE_OF__ : 'a -> int * 'a = "%loc_LINE"
external __POS_OF__ : 'a -> (string * int * int * int) * 'a = "%loc_POS"
val char_of_int : int -> char
val string_of_bool : bool -> string
val bool_of_string_opt : string -> bool option
val bool_of_string : string -> bool
val int_of_string_opt : string -> int option
val int_of_string : string -> int
val open_out_gen : open_flag list -> int -> string -> out_channel
val open_in_gen : open_flag list -> int -> string -> in_channel
val open_out : string -> out_channel
val open_in : string -> in_channel
val open_out_bin : string -> out_channel
val open_in_bin : string -> in_channel
val set_binary_mode_out : out_channel -> bool -> unit
val set_binary_mode_in : in_channel -> bool -> unit
val close_in_noerr : in_channel -> unit
val output_string : out_channel -> string -> unit
val output_bytes : out_channel -> bytes -> unit
val output_substring : out_channel -> string -> int -> int -> unit
val output : out_channel -> bytes -> int -> int -> unit
val output_byte : out_channel -> int -> unit
val output_binary_int : out_channel -> int -> unit
val output_value : out_channel -> 'a -> unit
val print_char : char -> unit
val print_string : string -> unit
val print_bytes : bytes -> unit
val print_int : int -> unit
val print_float : float -> unit
val print_newline : unit -> unit
val print_endline : string -> unit
val prerr_char : char -> unit
val prerr_string : string -> unit
val prerr_bytes : bytes -> unit
val prerr_int : int -> unit
val prerr_float : float -> unit
val prerr_newline : unit -> unit
val prerr_endline : string -> unit
val input_byte : in_channel -> int
val input_char : in_channel -> char
val input_line : in_channel -> string
val input : in_channel -> bytes -> int -> int -> int
val unsafe_really_input : in_channel -> bytes -> int -> int -> unit
val really_input : in_channel -> bytes -> int -> int -> unit
val really_input_string : in_channel -> int -> string
val input_binary_int : in_channel -> int
val input_value : in_channel -> 'a
val read_line : unit -> string
val read_int : unit -> int
val read_int_opt : unit -> int option
val read_float : unit -> float
val read_float_opt : unit -> float option
val do_at_exit : unit -> unit
external format_of_string : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6 = "%identity"
val string_of_format : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> string
val ( ^^ ) : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('f, 'b, 'c, 'e, 'g, 'h) format6 -> ('a, 'b, 'c, 'd, 'g, 'h) format6

module LargeFile : sig
  val seek_out : out_channel -> int64 -> unit
  val seek_in : in_channel -> int64 -> unit
  val pos_out : out_channel -> int64
  val pos_in : in_channel -> int64
  val out_channel_length : out_channel -> int64
  val in_channel_length : in_channel -> int64
end
