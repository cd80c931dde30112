(* What the language itself needs, and the operators of Stdlib. The units below Stdlib open this one. *)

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

let failwith message = raise (Failure message)
let invalid_arg message = raise (Invalid_argument message)

(* Comparison *)

external ( = ) : 'a -> 'a -> bool = "%prim partialEq"
external ( <> ) : 'a -> 'a -> bool = "%prim partialNe"
external ( < ) : 'a -> 'a -> bool = "%prim partialLt"
external ( <= ) : 'a -> 'a -> bool = "%prim partialLe"
external ( > ) : 'a -> 'a -> bool = "%prim partialGt"
external ( >= ) : 'a -> 'a -> bool = "%prim partialGe"
external compare : 'a -> 'a -> int = "%prim compare"
external ( == ) : 'a -> 'a -> bool = "%prim physicalEq"
external ( != ) : 'a -> 'a -> bool = "%prim physicalNe"

(* Equality as [compare] has it, where nan equals itself. *)
let same_value a b = compare a b = 0
let min a b = if a <= b then a else b
let max a b = if a >= b then a else b

(* Integers *)

external ( + ) : int -> int -> int = "%prim add63"
external ( - ) : int -> int -> int = "%prim sub63"
external ( * ) : int -> int -> int = "%prim mul63"
external ( ~+ ) : int -> int = "%identity"
external ( land ) : int -> int -> int = "%prim and"
external ( lor ) : int -> int -> int = "%prim or"
external ( lxor ) : int -> int -> int = "%prim xor"
external ( asr ) : int -> int -> int = "%prim shrS"

let max_int = 0x3FFF_FFFF_FFFF_FFFF
let min_int = -0x4000_0000_0000_0000
let ( ~- ) n = 0 - n
let succ n = n + 1
let pred n = n - 1
let abs n = if n < 0 then 0 - n else n
let lnot n = n lxor -1
let int_of_word w : int = Prim_.wrap63 (Prim_.resize w)
let ( lsl ) (n : int) count = Prim_.wrap63 (Prim_.shift_left n count)
let ( lsr ) (n : int) count = Prim_.wrap63 (Prim_.shift_right_logical (n land Prim_.shift_right_logical (-1) 1) count)

(* Only a divisor of -1 can overflow, so a constant one leaves no test. *)
let ( / ) a b =
  if Prim_.unsigned_less 1 (Prim_.add b 1) then Prim_.quot a b else if b = 0 then raise Division_by_zero else 0 - a

let ( mod ) (a : int) b = if b = 0 then raise Division_by_zero else Prim_.rem a b

external int_of_char : char -> int = "%prim resizeU"
external unsafe_chr : int -> char = "%prim resizeU"

(* References *)

type 'a ref = { mutable contents : 'a }

external ref : 'a -> 'a ref = "%makemutable"
external ( ! ) : 'a ref -> 'a = "%field0"
external ( := ) : 'a ref -> 'a -> unit = "%setfield0"
external incr : int ref -> unit = "%incr"
external decr : int ref -> unit = "%decr"

(* Sequences *)

let max_array_length = 0x3F_FFFF_FFFF_FFFF
let max_string_length = 0x1FF_FFFF_FFFF_FFF7
let out_of_bounds = Invalid_argument "index out of bounds"
let check_index length (i : int) = if Prim_.unsigned_at_most length i then raise out_of_bounds

(* Whether count elements from start lie within length. *)
let within length (start : int) count =
  Prim_.unsigned_at_most start length && Prim_.unsigned_at_most count (Prim_.sub length start)

let check_range name length start count = if not (within length start count) then invalid_arg name

let checked_copy name source from target at count =
  if within (Prim_.length source) from count && within (Prim_.length target) at count then
    Prim_.copy target at source from count
  else invalid_arg name

(* No machine has the memory for more elements than this, and their size in bytes could overflow. *)
let check_length name limit (length : int) =
  if Prim_.unsigned_less 0xFF_FFFF_FFFF length then
    if Prim_.unsigned_less limit length then invalid_arg name else raise Out_of_memory

let create_array name length =
  check_length name max_array_length length;
  Prim_.new_array length

let create_bytes length =
  check_length "Bytes.create" max_string_length length;
  Prim_.new_bytes length

let array_get a i = check_index (Prim_.length a) i; Prim_.get a i
let array_set a i x = check_index (Prim_.length a) i; Prim_.set a i x
let string_get s i = check_index (Prim_.length s) i; Prim_.string_get s i
let bytes_get b i = check_index (Prim_.length b) i; Prim_.bytes_get b i
let bytes_set b i c = check_index (Prim_.length b) i; Prim_.bytes_set b i c

(* A fresh copy of part of a string or of bytes. *)
let unsafe_sub text start count =
  let part = Prim_.new_bytes count in
  Prim_.copy part 0 text start count;
  part

let join a b =
  let m = Prim_.length a and n = Prim_.length b in
  let both = Prim_.new_bytes (m + n) in
  Prim_.copy both 0 a 0 m;
  Prim_.copy both m b 0 n;
  both

let ( ^ ) (a : string) (b : string) = Prim_.freeze (join a b)

let rec copy_onto front back = match front with [] -> back | x :: rest -> x :: copy_onto rest back
let ( @ ) front back = match back with [] -> front | _ -> copy_onto front back

(* The decimal text of a signed word. Digits come from the negated magnitude, which always fits. *)
let decimal (n : int64) =
  let rec width n count = if n > -10L then count else width (Prim_.quot n 10L) (count + 1) in
  let negated = if n < 0L then n else Prim_.sub 0L n in
  let text = Prim_.new_bytes (width negated (if n < 0L then 2 else 1)) in
  let rec fill (rest : int64) at =
    Prim_.bytes_set text at (Prim_.resize (Prim_.add 48L (Prim_.unsigned_rem rest 10L)));
    if Prim_.unsigned_less 9L rest then fill (Prim_.unsigned_quot rest 10L) (at - 1)
  in
  Prim_.bytes_set text 0 '-';
  fill (Prim_.sub 0L negated) (Prim_.length text - 1);
  Prim_.freeze text

let string_of_int (n : int) = decimal (Prim_.resize n)

(* Lazy values. A forced one compares and hashes as its result. *)

exception Undefined

type 'a suspension = { mutable seen_as_ : 'a progress }
and 'a progress = Forced of { seen_as_ : 'a } | Delayed of (unit -> 'a) | Forcing | Raised of exn

let delay f : 'a suspension = { seen_as_ = Delayed f }
let ready x : 'a suspension = { seen_as_ = Forced { seen_as_ = x } }

let evaluate (cell : 'a suspension) f =
  cell.seen_as_ <- Forcing;
  match f () with
  | x -> cell.seen_as_ <- Forced { seen_as_ = x }; x
  | exception e -> cell.seen_as_ <- Raised e; raise e

let force (cell : 'a suspension) =
  match cell.seen_as_ with
  | Forced { seen_as_ = x } -> x
  | Delayed f -> evaluate cell f
  | Forcing -> raise Undefined
  | Raised e -> raise e

let is_forced (cell : 'a suspension) = match cell.seen_as_ with Forced _ -> true | _ -> false

(* Signals. An exception that has left a handler waits here; see elaborate/ocaml/lower/interrupts.go. *)

let interruption : exn option ref = ref None
let is_interrupted () = match !interruption with None -> false | Some _ -> true
let deliver () = match !interruption with None -> () | Some e -> interruption := None; raise e
let poll_signals () = Prim_.poll_signals (); deliver ()

(* Stack overflow; see elaborate/ocaml/lower/overflow.go. *)

external bound_stacks : int32 -> unit = "%c basalt_bound_stacks"
external stack_flag : unit -> int64 = "%address basalt_stack_flag"
external stack_overflowed : unit -> int32 = "%c basalt_stack_overflowed"

let stack_is_flagged () = Prim_.peek (stack_flag ()) <> '\000'
let check_stack () = if stack_overflowed () <> 0l then raise Stack_overflow
let keep_frame result = Prim_.touch 0; result

(* The end of the program *)

external flush_outputs : unit -> unit = "%c basalt_flush_outputs"
external c_exit : int32 -> unit = "%c basalt_exit"
external write_all : int32 -> string -> int -> int -> int32 = "%c basalt_write_all"

let exit_actions : (unit -> unit) list ref = ref []
let at_exit action = exit_actions := action :: !exit_actions

(* Each action runs once, even if it raises or calls exit. *)
let rec run_exit_actions () =
  match !exit_actions with
  | [] -> ()
  | action :: others -> exit_actions := others; action (); run_exit_actions ()

let terminate (status : int) =
  flush_outputs ();
  c_exit (Prim_.resize status);
  Prim_.unreachable ()

let exit status = run_exit_actions (); terminate status
let finish () : unit = exit 0

(* The name and arguments of an exception. *)
let describe_exception ~string ~float e =
  let arguments = ref "" in
  let add text = arguments := !arguments ^ (if !arguments = "" then "(" else ", ") ^ text in
  let add_int n = add (string_of_int n) and add_string s = add ("\"" ^ string s ^ "\"") in
  (match e with
   | Match_failure (file, line, column) | Assert_failure (file, line, column)
   | Undefined_recursive_module (file, line, column) ->
     add_string file; add_int line; add_int column
   | _ -> Prim_.exn_parts e add_int add_string (fun x -> add (float x)) (fun () -> add "_"));
  let name = match e with Undefined -> "CamlinternalLazy.Undefined" | _ -> Prim_.exn_name e in
  name ^ if !arguments = "" then "" else !arguments ^ ")"

(* Where the uncaught exception came from, in a program built with -g. *)
let uncaught_trace = ref ""

let report_uncaught e =
  let description = describe_exception ~string:(fun s -> s) ~float:(fun _ -> "_") e in
  let text = "Fatal error: exception " ^ description ^ "\n" ^ !uncaught_trace in
  flush_outputs ();
  ignore (write_all 2l text 0 (Prim_.length text))

(* Printexc replaces this, in a program that has it. It runs after the exit actions. *)
let uncaught_handler : (exn -> unit) ref = ref report_uncaught

let uncaught e : unit =
  (try run_exit_actions () with _ -> ());
  (try !uncaught_handler e with _ -> report_uncaught e);
  terminate 2
