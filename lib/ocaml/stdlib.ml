include Core_
include Real_
include Channel_

exception Exit
exception Out_of_memory = Out_of_memory
exception Sys_error = Sys_error
exception Failure = Failure
exception Invalid_argument = Invalid_argument
exception End_of_file = End_of_file
exception Division_by_zero = Division_by_zero
exception Not_found = Not_found
exception Match_failure = Match_failure
exception Stack_overflow = Stack_overflow
exception Sys_blocked_io = Sys_blocked_io
exception Assert_failure = Assert_failure
exception Undefined_recursive_module = Undefined_recursive_module

type ('a, 'b) result = Ok of 'a | Error of 'b

external __LOC__ : string = "%loc_LOC"
external __FILE__ : string = "%loc_FILE"
external __LINE__ : int = "%loc_LINE"
external __MODULE__ : string = "%loc_MODULE"
external __POS__ : string * int * int * int = "%loc_POS"
external __FUNCTION__ : string = "%loc_FUNCTION"
external __LOC_OF__ : 'a -> string * 'a = "%loc_LOC"
external __LINE_OF__ : 'a -> int * 'a = "%loc_LINE"
external __POS_OF__ : 'a -> (string * int * int * int) * 'a = "%loc_POS"

(* Conversions *)

let char_of_int n = if Prim_.unsigned_less n 256 then unsafe_chr n else invalid_arg "char_of_int"
let string_of_bool b = if b then "true" else "false"
let bool_of_string_opt = function "true" -> Some true | "false" -> Some false | _ -> None
let bool_of_string text = match bool_of_string_opt text with Some b -> b | None -> invalid_arg "bool_of_string"
let int_of_string_opt text = match Numeral_.parse 63 text with Some n -> Some (int_of_word n) | None -> None
let int_of_string text = match int_of_string_opt text with Some n -> n | None -> failwith "int_of_string"

(* Opening files *)

type open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

let flag_bit = function
  | Open_rdonly -> 1 | Open_wronly -> 2 | Open_append -> 4 | Open_creat -> 8 | Open_trunc -> 16 | Open_excl -> 32
  | Open_binary -> 64 | Open_text -> 128 | Open_nonblock -> 256

let rec flag_bits = function [] -> 0 | flag :: others -> flag_bit flag lor flag_bits others
let open_out_gen flags permissions path = out_of_descriptor (open_file path (flag_bits flags) permissions)
let open_in_gen flags permissions path = in_of_descriptor (open_file path (flag_bits flags) permissions)
let open_out path = open_out_gen [ Open_wronly; Open_creat; Open_trunc ] 0o666 path
let open_in path = open_in_gen [ Open_rdonly ] 0 path
let open_out_bin = open_out
let open_in_bin = open_in
let set_binary_mode_out (_ : out_channel) (_ : bool) = ()
let set_binary_mode_in (_ : in_channel) (_ : bool) = ()
let close_in_noerr ic = try close_in ic with _ -> ()

(* Output *)

let output_string oc text = output_part oc text 0 (Prim_.length text)
let output_bytes oc data = output_string oc (Prim_.freeze data)

let output_substring oc text from count =
  check_range "output_substring" (Prim_.length text) from count;
  output_part oc text from count

let output oc data from count =
  check_range "output" (Prim_.length data) from count;
  output_part oc (Prim_.freeze data) from count

let output_byte oc n = output_char oc (unsafe_chr n)
let output_binary_int oc n = for byte = 3 downto 0 do output_byte oc (n asr (8 * byte)) done
let output_value oc x = output_string oc (Marshal_.to_string x)
let end_line oc = output_char oc '\n'; flush oc

let print_char c = output_char stdout c
let print_string text = output_string stdout text
let print_bytes data = output_bytes stdout data
let print_int n = print_string (string_of_int n)
let print_float x = print_string (string_of_float x)
let print_newline () = end_line stdout
let print_endline text = print_string text; end_line stdout

let prerr_char c = output_char stderr c
let prerr_string text = output_string stderr text
let prerr_bytes data = output_bytes stderr data
let prerr_int n = prerr_string (string_of_int n)
let prerr_float x = prerr_string (string_of_float x)
let prerr_newline () = end_line stderr
let prerr_endline text = prerr_string text; end_line stderr

(* Input *)

let input_byte ic = let byte = next_byte ic in if byte < 0 then raise End_of_file else byte
let input_char ic = unsafe_chr (input_byte ic)
let input_line ic = match next_line ic with Some line -> line | None -> raise End_of_file

let input ic data at count =
  check_range "input" (Prim_.length data) at count;
  input_part ic data at count

let unsafe_really_input ic data at count = if input_fully ic data at count < count then raise End_of_file

let really_input ic data at count =
  check_range "really_input" (Prim_.length data) at count;
  unsafe_really_input ic data at count

let really_input_string ic count =
  let data = create_bytes count in
  unsafe_really_input ic data 0 count;
  Prim_.freeze data

let input_binary_int ic : int =
  Prim_.resize (Prim_.byte_swap (Prim_.load (really_input_string ic 4) 0 : int32))

let input_value ic = Marshal_.from_channel ic
let read_line () = flush stdout; input_line stdin
let read_int () = int_of_string (read_line ())
let read_int_opt () = int_of_string_opt (read_line ())
let read_float () = float_of_string (read_line ())
let read_float_opt () = float_of_string_opt (read_line ())

module LargeFile = struct
  let seek_out oc (position : int64) = seek_out oc (int_of_word position)
  let seek_in ic (position : int64) = seek_in ic (int_of_word position)
  let pos_out oc : int64 = Prim_.resize (pos_out oc)
  let pos_in ic : int64 = Prim_.resize (pos_in ic)
  let out_channel_length oc : int64 = Prim_.resize (out_channel_length oc)
  let in_channel_length ic : int64 = Prim_.resize (in_channel_length ic)
end

let do_at_exit () = run_exit_actions (); flush_all ()

(* Formats *)

type ('a, 'b, 'c, 'd, 'e, 'f) format6 = ('a, 'b, 'c, 'd, 'e, 'f) Format_.format6
type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

external format_of_string : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6 = "%identity"

let string_of_format = Format_.text
let ( ^^ ) = Format_.concat
