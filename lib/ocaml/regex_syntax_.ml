(* Str's regular expressions as trees. *)
open Stdlib

(* Sets of bytes, with a bit for each. *)
module Class : sig
  type t

  val none : t
  val all : t
  val of_ranges : (char * char) list -> t
  val one : char -> t
  val mem : t -> char -> bool
  val union : t -> t -> t
  val complement : t -> t
  val disjoint : t -> t -> bool
end = struct
  type t = string

  let words f =
    let set = Bytes.create 32 in
    for i = 0 to 3 do Bytes.set_int64_le set (8 * i) (f (8 * i)) done;
    Bytes.unsafe_to_string set

  let word = String.get_int64_le
  let none = words (fun _ -> 0L)
  let union a b = words (fun at -> Int64.logor (word a at) (word b at))
  let complement a = words (fun at -> Int64.lognot (word a at))
  let all = complement none
  let disjoint a b = words (fun at -> Int64.logand (word a at) (word b at)) = none
  let[@inline] mem set c = (Char.code (String.unsafe_get set (Char.code c lsr 3)) lsr (Char.code c land 7)) land 1 = 1

  let of_ranges ranges =
    let set = Bytes.of_string none in
    let add c = Bytes.set_uint8 set (c lsr 3) (Bytes.get_uint8 set (c lsr 3) lor (1 lsl (c land 7))) in
    List.iter (fun (low, high) -> for c = Char.code low to Char.code high do add c done) ranges;
    Bytes.unsafe_to_string set

  let one c = of_ranges [ (c, c) ]
end

type place = Line_start | Line_end | Word_edge

type t =
  | Literal of char
  | Among of Class.t
  | At of place
  | Sequence of t list
  | Choice of t * t
  | Repeat of { body : t; at_least_once : bool }
  | Group of int * t
  | Same_as of int

(* Text is taken as Latin-1, where each capital's small letter is 32 further on. *)
let capitals = [ ('A', 'Z'); ('\xC0', '\xD6'); ('\xD8', '\xDE') ]
let moved by (low, high) = (Char.chr (Char.code low + by), Char.chr (Char.code high + by))

(* The other case of the letters in some ranges. *)
let other_case ranges =
  let within (first, last) by (low, high) =
    if high < first || low > last then None else Some (moved by (max low first, min high last))
  in
  let both capital = List.filter_map (within capital 32) ranges @ List.filter_map (within (moved 32 capital) (-32)) ranges in
  List.concat_map both capitals

let among ~fold ranges = Class.of_ranges (if fold then other_case ranges @ ranges else ranges)
let literal ~fold c = if fold && other_case [ (c, c) ] <> [] then Among (among ~fold [ (c, c) ]) else Literal c
let of_string ~fold text = Sequence (List.init (String.length text) (fun i -> literal ~fold text.[i]))

(* Gives the tree, and how many groups it has with the whole as one. *)
let parse ~fold text =
  let at = ref 0 and groups = ref 1 and highest_named = ref 0 in
  let left () = String.length text - !at in
  let sees mark = left () >= String.length mark && String.sub text !at (String.length mark) = mark in
  let skips mark = sees mark && (at := !at + String.length mark; true) in
  let next () = incr at; text.[!at - 1] in
  let rec ranges found =
    if left () = 0 then failwith "[ class not closed by ]"
    else if found <> [] && skips "]" then found
    else
      let low = next () in
      ranges ((low, if left () > 1 && (not (sees "-]")) && skips "-" then next () else low) :: found)
  in
  let rec choice () =
    let first = sequence [] in
    if skips "\\|" then Choice (first, choice ()) else first
  and sequence parts =
    if left () = 0 || sees "\\|" || sees "\\)" then match parts with [ only ] -> only | _ -> Sequence (List.rev parts)
    else sequence (repeated (atom ()) :: parts)
  and repeated body =
    if skips "?" then repeated (Choice (body, Sequence []))
    else if sees "*" || sees "+" then repeated (Repeat { body; at_least_once = next () = '+' })
    else body
  and atom () =
    match next () with
    | '.' -> Among (Class.complement (Class.one '\n'))
    | '^' -> At Line_start
    | '$' -> At Line_end
    | '[' ->
      let negated = skips "^" in
      let set = among ~fold (ranges []) in
      Among (if negated then Class.complement set else set)
    | '\\' when left () > 0 -> escape (next ())
    | c -> literal ~fold c
  and escape = function
    | 'b' -> At Word_edge
    | '1' .. '9' as digit ->
      let number = Char.code digit - Char.code '0' in
      highest_named := max !highest_named number;
      Same_as number
    | '(' ->
      let number = !groups in
      incr groups;
      let body = choice () in
      if skips "\\)" then Group (number, body) else failwith "\\( group not closed by \\)"
    | c -> literal ~fold c
  in
  let tree = choice () in
  if left () > 0 then failwith "spurious \\) in regular expression";
  (tree, max !groups (!highest_named + 1))
