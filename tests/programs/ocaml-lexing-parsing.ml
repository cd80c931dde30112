(* The engines of Lexing and Parsing, on tables laid out as ocamllex and ocamlyacc lay them out. *)

let table entries =
  let buffer = Buffer.create 16 in
  List.iter (Buffer.add_int16_le buffer) entries;
  Buffer.contents buffer

let sparse length default entries = table (List.init length (fun i -> Option.value (List.assoc_opt i entries) ~default))

(* ' ' | ['0'-'2']+ | (['a'-'b']+ as name) ('=' (['0'-'1']* as bits))? | ['+' ';' '!'] | eof *)
let automaton : Lexing.lex_tables = {
  lex_base = table [ 0; -5; -4; 2; 3; -1; 6 ];
  lex_backtrk = table [ -1; -1; -1; 2; 1; -1; 2 ];
  lex_default = table [ -1; 0; 0; -1; -1; 0; -1 ];
  lex_trans = sparse 263 (0) [ 32, 5; 33, 2; 43, 2; 48, 4; 49, 4; 50, 4; 51, 4; 52, 4; 53, 4; 54, 6; 55, 6; 59, 2;
    63, 6; 97, 3; 98, 3; 99, 3; 100, 3; 256, 1 ];
  lex_check = sparse 263 (-1) [ 32, 0; 33, 0; 43, 0; 48, 0; 49, 0; 50, 0; 51, 4; 52, 4; 53, 4; 54, 6; 55, 6; 59, 0;
    63, 3; 97, 0; 98, 0; 99, 3; 100, 3; 256, 0 ];
  lex_base_code = table [ 0; 0; 0; 2; 0; 0; 0 ];
  lex_backtrk_code = table [ 0; 0; 0; 4; 0; 0; 14 ];
  lex_default_code = table [ 0; 0; 0; 0; 0; 0; 0 ];
  lex_trans_code = sparse 259 (0) [ 48, 21; 49, 21; 63, 9; 97, 1; 98, 1; 99, 1; 100, 1 ];
  lex_check_code = sparse 259 (-1) [ 48, 6; 49, 6; 63, 3; 97, 0; 98, 0; 99, 3; 100, 3 ];
  lex_code = "\255\003\255\255\002\255\000\003\255\005\255\004\255\255\002\005\001\004\000\003\255\004\255\255";
}

type token = Number of int | Plus | Semicolon | Bang | End

let rec token (lexbuf : Lexing.lexbuf) =
  lexbuf.lex_mem <- Array.make 6 (-1);
  let rec run state =
    match Lexing.new_engine automaton state lexbuf with
    | 0 -> token lexbuf
    | 1 -> Number (int_of_string (Lexing.lexeme lexbuf))
    | 2 ->
      let name = Lexing.sub_lexeme lexbuf lexbuf.lex_start_pos lexbuf.lex_mem.(0) in
      let bits = Lexing.sub_lexeme_opt lexbuf lexbuf.lex_mem.(2) lexbuf.lex_mem.(1) in
      Number ((100 * String.length name) + Option.fold bits ~none:0 ~some:(fun bits -> 1 + String.length bits))
    | 3 -> (match Lexing.lexeme_char lexbuf 0 with '+' -> Plus | ';' -> Semicolon | _ -> Bang)
    | 4 -> End
    | suspended -> lexbuf.refill_buff lexbuf; run suspended
  in
  run 0

let rule (action : (int -> int) -> int) env = Obj.repr (action (Parsing.peek_val env))
let place what = Printf.printf "%s %d-%d, " what (Parsing.symbol_start ()) (Parsing.symbol_end ())

let grammar : Parsing.parse_tables = {
  actions = [|
    rule (fun _ -> assert false);
    rule (fun value -> value 1); (* main: lines End *)
    rule (fun _ -> 0); (* lines: nothing *)
    rule (fun value -> value 2 + value 1); (* lines: lines sum Semicolon *)
    rule (fun value -> place "skipped"; value 2); (* lines: lines error Semicolon *)
    rule (fun value -> value 0); (* sum: Number *)
    rule (fun value -> place "sum"; value 2 + value 0); (* sum: sum Plus sum *)
    rule (fun _ -> raise Parsing.Parse_error); (* sum: Bang *)
    (fun env -> raise (Parsing.YYexit (Parsing.peek_val env 0)));
  |];
  transl_const = [| 258; 259; 260; 0 |];
  transl_block = [| 257 |];
  lhs = table [ -1; 1; 2; 2; 2; 3; 3; 3; 0 ];
  len = table [ 2; 2; 0; 3; 3; 1; 3; 1; 2 ];
  defred = table [ 0; 2; 0; 8; 0; 0; 5; 7; 1; 0; 4; 0; 3; 6 ];
  dgoto = table [ 2; 3; 4; 9 ];
  sindex = table [ 5; 0; 0; 0; 1; -252; 0; 0; 0; -254; 0; -257; 0; 0 ];
  rindex = table [ 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0; 0 ];
  gindex = table [ 0; 0; 0; -9 ];
  table = sparse 262 (0) [ 0, 6; 1, 8; 2, 13; 3, 7; 4, 11; 5, 12; 6, 1; 7, 10; 257, 5; 258, 6; 261, 7 ];
  check = sparse 262 (-1) [ 0, 257; 1, 0; 2, 11; 3, 260; 4, 258; 5, 259; 6, 1; 7, 259; 257, 256; 258, 257; 261, 260
    ];
  tablesize = 261;
  error_function = Printf.printf "%s, ";
  names_const = "";
  names_block = "";
}

let parse lexbuf =
  match (Parsing.yyparse grammar 1 token lexbuf : int) with
  | total -> Printf.printf "total %d\n" total
  | exception Parsing.Parse_error -> Printf.printf "failed at the end: %B\n" (Parsing.is_current_lookahead End)
  | exception Failure message -> print_endline message

(* One byte at a time, so that every state is suspended and resumed. *)
let trickle text =
  let next = ref 0 in
  Lexing.from_function (fun chunk _ ->
    if !next = String.length text then 0 else (Bytes.set chunk 0 text.[!next]; incr next; 1))

(* Outside a parser, positions are dummies. *)
let () = Printf.printf "%d %d\n" (Parsing.symbol_start ()) (Parsing.rhs_end 4)

let () =
  List.iter
    (fun text -> parse (Lexing.from_string text); parse (trickle text))
    [ ""; "1 + 20 + ab=101;a;"; "1 1 + 2; 2;"; "!; 1;"; "1 +"; "1 ? 2"; String.make 3000 'a' ^ "=;" ^ String.make 2000 'b' ^ ";" ]
