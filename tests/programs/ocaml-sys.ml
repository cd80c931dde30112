(* Sys, Filename, Printexc and Marshal. *)
let attempt f = print_endline (match f () with text -> text | exception e -> Printexc.to_string e)
let fails f = attempt (fun () -> ignore (f ()); "no exception")

let () =
  List.iter
    (fun name -> Filename.(print_endline (String.concat "|" [ name; dirname name; basename name; extension name ])))
    [ ""; "/"; "//a//b//"; "a/"; "..a"; "a.."; "a/.b.c"; "a.b/c"; "x.tar.gz" ];
  print_endline (Filename.quote_command "a b" ~stdin:"i" ~stdout:"o" ~stderr:"o" [ "x'y"; "" ]);
  fails (fun () -> Filename.chop_extension "a.b/c")

let () =
  let home = Sys.getcwd () and dir = Filename.temp_dir "sys" "" in
  Sys.chdir dir;
  close_out (open_out "f");
  Sys.mkdir "d" 0o700;
  Sys.rename "f" "g";
  print_endline (String.concat " " (List.sort compare (Array.to_list (Sys.readdir "."))));
  List.iter (fun b -> print_endline (string_of_bool b))
    [ Sys.file_exists "f"; Sys.file_exists "g\000"; Sys.is_directory "d"; Sys.is_regular_file "g"; Sys.time () >= 0. ];
  fails (fun () -> Sys.remove "f");
  fails (fun () -> Sys.readdir "g");
  fails (fun () -> Sys.getenv "NO SUCH NAME");
  attempt (fun () -> string_of_int (Sys.command "rm g; exit 3"));
  Sys.rmdir "d";
  Sys.chdir home;
  Sys.rmdir dir

exception Mixed of float * string * int list * int
exception Named of int

let () =
  Printexc.register_printer (function Named n -> Some ("number " ^ string_of_int n) | _ -> None);
  List.iter (fun e -> attempt (fun () -> raise e))
    [ Not_found; Exit; Sys.Break; Stack_overflow; Failure "a\n\""; Assert_failure ("a.ml", 1, 2); Named 4 ];
  let text = Printexc.to_string (Mixed (1.5, "s", [ 1 ], -2)) in
  print_endline (List.nth (String.split_on_char '(' text) 1)

type node = { label : string; mutable next : node option; weights : float array }

let () =
  let a = { label = "a"; next = None; weights = [| 0.5 |] } in
  a.next <- Some { label = "b"; next = Some a; weights = [||] };
  let text = Marshal.to_string (a, max_int) [] in
  let copy, n = (Marshal.from_string ("xx" ^ text ^ "yy") 2 : node * int) in
  let b = Option.get copy.next in
  print_endline (b.label ^ string_of_float copy.weights.(0) ^ string_of_bool (Option.get b.next == copy && n = max_int));
  print_endline (string_of_bool (Marshal.total_size (Bytes.of_string text) 0 = String.length text));
  fails (fun () -> Marshal.to_buffer (Bytes.create 9) 0 9 [ 1; 2 ] []);
  fails (fun () -> (Marshal.from_string (String.sub text 0 (String.length text - 1)) 0 : node * int));
  let name, oc = Filename.open_temp_file "marshal" "" in
  output_value oc [ 1; 2 ];
  Marshal.to_channel oc "two" [];
  close_out oc;
  let ic = open_in_bin name in
  attempt (fun () -> string_of_int (List.length (input_value ic : int list)));
  attempt (fun () -> Marshal.from_channel ic);
  attempt (fun () -> input_value ic);
  Sys.remove name
