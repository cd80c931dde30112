open Format

type tree = Leaf of int | Node of string * tree list

let rec tree ppf = function
  | Leaf n -> pp_print_int ppf n
  | Node (name, parts) ->
    fprintf ppf "@[<hv 2>%s(@,%a@;<0 -2>)@]" name (pp_print_list ~pp_sep:(fun ppf () -> fprintf ppf ",@ ") tree) parts

let rec grow depth = if depth = 0 then Leaf 1000 else Node ("node", List.init depth grow)

let () =
  List.iter (fun margin -> set_margin margin; printf "%a@." tree (grow 3)) [ 78; 30; 12 ];
  set_geometry ~max_indent:15 ~margin:20;
  printf "@[<hov %d>%a@]@." 3 pp_print_text "words fill each line as far as they can\nand stop";
  printf "@[<v>a@,@[<h>b@ c@]@,@[<1>(d@ @<1>%s@ e)@]@]@\n@@ 5@%%@." "counts as one column";
  set_max_boxes 3;
  printf "%a@." tree (grow 2);
  set_max_boxes max_int;
  open_tbox ();
  List.iter (fun s -> set_tab (); print_string s) [ "name   "; "size" ];
  List.iter (fun s -> print_tab (); print_string s) [ "a"; "1"; "b"; "2" ];
  close_tbox ();
  print_newline ();
  set_tags true;
  printf "@{<b>bold @{<%s>nested@}@}@." "i";
  let delayed = dprintf "@[<v 1>%d@,%s@]" 1 "two" in
  print_endline (asprintf "%t|%t" delayed delayed);
  print_endline (sprintf "@[<v>%a@ b@]" (fun () s -> s) "a");
  (try printf "@[<wide>" with Failure message -> print_endline message);
  printf "@[flushed@ at exit@\n"

(* Seeded sequences of operations, each at its own margin. *)
let () =
  let seed = ref 1 in
  let random n = seed := ((!seed * 1103515245) + 12345) land 0x3FFFFFFF; (!seed lsr 8) mod n in
  let buffer = Buffer.create 16 in
  for _ = 1 to 300 do
    let ppf = formatter_of_buffer buffer in
    pp_set_margin ppf (5 + random 30);
    for _ = 1 to 50 do
      match random 12 with
      | 0 | 1 | 2 | 3 -> pp_print_string ppf (String.make (random 9) 'x')
      | 4 | 5 | 6 -> pp_print_break ppf 1 (random 3)
      | 7 | 8 -> fprintf ppf "@[<%s 1>" [| "b"; "h"; "v"; "hv"; "hov" |].(random 5)
      | 9 -> pp_print_custom_break ppf ~fits:(";", 1, "") ~breaks:(",", 0, "| ")
      | _ -> pp_close_box ppf ()
    done;
    pp_print_flush ppf ()
  done;
  Stdlib.print_endline (Digest.to_hex (Digest.string (Buffer.contents buffer)))
