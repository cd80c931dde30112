(* Runs the LALR tables of ocamlyacc, which are laid out as Berkeley yacc's. *)

exception Parse_error
exception YYexit of Obj.t

(* All parsers share one stack, since actions ask for positions without naming theirs. A parser that an
   action starts works above its caller. *)
type parser_env = {
  mutable states : int array;
  mutable values : Obj.t array;
  mutable starts : Lexing.position array;
  mutable ends : Lexing.position array;
  mutable top : int; (* the last symbol of the rule being reduced *)
  mutable rule_length : int;
}

type parse_tables = {
  actions : (parser_env -> Obj.t) array;
  transl_const : int array;
  transl_block : int array;
  lhs : string;
  len : string;
  defred : string;
  dgoto : string;
  sindex : string;
  rindex : string;
  gindex : string;
  tablesize : int;
  table : string;
  check : string;
  error_function : string -> unit;
  names_const : string;
  names_block : string;
}

external tag : 'a -> int = "%prim tagOf"
external field : 'a -> int -> 'b = "%prim fieldOf"

let nothing = Obj.repr 0
let env = { states = [||]; values = [||]; starts = [||]; ends = [||]; top = 0; rule_length = 0 }

(* The highest slot that a running parser uses. *)
let in_use = ref 0

let grow () =
  let longer old filler = Array.append old (Array.make (Array.length old + 100) filler) in
  env.states <- longer env.states 0;
  env.values <- longer env.values nothing;
  env.starts <- longer env.starts Lexing.dummy_pos;
  env.ends <- longer env.ends Lexing.dummy_pos

(* The actions of other generators' parsers ask for positions too, and get dummy ones. *)
let () = grow ()

let clear_parser () = Array.fill env.values 0 (Array.length env.values) nothing
let peek_val env depth = Obj.obj env.values.(env.top - depth)
let parse_error (_ : string) = ()

(* Positions *)

let rhs_start_pos n = env.starts.(env.top - env.rule_length + n)
let rhs_end_pos n = env.ends.(env.top - env.rule_length + n)
let symbol_end_pos () = env.ends.(env.top)

(* Leading symbols that match no text do not count. *)
let symbol_start_pos () =
  let rec from n =
    if n > env.rule_length then symbol_end_pos ()
    else if rhs_start_pos n <> rhs_end_pos n then rhs_start_pos n
    else from (n + 1)
  in
  from 1

let symbol_start () = (symbol_start_pos ()).pos_cnum
let symbol_end () = (symbol_end_pos ()).pos_cnum
let rhs_start n = (rhs_start_pos n).pos_cnum
let rhs_end n = (rhs_end_pos n).pos_cnum

(* Tokens. Each stays at its own type, so only what it carries is boxed. *)

let end_of_file = 0
let error_token = 256
let no_token = -1
let is_constant token = tag token = Obj.int_tag
let code tables token = if is_constant token then tables.transl_const.((Obj.magic token : int)) else tables.transl_block.(tag token)

(* The tables and the token at which a parser last failed. *)
let failure = ref None

let is_current_lookahead token =
  match !failure with Some (tables, lookahead) -> code tables token = lookahead | None -> false

let tracing = ref false
let set_trace on = let was = !tracing in tracing := on; was
let trace state what = prerr_endline ("State " ^ string_of_int state ^ ": " ^ what)

let describe tables token =
  let name names i = Option.value (List.nth_opt (String.split_on_char '\000' names) i) ~default:"<unknown token>" in
  if is_constant token then name tables.names_const (Obj.magic token : int)
  else
    let value : Obj.t = field token 0 in
    let text =
      if is_constant value then string_of_int (Obj.obj value)
      else if tag value = Obj.string_tag then Obj.obj value
      else if tag value = Obj.double_tag then string_of_float (Obj.obj value)
      else "_"
    in
    name tables.names_block (tag token) ^ "(" ^ text ^ ")"

(* The automaton *)

let entry = Shorts_.signed

(* The packed table's entry for a key in a row, or -1. *)
let lookup tables rows row key =
  let base = entry rows row in
  let slot = base + key in
  if base <> 0 && slot >= 0 && slot <= tables.tablesize && entry tables.check slot = key then entry tables.table slot else -1

let yyparse tables start lexer (lexbuf : Lexing.lexbuf) =
  let outer = !in_use and outer_top = env.top and outer_length = env.rule_length in
  let bottom = outer + 1 in
  let lookahead = ref start and value = ref nothing in
  let token_start = ref lexbuf.lex_start_p and token_end = ref lexbuf.lex_curr_p in
  (* After an error, so many more tokens must be shifted before another is reported. *)
  let quiet = ref 0 in
  let reserve sp = while sp >= Array.length env.states do grow () done in
  let read state sp =
    in_use := sp;
    let token = lexer lexbuf in
    token_start := lexbuf.lex_start_p;
    token_end := lexbuf.lex_curr_p;
    lookahead := code tables token;
    value := if is_constant token then nothing else field token 0;
    if !tracing then trace state ("read token " ^ describe tables token)
  in
  let rec step state sp =
    let rule = entry tables.defred state in
    if rule <> 0 then reduce state sp rule
    else begin
      if !lookahead = no_token then read state sp;
      let next = lookup tables tables.sindex state !lookahead in
      if next >= 0 then begin
        lookahead := no_token;
        if !quiet > 0 then decr quiet;
        shift state sp next
      end
      else
        let rule = lookup tables tables.rindex state !lookahead in
        if rule >= 0 then reduce state sp rule
        else begin
          if !quiet = 0 then (in_use := sp; tables.error_function "syntax error");
          recover state sp
        end
    end
  and shift state sp next =
    if !tracing then trace state ("shift to state " ^ string_of_int next);
    let sp = sp + 1 in
    reserve sp;
    env.states.(sp) <- next;
    env.values.(sp) <- !value;
    env.starts.(sp) <- !token_start;
    env.ends.(sp) <- !token_end;
    step next sp
  and reduce state top rule =
    if !tracing then trace state ("reduce by rule " ^ string_of_int rule);
    let length = entry tables.len rule and symbol = entry tables.lhs rule in
    let sp = top - length + 1 in
    let next = lookup tables tables.gindex symbol env.states.(sp - 1) in
    let next = if next >= 0 then next else entry tables.dgoto symbol in
    reserve sp;
    in_use := top;
    env.top <- top;
    env.rule_length <- length;
    match tables.actions.(rule) env with
    | result ->
      env.states.(sp) <- next;
      env.values.(sp) <- result;
      env.ends.(sp) <- env.ends.(top);
      if length = 0 then env.starts.(sp) <- env.ends.(top);
      step next sp
    | exception Parse_error -> recover next (Int.min sp top)
  and recover state sp =
    if !quiet < 3 then (quiet := 3; unwind state sp)
    else if !lookahead = end_of_file then raise Parse_error
    else begin
      if !tracing then prerr_endline "Discarding last token read";
      lookahead := no_token;
      step state sp
    end
  and unwind state sp =
    let next = lookup tables tables.sindex env.states.(sp) error_token in
    if !tracing then prerr_endline ((if next >= 0 then "Recovering in state " else "Discarding state ") ^ string_of_int env.states.(sp));
    if next >= 0 then shift state sp next
    else if sp > bottom then unwind state (sp - 1)
    else begin
      if !tracing then prerr_endline "No more states to discard";
      raise Parse_error
    end
  in
  reserve outer;
  try step 0 outer with e ->
    in_use := outer;
    env.top <- outer_top;
    env.rule_length <- outer_length;
    match e with
    | YYexit result -> Obj.obj result
    | _ -> failure := Some (tables, !lookahead); raise e
