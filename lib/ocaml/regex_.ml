(* A backtracking matcher. It looks one byte ahead, so that most choices leave nothing to go back to. *)
open Stdlib
open Regex_syntax_

(* A step of a program, and the bytes with which a match from there on can start. *)
type entry = { step : int; starts : Class.t }

type step =
  | Accept
  | Text of string * int
  | One of Class.t * int
  | Many of { set : Class.t; gives_back : bool; next : entry }
  | Either of entry * entry
  | Check of place * int
  | Note of int * int (* puts the position in a slot *)
  | Past of int * int (* fails at the position in a slot *)
  | Again of int * int

(* Each group has two slots, for its start and its end. Those of loops follow. *)
type t = { steps : step array; entry : entry; groups : int; slots : int }

(* Compiling *)

let rec may_be_empty = function
  | Literal _ | Among _ -> false
  | At _ | Same_as _ -> true
  | Sequence parts -> List.for_all may_be_empty parts
  | Choice (a, b) -> may_be_empty a || may_be_empty b
  | Repeat { body; at_least_once } -> (not at_least_once) || may_be_empty body
  | Group (_, body) -> may_be_empty body

(* The first bytes of the matches that are not empty. *)
let rec first = function
  | Literal c -> Class.one c
  | Among set -> set
  | At _ | Sequence [] -> Class.none
  | Same_as _ -> Class.all
  | Sequence (part :: rest) -> if may_be_empty part then Class.union (first part) (first (Sequence rest)) else first part
  | Choice (a, b) -> Class.union (first a) (first b)
  | Repeat { body; _ } | Group (_, body) -> first body

let compile (tree, groups) =
  let steps = Dynarray.make 1 Accept and slots = ref (2 * groups) in
  let add starts step = Dynarray.add_last steps step; { step = Dynarray.length steps - 1; starts } in
  let note slot next = add next.starts (Note (slot, next.step)) in
  let rec before tree next =
    match tree with
    | Literal c -> before (Among (Class.one c)) next
    | Among set -> add set (One (set, next.step))
    | At Line_end -> add (Class.one '\n') (Check (Line_end, next.step))
    | At place -> add next.starts (Check (place, next.step))
    | Same_as group -> add Class.all (Again (group, next.step))
    | Group (group, body) -> note (2 * group) (before body (note ((2 * group) + 1) next))
    | Sequence parts -> backwards (List.rev parts) [] next
    | Choice (a, b) -> let a = before a next and b = before b next in add (Class.union a.starts b.starts) (Either (a, b))
    | Repeat { body = (Literal _ | Among _) as body; at_least_once } ->
      let set = first body in
      let many = add (Class.union set next.starts) (Many { set; gives_back = not (Class.disjoint set next.starts); next }) in
      if at_least_once then before body many else many
    | Repeat { body; at_least_once } ->
      let loop = add (Class.union (first body) next.starts) Accept in
      let turn = if may_be_empty body then advancing body loop else before body loop in
      Dynarray.set steps loop.step (Either (turn, next));
      if not at_least_once then loop else if may_be_empty body then before body loop else turn
  and advancing body next =
    let slot = !slots in
    incr slots;
    note slot (before body (add next.starts (Past (slot, next.step))))
  (* Letters that follow one another make one step. *)
  and backwards parts letters next =
    match (parts, letters) with
    | Literal c :: rest, _ -> backwards rest (c :: letters) next
    | _, c :: _ -> backwards parts [] (add (Class.one c) (Text (String.of_seq (List.to_seq letters), next.step)))
    | part :: rest, [] -> backwards rest [] (before part next)
    | [], [] -> next
  in
  let entry = before tree { step = 0; starts = Class.all } in
  { steps = Dynarray.to_array steps; entry; groups; slots = !slots }

(* Matching *)

let word_letters =
  Class.of_ranges [ ('0', '9'); ('A', 'Z'); ('_', '_'); ('a', 'z'); ('\xC0', '\xD6'); ('\xD8', '\xF6'); ('\xF8', '\xFF') ]

let is_at text i place =
  let in_word i = i >= 0 && i < String.length text && Class.mem word_letters text.[i] in
  match place with
  | Line_start -> i = 0 || text.[i - 1] = '\n'
  | Line_end -> i = String.length text || text.[i] = '\n'
  | Word_edge -> in_word (i - 1) <> in_word i

let[@inline] may_start entry text i = i = String.length text || Class.mem entry.starts (String.unsafe_get text i)

(* What to do after a failure. *)
type way_back =
  | Give_up
  | Resume of int * int * way_back (* at a step and a position *)
  | Shorten of { next : entry; least : int; stop : int; earlier : way_back }
  | Restore of int * int * way_back (* a slot *)

(* Gives the end of a match at a position, or -1. With partial, the text may end where the expression wants more. *)
let run regex ~partial text marks start =
  let length = String.length text in
  let rec go step i back =
    match Array.unsafe_get regex.steps step with
    | Accept -> i
    | Text (letters, next) -> expect letters 0 (String.length letters) next i back
    | One (set, next) ->
      if i = length then cut_short back else if Class.mem set (String.unsafe_get text i) then go next (i + 1) back else fail back
    | Many { set; gives_back; next } ->
      let rec scan i = if i < length && Class.mem set (String.unsafe_get text i) then scan (i + 1) else i in
      let stop = scan i in
      if partial && stop = length then length else if gives_back then retreat next i stop back else go next.step stop back
    | Either (one, other) ->
      if not (may_start one text i) then go other.step i back
      else go one.step i (if may_start other text i then Resume (other.step, i, back) else back)
    | Check (Word_edge, _) when partial && length = 0 -> 0
    | Check (place, next) -> if is_at text i place then go next i back else fail back
    | Note (slot, next) ->
      let back = match back with Give_up -> back | _ -> Restore (slot, marks.(slot), back) in
      marks.(slot) <- i;
      go next i back
    | Past (slot, next) -> if marks.(slot) = i then fail back else go next i back
    | Again (group, next) ->
      let from = marks.(2 * group) and stop = marks.((2 * group) + 1) in
      if from < 0 || stop < 0 then fail back else expect text from (max 0 (stop - from)) next i back
  and expect source from count next i back =
    let room = min count (length - i) in
    let rec agrees n = n = room || (String.unsafe_get text (i + n) = String.unsafe_get source (from + n) && agrees (n + 1)) in
    if not (agrees 0) then fail back else if room < count then cut_short back else go next (i + count) back
  and retreat next least stop earlier =
    if stop = least then go next.step stop earlier
    else if may_start next text stop then go next.step stop (Shorten { next; least; stop = stop - 1; earlier })
    else retreat next least (stop - 1) earlier
  and cut_short back = if partial then length else fail back
  and fail = function
    | Give_up -> for slot = 2 to regex.slots - 1 do marks.(slot) <- -1 done; -1
    | Resume (step, i, earlier) -> go step i earlier
    | Shorten { next; least; stop; earlier } -> retreat next least stop earlier
    | Restore (slot, old, earlier) -> marks.(slot) <- old; fail earlier
  in
  go regex.entry.step start Give_up

(* Tries the positions from one to another, and gives the bounds of the groups at the first that matches, or [||]. *)
let search ?(partial = false) regex text ~from ~until =
  let marks = Array.make regex.slots (-1) in
  let by = if from <= until then 1 else -1 and starts = regex.entry.starts in
  let rec skip i = if i = until || Class.mem starts (String.unsafe_get text i) then i else skip (Prim_.add i by) in
  let candidate i =
    match regex.steps.(regex.entry.step) with
    | Text (letters, _) when i < until -> let found = Text_.find_byte text i until letters.[0] in if found < 0 then until else found
    | _ -> if i = String.length text then i else skip i
  in
  let rec look i =
    let i = candidate i in
    let ended = run regex ~partial text marks i in
    if ended >= 0 then begin
      marks.(0) <- i;
      marks.(1) <- ended;
      if regex.slots = 2 * regex.groups then marks else Array.sub marks 0 (2 * regex.groups)
    end
    else if i = until then [||]
    else look (i + by)
  in
  look from
