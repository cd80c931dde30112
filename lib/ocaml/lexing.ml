type position = { pos_fname : string; pos_lnum : int; pos_bol : int; pos_cnum : int }

type lexbuf = {
  refill_buff : lexbuf -> unit;
  mutable lex_buffer : bytes;
  mutable lex_buffer_len : int;
  mutable lex_abs_pos : int;
  mutable lex_start_pos : int;
  mutable lex_curr_pos : int;
  mutable lex_last_pos : int;
  mutable lex_last_action : int;
  mutable lex_eof_reached : bool;
  mutable lex_mem : int array;
  mutable lex_start_p : position;
  mutable lex_curr_p : position;
}

let dummy_pos = { pos_fname = ""; pos_lnum = 0; pos_bol = 0; pos_cnum = -1 }

(* By contents, not identity, so that positions need not be boxed. *)
let with_positions lexbuf = lexbuf.lex_curr_p.pos_cnum <> -1 || lexbuf.lex_curr_p <> dummy_pos

(* Buffers *)

let create with_positions refill_buff buffer length at_end =
  let origin = if with_positions then { dummy_pos with pos_lnum = 1; pos_cnum = 0 } else dummy_pos in
  { refill_buff; lex_buffer = buffer; lex_buffer_len = length; lex_abs_pos = 0; lex_start_pos = 0; lex_curr_pos = 0;
    lex_last_pos = 0; lex_last_action = 0; lex_eof_reached = at_end; lex_mem = [||]; lex_start_p = origin;
    lex_curr_p = origin }

(* Drops what precedes the current lexeme, and grows the buffer if it still lacks the room. *)
let make_room lexbuf room =
  let old = lexbuf.lex_buffer and dropped = lexbuf.lex_start_pos in
  let kept = lexbuf.lex_buffer_len - dropped in
  if kept + room > Bytes.length old then lexbuf.lex_buffer <- Bytes.create (2 * (kept + room));
  Bytes.blit old dropped lexbuf.lex_buffer 0 kept;
  lexbuf.lex_buffer_len <- kept;
  lexbuf.lex_abs_pos <- lexbuf.lex_abs_pos + dropped;
  lexbuf.lex_start_pos <- 0;
  lexbuf.lex_curr_pos <- lexbuf.lex_curr_pos - dropped;
  lexbuf.lex_last_pos <- lexbuf.lex_last_pos - dropped;
  Array.map_inplace (fun position -> if position >= 0 then position - dropped else position) lexbuf.lex_mem

let from_function ?(with_positions = true) read =
  let chunk = Bytes.create 512 in
  let refill lexbuf =
    let count = read chunk (Bytes.length chunk) in
    if count <= 0 then lexbuf.lex_eof_reached <- true
    else begin
      if lexbuf.lex_buffer_len + count > Bytes.length lexbuf.lex_buffer then make_room lexbuf count;
      Bytes.blit chunk 0 lexbuf.lex_buffer lexbuf.lex_buffer_len count;
      lexbuf.lex_buffer_len <- lexbuf.lex_buffer_len + count
    end
  in
  create with_positions refill (Bytes.create 1024) 0 false

let from_channel ?with_positions ic = from_function ?with_positions (fun chunk count -> input ic chunk 0 count)

let from_string ?(with_positions = true) s =
  create with_positions (fun lexbuf -> lexbuf.lex_eof_reached <- true) (Bytes.of_string s) (String.length s) true

let flush_input lexbuf =
  lexbuf.lex_curr_pos <- 0;
  lexbuf.lex_abs_pos <- 0;
  lexbuf.lex_buffer_len <- 0;
  if with_positions lexbuf then lexbuf.lex_curr_p <- { lexbuf.lex_curr_p with pos_lnum = 1; pos_bol = 0; pos_cnum = 0 }

(* Positions and lexemes *)

let set_position lexbuf position =
  lexbuf.lex_curr_p <- { position with pos_fname = lexbuf.lex_curr_p.pos_fname };
  lexbuf.lex_abs_pos <- position.pos_cnum

let set_filename lexbuf pos_fname = lexbuf.lex_curr_p <- { lexbuf.lex_curr_p with pos_fname }

let new_line lexbuf =
  let here = lexbuf.lex_curr_p in
  if with_positions lexbuf then lexbuf.lex_curr_p <- { here with pos_lnum = here.pos_lnum + 1; pos_bol = here.pos_cnum }

let sub_lexeme lexbuf start stop = Bytes.sub_string lexbuf.lex_buffer start (stop - start)
let sub_lexeme_opt lexbuf start stop = if start >= 0 then Some (sub_lexeme lexbuf start stop) else None
let sub_lexeme_char lexbuf at = Bytes.get lexbuf.lex_buffer at
let sub_lexeme_char_opt lexbuf at = if at >= 0 then Some (sub_lexeme_char lexbuf at) else None
let lexeme lexbuf = sub_lexeme lexbuf lexbuf.lex_start_pos lexbuf.lex_curr_pos
let lexeme_char lexbuf i = sub_lexeme_char lexbuf (lexbuf.lex_start_pos + i)
let lexeme_start_p lexbuf = lexbuf.lex_start_p
let lexeme_end_p lexbuf = lexbuf.lex_curr_p
let lexeme_start lexbuf = lexbuf.lex_start_p.pos_cnum
let lexeme_end lexbuf = lexbuf.lex_curr_p.pos_cnum

(* The automata of ocamllex *)

type lex_tables = {
  lex_base : string;
  lex_backtrk : string;
  lex_default : string;
  lex_trans : string;
  lex_check : string;
  lex_base_code : string;
  lex_backtrk_code : string;
  lex_default_code : string;
  lex_trans_code : string;
  lex_check_code : string;
  lex_code : string;
}

let entry = Shorts_.signed
let end_of_file = 256

(* Runs the moves at pc in the code: pairs of a cell of lex_mem and its source, where 255 stands for value. *)
let rec move code pc memory value =
  let cell = String.get_uint8 code pc in
  if cell <> 255 then begin
    let source = String.get_uint8 code (pc + 1) in
    memory.(cell) <- (if source = 255 then value else memory.(source));
    move code (pc + 2) memory value
  end

let accept lexbuf stop action =
  lexbuf.lex_curr_pos <- stop;
  if action < 0 then failwith "lexing: empty token";
  if with_positions lexbuf then begin
    lexbuf.lex_start_p <- lexbuf.lex_curr_p;
    lexbuf.lex_curr_p <- { lexbuf.lex_curr_p with pos_cnum = lexbuf.lex_abs_pos + stop }
  end;
  action

(* Gives the number of an action; or, if the buffer needs a refill, a negative state to resume from.
   Each engine gets a copy, as this takes functions: they run the moves of final states and of transitions. *)
let run ~tag ~record tables start lexbuf =
  let buffer = lexbuf.lex_buffer and limit = lexbuf.lex_buffer_len in
  let follow state base c =
    let slot = Prim_.add base c in
    if entry tables.lex_check slot = state then entry tables.lex_trans slot else entry tables.lex_default state
  in
  let rec enter state at =
    let base = entry tables.lex_base state in
    if base < 0 then (tag tables.lex_base_code state; accept lexbuf at (lnot base))
    else stay state base (entry tables.lex_backtrk state) at
  (* While the state is the same, one step need not wait for the loads of the last. *)
  and stay state base action at =
    if action >= 0 then begin
      tag tables.lex_backtrk_code state;
      lexbuf.lex_last_pos <- at;
      lexbuf.lex_last_action <- action
    end;
    if at < limit then begin
      let c = Bytes.get_uint8 buffer at and at = Prim_.add at 1 in
      let next = follow state base c in
      if next < 0 then backtrack ()
      else (record state c at; if next = state then stay state base action at else enter next at)
    end
    else if lexbuf.lex_eof_reached then begin
      let next = follow state base end_of_file in
      if next < 0 then backtrack () else (lexbuf.lex_eof_reached <- false; record state end_of_file at; enter next at)
    end
    else (lexbuf.lex_curr_pos <- at; lnot state)
  and backtrack () = accept lexbuf lexbuf.lex_last_pos lexbuf.lex_last_action in
  if start >= 0 then begin
    lexbuf.lex_start_pos <- lexbuf.lex_curr_pos;
    lexbuf.lex_last_pos <- lexbuf.lex_curr_pos;
    lexbuf.lex_last_action <- -1
  end;
  enter (if start >= 0 then start else lnot start) lexbuf.lex_curr_pos

let engine tables start lexbuf = run ~tag:(fun _ _ -> ()) ~record:(fun _ _ _ -> ()) tables start lexbuf

let new_engine tables start lexbuf =
  let offset = Shorts_.unsigned in
  let tag table state = move tables.lex_code (offset table state) lexbuf.lex_mem (-1) in
  let record state c at =
    let slot = offset tables.lex_base_code state + c in
    let pc =
      if entry tables.lex_check_code slot = state then offset tables.lex_trans_code slot else offset tables.lex_default_code state
    in
    if pc > 0 then move tables.lex_code pc lexbuf.lex_mem at
  in
  run ~tag ~record tables start lexbuf
