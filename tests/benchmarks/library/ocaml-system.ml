(* Channels, Random, the number modules, Filename, Printexc and Marshal. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let path = Filename.temp_file "bench" ".txt"
let count = 200000

let writing name rounds write =
  run name rounds (fun _ -> Out_channel.with_open_bin path (fun oc -> for i = 1 to count do write oc i done; pos_out oc))

let reading name rounds read =
  run name rounds (fun i ->
    let ic = open_in_bin path and sum = ref i in
    (try while true do sum := !sum + read ic done with End_of_file -> close_in ic);
    !sum)

let () =
  writing "output_char" 20 (fun oc i -> output_char oc (Char.unsafe_chr (i land 127)));
  writing "output_binary_int" 10 output_binary_int;
  reading "input_binary_int" 10 input_binary_int;
  writing "output_string" 10 (fun oc i -> output_string oc (if i land 1 = 0 then "even " else "odd\n"));
  writing "fprintf" 1 (fun oc i -> Printf.fprintf oc "%d %s\n" i "and a few words");
  reading "input_line" 5 (fun ic -> String.length (input_line ic));
  reading "input_char" 2 (fun ic -> Char.code (input_char ic));
  reading "really_input_string" 5 (fun ic -> Char.code (really_input_string ic 16).[3]);
  run "input_all" 10 (fun i -> i + String.length (In_channel.with_open_bin path In_channel.input_all));
  run "input_lines" 3 (fun i -> i + List.length (In_channel.with_open_bin path In_channel.input_lines));
  run "open_in" 5000 (fun i -> i + In_channel.with_open_bin path input_byte);
  run "fscanf" 1 (fun _ ->
    let source = Scanf.Scanning.open_in path and sum = ref 0 in
    for _ = 1 to count do Scanf.bscanf source "%d %s@\n" (fun n s -> sum := !sum + n + String.length s) done;
    !sum);
  Sys.remove path;
  Random.init 7;
  run "Random.int" 3000000 Random.int;
  run "Random.float" 3000000 (fun _ -> truncate (Random.float 1000.));
  run "Random.bool" 5000000 (fun _ -> Bool.to_int (Random.bool ()));
  run "Random.int64" 2000000 (fun i -> Int64.to_int (Random.int64 (Int64.of_int i)));
  run "Random.State.make" 50000 (fun i -> Random.State.bits (Random.State.make [| i |]));
  run "Float.round" 3000000 (fun i -> Float.(to_int (round (max (of_int i *. 0.37) 9.) +. floor (of_int i *. 0.11))));
  run "Float.rem" 1000000 (fun i ->
    truncate (Float.rem (float i) 7.5 +. fst (Float.modf (float i *. 0.3)) +. ldexp 1. (i land 7)));
  run "Float.pow" 1000000 (fun i -> truncate (exp (sin (float i)) +. (float i ** 0.3)));
  run "Complex" 1000000 (fun i ->
    let z = { Complex.re = float i; im = 900. } in
    truncate Complex.(norm (div (mul z z) { re = 1.; im = 0.5 })));
  run "Int64" 5000000 (fun i -> Int64.(to_int (unsigned_rem (mul (of_int i) 0x9E3779B97F4A7C15L) 1000003L)));
  run "Filename" 200000 (fun i ->
    let name = if i land 1 = 0 then "a.ml" else "bb.mli" in
    String.length Filename.(remove_extension (basename (concat "some/folder" name))));
  run "Printexc.to_string" 100000 (fun i -> String.length (Printexc.to_string (Scanf.Scan_failure (string_of_int i))));
  run "Fun.protect" 5000000 (fun i -> let r = ref 0 in Fun.protect ~finally:(fun () -> incr r) (fun () -> r := i); !r);
  let value = List.init 100 (fun i -> (i, string_of_int i)) in
  run "Marshal" 5000 (fun i ->
    List.length (Marshal.from_string (Marshal.to_string ((i, "") :: value) []) 0 : (int * string) list))
