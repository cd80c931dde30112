(* Numbers as text, Printf, Format and Scanf. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let size = String.length
let real i = float i *. 1.37
let numerals = Array.init 1024 (fun i -> string_of_int (i * i * 37))
let decimals = Array.init 1024 (fun i -> string_of_float (real i))
let lines = Array.init 1024 (fun i -> Printf.sprintf "%d word%d %g" i i (real i))
let column = String.concat "\n" (Array.to_list numerals)

type tree = Leaf of int | Node of tree list

let rec grow depth = if depth = 0 then Leaf 12345 else Node (List.init 4 (fun _ -> grow (depth - 1)))

let rec show out = function
  | Leaf n -> Format.pp_print_int out n
  | Node trees -> Format.fprintf out "@[<hov 2>(%a)@]" (Format.pp_print_list ~pp_sep:Format.pp_print_space show) trees

let () =
  run "string_of_int" 500000 (fun i -> size (string_of_int (i * 977)));
  run "Int64.to_string" 500000 (fun i -> size (Int64.to_string (Int64.of_int (i * i))));
  run "int_of_string" 2000000 (fun i -> int_of_string numerals.(i land 1023));
  run "string_of_float" 100000 (fun i -> size (string_of_float (real i)));
  run "float_of_string" 500000 (fun i -> truncate (float_of_string decimals.(i land 1023)));
  run "sprintf %d" 300000 (fun i -> size (Printf.sprintf "%d" i));
  run "sprintf %s" 300000 (fun i -> size (Printf.sprintf "%s = %s;%c" numerals.(i land 1023) "value" '\n'));
  run "sprintf %08x" 200000 (fun i -> size (Printf.sprintf "%08x %5d" i (i land 255)));
  run "sprintf %S" 200000 (fun i -> size (Printf.sprintf "%S %-12s" lines.(i land 1023) "left"));
  run "sprintf %f" 100000 (fun i -> size (Printf.sprintf "%.3f" (real i)));
  run "sprintf %e" 100000 (fun i -> size (Printf.sprintf "%e" (real i)));
  run "sprintf %g" 100000 (fun i -> size (Printf.sprintf "%g" (real i)));
  run "sprintf %.17g" 100000 (fun i -> size (Printf.sprintf "%.17g" (1. /. real i)));
  run "sprintf %h" 200000 (fun i -> size (Printf.sprintf "%h" (real i)));
  run "sprintf long" 2000 (fun i -> size (Printf.sprintf "%s%d%s" column i column));
  run "format_from_string" 50000 (fun i -> size (Printf.sprintf (Scanf.format_from_string "a %d b %s" "%d%s") i "x"));
  let buffer = Buffer.create 16 in
  run "bprintf" 300000 (fun i ->
    Buffer.clear buffer; Printf.bprintf buffer "(%d, %b)" i (i land 1 = 0); Buffer.length buffer);
  run "asprintf" 50000 (fun i -> size (Format.asprintf "%s:@ %d" "line" i));
  let small = grow 2 and large = grow 7 in
  run "Format small" 5000 (fun i -> i + size (Format.asprintf "%a" show small));
  run "Format large" 5 (fun i -> i + size (Format.asprintf "%a" show large));
  let out = Format.formatter_of_buffer buffer in
  run "Format lines" 100000 (fun i ->
    Buffer.clear buffer; Format.fprintf out "@[<v>%d@,%s@]@." i "end"; Buffer.length buffer);
  run "pp_print_text" 200 (fun i -> i + size (Format.asprintf "@[%a@]" Format.pp_print_text column));
  run "sscanf" 50000 (fun i -> Scanf.sscanf lines.(i land 1023) "%d %s %f" (fun n s x -> n + size s + truncate x));
  run "sscanf %[" 50000 (fun i ->
    Scanf.sscanf lines.(i land 1023) "%[0-9] %[^ ] %s@\n" (fun a b c -> size a + size b + size c));
  run "bscanf %d" 200 (fun i ->
    let source = Scanf.Scanning.from_string column and sum = ref i in
    for _ = 1 to 1024 do sum := !sum + Scanf.bscanf source " %d" Fun.id done;
    !sum)
