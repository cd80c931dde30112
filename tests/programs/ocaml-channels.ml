(* Channels on a file, across the ends of their buffers, and what happens at exit. *)

let show n = print_endline (string_of_int n)
let attempt f = try f () with Sys_error m -> print_endline m | End_of_file -> print_endline "End_of_file"
let path = Filename.temp_file "channels" ".txt"

let () =
  at_exit (fun () -> print_string "registered first, and never flushed\n");
  at_exit (fun () -> Sys.remove path; print_string "registered last\n"; exit 0)

let () =
  let oc = open_out path in
  output_string oc "first\r\n\n";
  output_string oc (String.make 200_000 'x');
  for _ = 1 to 70_000 do output_char oc 'y' done;
  output_char oc '\n';
  output_binary_int oc (-2);
  output_substring oc "..last.." 2 4;
  show (pos_out oc);
  seek_out oc 1;
  output_byte oc (256 + 73);
  close_out oc;
  close_out oc;
  flush oc;
  attempt (fun () -> output_string oc "more")

let () =
  let ic = open_in path in
  show (in_channel_length ic);
  print_endline (String.escaped (input_line ic));
  show (String.length (input_line ic));
  show (String.length (input_line ic));
  show (input_binary_int ic);
  show (pos_in ic);
  print_endline (input_line ic);
  attempt (fun () -> ignore (input_char ic));
  seek_in ic 2;
  print_endline (really_input_string ic 3);
  attempt (fun () -> ignore (really_input_string ic 300_000));
  close_in ic;
  attempt (fun () -> ignore (input_line ic));
  attempt (fun () -> ignore (open_in "/no/such/file"))

let () =
  Out_channel.with_open_gen [ Open_append ] 0 path (fun oc -> Out_channel.output_string oc "\nappended\n");
  show (String.length (In_channel.with_open_bin path In_channel.input_all));
  show (List.length (In_channel.with_open_text path In_channel.input_lines));
  print_endline (string_of_bool (stdout = stdout && stdout <> stderr))
