let current_dir_name = "."
let parent_dir_name = ".."
let dir_sep = "/"
let null = "/dev/null"
let concat dir name = if dir = "" || String.ends_with ~suffix:dir_sep dir then dir ^ name else dir ^ dir_sep ^ name
let is_relative name = not (String.starts_with ~prefix:dir_sep name)

let is_implicit name =
  is_relative name && not (String.starts_with ~prefix:"./" name || String.starts_with ~prefix:"../" name)

(* Parts of a name *)

(* Where the run of characters that pass the test, and that ends at stop, starts. *)
let rec back_over test name stop = if stop > 0 && test name.[stop - 1] then back_over test name (stop - 1) else stop

let is_separator c = c = '/'
let arc_start name stop = back_over (fun c -> not (is_separator c)) name stop
let last_arc_end name = back_over is_separator name (String.length name)
let slice name start stop = String.sub name start (stop - start)

let basename name =
  match last_arc_end name with
  | 0 -> if name = "" then current_dir_name else dir_sep
  | stop -> slice name (arc_start name stop) stop

let dirname name =
  match back_over is_separator name (arc_start name (last_arc_end name)) with
  | 0 -> if is_relative name then current_dir_name else dir_sep
  | stop -> slice name 0 stop

let check_suffix name suffix = String.ends_with ~suffix name

let chop_suffix_opt ~suffix name =
  if check_suffix name suffix then Some (slice name 0 (String.length name - String.length suffix)) else None

let chop_suffix name suffix =
  match chop_suffix_opt ~suffix name with Some stem -> stem | None -> invalid_arg "Filename.chop_suffix"

(* The dots that start a hidden file's name are no extension. *)
let stem_length name =
  let length = String.length name in
  let first = arc_start name length and dot = back_over (fun c -> c <> '.') name length - 1 in
  if dot > first && back_over (fun c -> c = '.') name dot > first then dot else length

let extension name = slice name (stem_length name) (String.length name)
let remove_extension name = slice name 0 (stem_length name)

let chop_extension name =
  if stem_length name = String.length name then invalid_arg "Filename.chop_extension" else remove_extension name

(* Temporary files *)

let temp_dir_name = ref (Option.value (Sys.getenv_opt "TMPDIR") ~default:"/tmp")
let get_temp_dir_name () = !temp_dir_name
let set_temp_dir_name name = temp_dir_name := name

let random_letters () =
  let bits = Table_.random_seed () in
  String.init 6 (fun i -> "0123456789abcdef".[(bits lsr (4 * i)) land 15])

(* Tries names until one can be created. *)
let with_fresh_name create dir prefix suffix =
  let rec attempt tries =
    let name = concat dir (prefix ^ random_letters () ^ suffix) in
    match create name with made -> (name, made) | exception Sys_error _ when tries > 1 -> attempt (tries - 1)
  in
  attempt 20

let open_temp_file ?(mode = [ Open_text ]) ?(perms = 0o600) ?(temp_dir = !temp_dir_name) prefix suffix =
  with_fresh_name (open_out_gen (Open_wronly :: Open_creat :: Open_excl :: mode) perms) temp_dir prefix suffix

let temp_file ?temp_dir prefix suffix =
  let name, oc = open_temp_file ?temp_dir prefix suffix in
  close_out oc;
  name

let temp_dir ?(temp_dir = !temp_dir_name) ?(perms = 0o700) prefix suffix =
  fst (with_fresh_name (fun name -> Sys.mkdir name perms) temp_dir prefix suffix)

(* The shell *)

let quote word = "'" ^ String.concat "'\\''" (String.split_on_char '\'' word) ^ "'"

let quote_command program ?stdin ?stdout ?stderr arguments =
  let redirect operator = function Some file -> [ operator ^ quote file ] | None -> [] in
  let errors = if stderr <> None && stderr = stdout then [ "2>&1" ] else redirect "2>" stderr in
  String.concat " " (List.map quote (program :: arguments) @ redirect "<" stdin @ redirect ">" stdout @ errors)
