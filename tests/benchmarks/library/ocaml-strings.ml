(* String, Bytes, Buffer and Digest, on short texts and on long ones. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let strings n scale =
  let each name rounds work = run (name ^ " " ^ string_of_int n) (rounds * scale) work in
  let text = String.init n (fun i -> if i mod 7 = 6 then ' ' else Char.chr (97 + (i * i mod 26))) in
  let texts = [| text; String.sub text 0 (n - 1) ^ "\n" |] and words = String.split_on_char ' ' text in
  let pick i = texts.(i land 1) and probe s i = String.length s + Char.code s.[i land 7] in
  let bytes = Bytes.of_string text and buffer = Buffer.create 16 in
  let filled add i = Buffer.clear buffer; add (); Buffer.length buffer + Char.code (Buffer.nth buffer (i land 7)) in
  each "make" 300 (fun i -> probe (String.make n (Char.chr (i land 127))) i);
  each "init" 100 (fun i -> probe (String.init n (fun j -> Char.unsafe_chr ((i + j) land 127))) i);
  each "sub" 300 (fun i -> probe (String.sub text (i land 1) (n - 1)) i);
  each "^" 300 (fun i -> probe (pick i ^ text) i);
  each "concat" 100 (fun i -> probe (String.concat ", " words) i);
  each "split_on_char" 50 (fun i -> List.length (String.split_on_char ' ' (pick i)));
  each "uppercase_ascii" 100 (fun i -> probe (String.uppercase_ascii (pick i)) i);
  each "capitalize_ascii" 300 (fun i -> probe (String.capitalize_ascii (pick i)) i);
  each "escaped" 50 (fun i -> probe (String.escaped (pick i)) i);
  each "trim" 300 (fun i -> probe (String.trim (pick i)) i);
  each "index" 200 (fun i -> Option.value (String.index_opt (pick i) '\n') ~default:0);
  each "rindex" 200 (fun i -> Option.value (String.rindex_opt (pick i) '\t') ~default:i);
  each "compare" 500 (fun i -> compare (pick i) (pick (i + 1)));
  each "equal" 500 (fun i -> Bool.to_int (pick i = pick (i + 1)));
  each "starts_with" 200 (fun i -> Bool.to_int (String.starts_with ~prefix:text (pick i)));
  each "fold_left" 100 (fun i -> String.fold_left (fun sum c -> sum + Char.code c) i text);
  each "to_seq" 20 (fun i -> probe (String.of_seq (String.to_seq (pick i))) i);
  each "is_valid_utf_8" 100 (fun i -> Bool.to_int (String.is_valid_utf_8 (pick i)));
  let accented = String.concat "\u{E9}\u{20AC}" words in
  each "get_utf_8_uchar" 30 (fun i ->
    let rec from at sum =
      if at = String.length accented then sum
      else let d = String.get_utf_8_uchar accented at in from (at + Uchar.utf_decode_length d) (sum + Uchar.(to_int (utf_decode_uchar d)))
    in
    from 0 i);
  each "hash" 200 (fun i -> Hashtbl.hash (pick i));
  each "Bytes.create" 300 (fun i ->
    let b = Bytes.create n in Bytes.set b (i land 7) 'a'; Bytes.length b + Bytes.get_uint8 b (i land 7));
  each "Bytes.blit" 500 (fun i -> Bytes.blit_string text (i land 1) bytes 0 (n - 1); Bytes.get_uint8 bytes 3);
  each "Bytes.get_int32" 100 (fun i ->
    for j = 0 to (n / 4) - 1 do Bytes.set_uint16_be bytes (4 * j) (i + Int32.to_int (Bytes.get_int32_le bytes (4 * j))) done;
    Bytes.get_uint16_le bytes 0);
  each "Buffer.add_char" 100 (filled (fun () -> String.iter (Buffer.add_char buffer) text));
  each "Buffer.add_string" 100 (filled (fun () -> List.iter (Buffer.add_string buffer) words));
  each "Buffer.add_utf_8" 30 (filled (fun () -> for j = 1 to n do Buffer.add_utf_8_uchar buffer (Uchar.of_int (j land 4095)) done));
  each "Buffer.contents" 50 (fun i ->
    let b = Buffer.create 16 in List.iter (Buffer.add_string b) words; probe (Buffer.contents b) i);
  each "Digest.string" 30 (fun i -> probe (Digest.string (pick i)) i);
  each "Digest.to_hex" 5 (fun i -> probe (Digest.to_hex (Digest.string (pick i))) i);
  each "Digest.BLAKE256" 20 (fun i -> probe (Digest.BLAKE256.string (pick i)) i)

let () = strings 20 5000; strings 100000 1
