(* Conversions, flags, users' printers, and formats as values. *)
open Printf

let () =
  printf "[%d] [%5i] [%-5d] [%05d] [%+d] [% d] [%.4d] [%#d]\n" min_int 42 42 (-42) 42 42 (-42) 1234567;
  printf "[%u] [%x] [%#X] [%#o] [%#010x] [%lx] [%Lu] [%nd]\n" (-1) (-1) 255 8 255 (-1l) (-1L) (-3n);
  printf "[%*d] [%*d] [%0*d] [%.*f] [%*.*e]\n" 4 1 (-4) 1 4 1 2 3.14159 12 1 1234.5;
  printf "[%s] [%6s] [%-6s] [%S] [%c] [%C] [%B] [%6b] 100%% %@%,\n" "a" "b" "c" "d\"\n" 'e' '\t' true false;
  List.iter
    (fun x -> printf "%f %.0f %010.2f %e %G %g %F %h %.1H\n" x x x x x x x x x)
    [ 0.; -0.; 2.5; -1234.5678; 1e-5; 999999.5; 1e21; 5e-324; infinity; neg_infinity; nan ]

(* Nothing is printed before the last argument, and a partial application can be used twice. *)
let () =
  let partial = printf "first %d, then %s\n" 1 and text = sprintf "%d-%d" 1 in
  print_endline "before";
  partial "a";
  partial "b";
  print_endline (text 2 ^ " " ^ text 3)

let rec list print oc = function [] -> () | x :: rest -> fprintf oc "%a;%a" print x (list print) rest
let fail format = ksprintf failwith ("failed: " ^^ format ^^ "!")
let log on format = if on then printf format else ifprintf stdout format

let () =
  printf "%a %t%!\n" (list (fun oc -> fprintf oc "%d")) [ 1; 2; 3 ] (fun oc -> output_string oc "thunk");
  print_endline (sprintf "<%a|%t>" (fun () n -> sprintf "%x" n) 255 (fun () -> "t"));
  (try fail "%s at %d" "here" 7 with Failure message -> print_endline message);
  log false "%d %t\n" 1 (fun _ -> print_endline "not called");
  log true "%d %t\n" 2 (fun _ -> print_string "called");
  let buffer = Buffer.create 1 in
  kbprintf (fun b -> print_endline (Buffer.contents b)) buffer "%s%a" "x" Buffer.add_char 'y';
  printf "@[<v %d>%s@ @]@.\n" 2 "indications are text"

let pair : (int -> string -> 'r, 'b, 'r) format = "%d/%s"

let () =
  print_endline (sprintf pair 1 "a" ^ string_of_format (pair ^^ "%c"));
  printf "%{%d%5s%} %(%d%s%) %d\n" "%x%S" "<%04x %S>" 255 "q" 3;
  let dynamic = Scanf.format_from_string "%*d and %a.\n" "%d%d%a" in
  printf dynamic 5 1 output_string "more";
  printf (Scanf.format_from_string "[%(%d%)]\n" "%(%i%)") "%#o" 8;
  try printf (Scanf.format_from_string "%s" "%d") 1 with Scanf.Scan_failure message -> print_endline message
