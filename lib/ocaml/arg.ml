type spec =
  | Unit of (unit -> unit)
  | Bool of (bool -> unit)
  | Set of bool ref
  | Clear of bool ref
  | String of (string -> unit)
  | Set_string of string ref
  | Int of (int -> unit)
  | Set_int of int ref
  | Float of (float -> unit)
  | Set_float of float ref
  | Tuple of spec list
  | Symbol of string list * (string -> unit)
  | Rest of (string -> unit)
  | Rest_all of (string list -> unit)
  | Expand of (string -> string array)

type key = string
type doc = string
type usage_msg = string
type anon_fun = string -> unit

exception Help of string
exception Bad of string

(* Usage *)

exception Asked_for_help

let find key options = List.find_map (fun (k, spec, _) -> if k = key then Some spec else None) options

let with_help options =
  let help key =
    if Option.is_some (find key options) then []
    else [ (key, Unit (fun () -> raise Asked_for_help), " Display this list of options") ]
  in
  options @ help "-help" @ help "--help"

let choices opener separator closer = function [] -> "<none>" | names -> opener ^ String.concat separator names ^ closer

let usage_string options message =
  let line = function
    | _, _, "" -> ""
    | key, Symbol (names, _), doc -> "  " ^ key ^ " " ^ choices "{" "|" "}" names ^ doc ^ "\n"
    | key, _, doc -> "  " ^ key ^ " " ^ doc ^ "\n"
  in
  String.concat "" (message :: "\n" :: List.map line (with_help options))

let usage options message = prerr_string (usage_string options message)
let after s start = String.sub s start (String.length s - start)

let align ?(limit = max_int) options =
  (* Where a doc's description starts, after the name of the argument. *)
  let description doc =
    let rec past_spaces i = if i < String.length doc && doc.[i] = ' ' then past_spaces (i + 1) else i in
    match String.index_opt doc '\t', String.index_opt doc ' ' with
    | Some i, _ | None, Some i -> past_spaces (i + 1)
    | None, None -> String.length doc
  in
  let head doc =
    let text = Bytes.of_string (String.sub doc 0 (description doc)) in
    Option.iter (fun tab -> Bytes.set text tab ' ') (Bytes.index_opt text '\t');
    Bytes.to_string text
  in
  let extent = function key, Symbol _, _ -> String.length key | key, _, doc -> String.length key + description doc in
  let options = with_help options in
  let column = Int.min limit (List.fold_left (fun widest option -> Int.max widest (extent option)) 0 options) in
  let spaces count = String.make (Int.max count 0) ' ' in
  let aligned ((key, spec, doc) as option) =
    match spec with
    | _ when doc = "" -> option
    | Symbol _ -> (key, spec, "\n" ^ spaces (Int.max (column - description doc) 0 + 3) ^ head doc ^ after doc (description doc))
    | _ -> (key, spec, head doc ^ spaces (column - extent option) ^ after doc (description doc))
  in
  List.map aligned options

(* Parsing *)

let current = ref 0

(* Obeys the option at !current, leaving current at the last word that it uses. *)
let obey ~expand current argv word spec attached =
  let wrong argument expected = raise (Bad ("wrong argument '" ^ argument ^ "'; option '" ^ word ^ "' expects " ^ expected)) in
  let no_argument () = Option.iter (fun argument -> wrong argument "no argument") attached in
  let argument () =
    match attached with
    | Some argument -> argument
    | None when !current + 1 < Array.length !argv -> !argv.(!current + 1)
    | None -> raise (Bad ("option '" ^ word ^ "' needs an argument"))
  in
  let use convert expected f =
    let text = argument () in
    (match convert text with Some x -> f x | None -> wrong text expected);
    if attached = None then incr current
  in
  let rec follow = function
    | Unit f -> no_argument (); f ()
    | Set flag -> no_argument (); flag := true
    | Clear flag -> no_argument (); flag := false
    | Bool f -> use bool_of_string_opt "a boolean" f
    | String f -> use Option.some "" f
    | Int f -> use int_of_string_opt "an integer" f
    | Float f -> use float_of_string_opt "a float" f
    | Set_string cell -> follow (String (( := ) cell))
    | Set_int cell -> follow (Int (( := ) cell))
    | Set_float cell -> follow (Float (( := ) cell))
    | Symbol (names, f) -> use (fun name -> List.find_opt (String.equal name) names) ("one of: " ^ choices "" " " "" names) f
    | Tuple specs -> no_argument (); List.iter follow specs
    | Rest f ->
      no_argument ();
      while !current + 1 < Array.length !argv do follow (String f) done
    | Rest_all f ->
      let rest = ref [] in
      follow (Rest (fun word -> rest := word :: !rest));
      f (List.rev !rest)
    | Expand f ->
      if not expand then invalid_arg "Arg.Expand is is only allowed with Arg.parse_and_expand_argv_dynamic";
      let words = ref [||] in
      follow (String (fun text -> words := f text));
      let used = !current + 1 in
      argv := Array.concat [ Array.sub !argv 0 used; !words; Array.sub !argv used (Array.length !argv - used) ]
  in
  follow spec

let parse_words ~expand current argv options anonymous message =
  let program = if !current < Array.length !argv then !argv.(!current) else "(?)" in
  let parse_word word =
    let keyed key attached =
      match find key !options with
      | Some spec -> obey ~expand current argv word spec attached
      | None when word = "-help" || word = "--help" -> raise Asked_for_help
      | None -> raise (Bad ("unknown option '" ^ word ^ "'"))
    in
    if not (String.starts_with ~prefix:"-" word) then anonymous word
    else
      match String.index_opt word '=' with
      | Some i when Option.is_none (find word !options) -> keyed (String.sub word 0 i) (Some (after word (i + 1)))
      | _ -> keyed word None
  in
  incr current;
  while !current < Array.length !argv do
    (try parse_word !argv.(!current) with
     | Bad reason -> raise (Bad (program ^ ": " ^ reason ^ ".\n" ^ usage_string !options message))
     | Asked_for_help -> raise (Help (usage_string !options message)));
    incr current
  done

let parse_and_expand_argv_dynamic current argv options anonymous message =
  parse_words ~expand:true current argv options anonymous message

let parse_argv_dynamic ?(current = current) argv options anonymous message =
  parse_words ~expand:false current (ref argv) options anonymous message

let parse_argv ?current argv options anonymous message = parse_argv_dynamic ?current argv (ref options) anonymous message
let or_exit parse = try parse () with Bad text -> prerr_string text; exit 2 | Help text -> print_string text; exit 0
let parse_dynamic options anonymous message = or_exit (fun () -> parse_argv_dynamic Sys.argv options anonymous message)
let parse options anonymous message = parse_dynamic (ref options) anonymous message

let parse_expand options anonymous message =
  or_exit (fun () -> parse_and_expand_argv_dynamic (ref !current) (ref Sys.argv) (ref options) anonymous message)

(* Files of arguments *)

let read_terminated terminator file =
  let text = In_channel.with_open_bin file In_channel.input_all in
  match List.rev (String.split_on_char terminator text) with
  | "" :: words | words -> Array.of_list (List.rev words)

let read_arg0 file = read_terminated '\000' file

let read_arg file =
  let chop word = if String.ends_with ~suffix:"\r" word then String.sub word 0 (String.length word - 1) else word in
  Array.map chop (read_terminated '\n' file)

let write_terminated terminator file words =
  let oc = open_out_bin file in
  Array.iter (fun word -> output_string oc word; output_char oc terminator) words;
  close_out oc

let write_arg file words = write_terminated '\n' file words
let write_arg0 file words = write_terminated '\000' file words
