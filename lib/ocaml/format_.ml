(* What a format string is at run time. The compiler writes each literal as one of these records, with
   calls of Print_ and Scan_ in its functions: see elaborate/ocaml/format. *)
open Core_

(* The meaning of an indication that starts with @, or of %!. *)
type directive =
  | Flush
  | Open_box of string
  | Open_tag of string
  | Start_spec (* the text up to End_box_spec or End_tag_spec describes a box or names a tag *)
  | End_box_spec
  | End_tag_spec
  | Close_box
  | Close_tag
  | Break of int * int
  | Size of int (* of the next text *)
  | Idle_size (* a size that no text follows *)
  | Newline
  | Flush_boxes
  | Flush_newline
  | Escaped (* stands for its second character *)
  | Unknown

(* A format whose text is known only at run time borrows the functions of a literal of its type. They pass
   these values to or from Recast_, and ignore their own text. *)
type value =
  | Int of int
  | Int32 of int32
  | Int64 of int64
  | Nativeint of nativeint
  | Float of float
  | String of string
  | Char of char
  | Bool of bool
  | Format of string
  | User (* the literal calls a printer or a reader next *)
  | Done

type sink =
  | Write of (string -> unit) * (string * directive -> unit)
  | Recast of (value -> unit)

type scanbuf = {
  name : string;
  fill : bytes -> int; (* gives 0 at the end *)
  close : unit -> unit;
  chunk : bytes;
  mutable next : int;
  mutable limit : int;
  mutable ahead : int; (* a character that has been seen but not used, or a mark of Scan_'s *)
  mutable chars : int;
  mutable lines : int;
  mutable tokens : int;
  mutable token : bytes;
  mutable token_length : int;
}

type source = Direct of scanbuf | Replay of (unit -> value)

(* Prints to a sink. Users' printers get the 'b, and their results go to the function. *)
type ('b, 'c) output = sink * 'b * ('c -> unit) -> unit

(* Takes the readers; then reads all its values from a source, to apply a receiver to them. *)
type ('a, 'b, 'd, 'e, 'f) scanner = No_scanner | Scanner of (((source * 'b -> 'a -> 'f) -> 'e) -> 'd)

type ('a, 'b, 'c, 'd, 'e, 'f) format6 = {
  seen_as_ : string; (* the text, by which formats compare and hash *)
  print : (('b, 'c) output -> 'f) -> 'a;
  scan : ('a, 'b, 'd, 'e, 'f) scanner;
}

type ('a, 'b, 'c, 'd, 'f) readerless = ('a, 'b, 'c, 'd, 'd, 'f) format6

let text format = format.seen_as_
let text_like (format : 'format) (_ : 'format) = format.seen_as_

let concat a b = {
  seen_as_ = text a ^ "%," ^ text b;
  print = (fun k -> a.print (fun first -> b.print (fun second -> k (fun out -> first out; second out))));
  scan =
    match a.scan, b.scan with
    | Scanner scan_a, Scanner scan_b ->
      let both first second input =
        let give_first = first input in
        let give_second = second input in
        fun receiver -> give_second (give_first receiver)
      in
      Scanner (fun k -> scan_a (fun first -> scan_b (fun second -> k (both first second))))
    | _ -> No_scanner;
}
