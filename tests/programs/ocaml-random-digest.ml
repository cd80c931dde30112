(* Random gives OCaml's sequences, and Digest the published sums, however the input is cut. *)
let row name show draw =
  let sum = ref 0 in
  let first = show (draw ()) in
  for _ = 1 to 300 do sum := Hashtbl.hash (!sum, show (draw ())) done;
  print_endline (name ^ " " ^ first ^ " " ^ string_of_int !sum)

let () =
  row "default" string_of_int Random.bits;
  Random.init 7;
  List.iter (fun n -> row "int" string_of_int (fun () -> Random.int n)) [ 1; 10; 0x2800_0000; 0x3FFF_FFFF ];
  List.iter (fun n -> row "full" string_of_int (fun () -> Random.full_int n))
    [ 9; 0x3FFF_FFFF; 0x4000_0000; 0x5000_0000; 0x7FFF_FFFF; 0x8000_0000; (max_int / 3) * 2; max_int ];
  List.iter (fun (min, max) -> row "range" string_of_int (fun () -> Random.int_in_range ~min ~max))
    [ (3, 3); (-5, 5); (0, 0x3FFF_FFFE); (0, 0x3FFF_FFFF); (-0x4000_0000, 7); (-0x4000_0001, -9); (-0x8000_0000, 0x7FFF_FFFF);
      (5, 0x8000_0000); (0, max_int); (min_int, max_int) ];
  List.iter (fun n -> row "int32" Int32.to_string (fun () -> Random.int32 n)) [ 5l; 0x5000_0000l; Int32.max_int ];
  List.iter (fun (min, max) -> row "range32" Int32.to_string (fun () -> Random.int32_in_range ~min ~max))
    [ (-3l, 9l); (0l, Int32.max_int); (1l, Int32.max_int); (Int32.min_int, Int32.max_int) ];
  List.iter (fun n -> row "int64" Int64.to_string (fun () -> Random.int64 n)) [ 5L; 0x5000_0000_0000_0000L ];
  List.iter (fun (min, max) -> row "range64" Int64.to_string (fun () -> Random.int64_in_range ~min ~max))
    [ (-3L, 9L); (0L, Int64.max_int); (Int64.min_int, Int64.max_int) ];
  row "native" Nativeint.to_string (fun () -> Random.nativeint 1000n);
  row "bits32" Int32.to_string Random.bits32;
  row "float" string_of_float (fun () -> Random.float 3.5);
  row "bool" string_of_bool Random.bool;
  let child = Random.split () in
  let twin = Random.State.of_binary_string (Random.State.to_binary_string child) in
  row "split" Int64.to_string (fun () -> Random.State.bits64 child);
  row "twin" Int64.to_string (fun () -> Random.State.bits64 twin);
  Random.full_init [| -1; max_int; 3 |];
  row "seeds" string_of_int Random.bits

let text = String.init 40_000 (fun i -> Char.chr (i * i / 7 land 255))

module Check (D : Digest.S) = struct
  let () =
    print_endline (D.to_hex (D.string "abc"));
    print_endline (D.to_hex (D.string (String.concat "" (List.init 300 (D.substring text 3)))));
    let name, oc = Filename.open_temp_file "digest" "" in
    output_string oc text;
    close_out oc;
    let ic = open_in_bin name in
    let front = D.channel ic 16384 in
    let short = try ignore (D.channel ic 40_000); false with End_of_file -> true in
    close_in ic;
    print_endline (string_of_bool (D.file name = D.string text && front = D.substring text 0 16384 && short));
    print_endline (string_of_bool (D.of_hex (String.uppercase_ascii (D.to_hex front)) = front));
    Sys.remove name
end

module A = Check (Digest.MD5)
module B = Check (Digest.BLAKE128)
module C = Check (Digest.BLAKE512)
