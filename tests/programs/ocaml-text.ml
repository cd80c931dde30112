(* Strings, bytes, buffers and the text of numbers, with the messages of their exceptions. *)

let line = print_endline
let words l = line (String.concat " " l)

let failure f =
  match f () with
  | _ -> line "no exception"
  | exception Invalid_argument m -> line ("Invalid_argument " ^ m)
  | exception Failure m -> line ("Failure " ^ m)
  | exception Not_found -> line "Not_found"
  | exception Division_by_zero -> line "Division_by_zero"

let optional show = function Some x -> show x | None -> "-"

let () =
  List.iter
    (fun s ->
      words
        [ "[" ^ s ^ "]"; optional string_of_int (int_of_string_opt s); optional Int32.to_string (Int32.of_string_opt s);
          optional Int64.to_string (Int64.of_string_opt s); optional string_of_float (float_of_string_opt s) ])
    [ ""; "-"; "+7"; "_1"; "1__0"; " 1"; "1 "; "0x"; "0x_1"; "-0b101"; "0O17"; "0xFFFFFFFF"; "2147483648"; "-2147483648";
      "4611686018427387904"; "-4611686018427387904"; "0u9223372036854775807"; "0xFFFFFFFFFFFFFFFF";
      "18446744073709551616"; "-9223372036854775808"; "1e3"; "1e"; ".5"; "0x1.8p1"; "inf"; "1e400"; "0.1234567890123456" ]

let () =
  let n = Sys.opaque_identity in
  words (List.map string_of_int [ max_int + 1; min_int / n (-1); -7 / n 2; -7 mod n 2; abs min_int; -1 lsr n 1; -1 lsr n 0 ]);
  words (List.map string_of_int [ 1 lsl n 62; -8 asr n 1; truncate (-2.9); Int64.to_int Int64.max_int; Int32.to_int (-5l) ]);
  words (List.map Int32.to_string Int32.[ div min_int (n minus_one); rem min_int (n minus_one); unsigned_div (-1l) 7l; of_int 0x1_8000_0000; bits_of_float 1.5 ]);
  words (List.map Int64.to_string Int64.[ shift_right_logical (-1L) 1; unsigned_rem (-1L) 10L; of_float 1e18; bits_of_float (-0.) ]);
  words [ optional string_of_int (Int32.unsigned_to_int (-1l)); optional string_of_int (Int64.unsigned_to_int (-1L)) ];
  words (List.map string_of_float Float.[ min 0. (-0.); max (-0.) 0.; min_num nan 1.; round 2.5; fst (frexp 1e-310); fst (modf (-3.25)); succ 0. ]);
  words (List.concat_map (fun z -> Complex.[ string_of_float z.re; string_of_float z.im ]) Complex.[ sqrt { re = -3.; im = -4. }; inv { re = 1.; im = 2. }; pow i i ])

let () =
  let s = " a,b\t,,\"c\"\\\200\n" in
  line (String.escaped s);
  words (List.map String.escaped (String.split_on_char ',' (String.trim s)));
  words (List.map Char.escaped [ '\''; '"'; '\b'; '\127' ]);
  words (List.map string_of_int String.[ index s ','; rindex s ','; index_from s 3 ','; rindex_from s 5 ','; compare "ab" "b" ]);
  words (List.map string_of_bool String.[ starts_with ~prefix:" a" s; ends_with ~suffix:s "\n"; contains s '\200' ]);
  words String.[ capitalize_ascii "élan"; uppercase_ascii "az{"; of_seq (Seq.take 40 (Seq.cycle (to_seq "xyz"))) ];
  let b = Bytes.make 12 '.' in
  Bytes.set_int64_be b 0 0x4142434445464748L;
  Bytes.set_int16_le b 8 (-2);
  Bytes.blit b 0 b 1 4;
  words [ Bytes.to_string (Bytes.escaped b); string_of_int (Bytes.get_int16_be b 8); Int32.to_string (Bytes.get_int32_le b 6) ];
  line (Bytes.sub_string (Bytes.extend b (-2) 3) 0 4)

let () =
  let b = Buffer.create 1 in
  List.iter (fun code -> Buffer.add_utf_8_uchar b (Uchar.of_int code)) [ 0x41; 0xE9; 0x20AC; 0x1F42B ];
  Buffer.add_string b "\xED\xA0\x80\xF0\x9F\x90\xC0";
  Buffer.add_utf_16be_uchar b (Uchar.of_int 0x1F42B);
  let s = Buffer.contents b in
  let decodings get =
    List.init (String.length s) (fun i ->
      let d = get s i in
      string_of_int (Uchar.to_int (Uchar.utf_decode_uchar d)) ^ "/" ^ string_of_int (Uchar.utf_decode_length d))
  in
  words (decodings String.get_utf_8_uchar);
  words (decodings String.get_utf_16be_uchar);
  Buffer.reset b;
  Buffer.add_substitute b String.uppercase_ascii "$a-${b{c}}$(d) \\$e $ $(f";
  line (Buffer.contents b)

let () =
  failure (fun () -> 1 mod Sys.opaque_identity 0);
  failure (fun () -> Int64.div 1L (Sys.opaque_identity 0L));
  failure (fun () -> Int32.of_string "x");
  failure (fun () -> "abc".[3]);
  failure (fun () -> String.sub "abc" 2 max_int);
  failure (fun () -> String.make (-1) 'a');
  failure (fun () -> String.index_from "abc" 4 'a');
  failure (fun () -> String.rindex "" 'a');
  failure (fun () -> String.get_int32_le "abcd" 1);
  failure (fun () -> Bytes.extend Bytes.empty max_int 1);
  failure (fun () -> Array.make max_int 0);
  failure (fun () -> Array.blit [| 1 |] 0 [||] 0 1);
  failure (fun () -> Float.Array.sub (Float.Array.make 1 0.) 1 1);
  failure (fun () -> List.nth [ 1 ] 1);
  failure (fun () -> List.iter2 (fun _ _ -> ()) [ 1 ] []);
  failure (fun () -> Char.chr 256);
  failure (fun () -> Uchar.of_int 0xD800);
  failure (fun () -> Dynarray.set (Dynarray.create ()) 0 0);
  failure (fun () -> let d = Dynarray.make 2 0 in Dynarray.iter (Dynarray.add_last d) d)

(* Numbers at the edges of the quick paths, and by C's formats. *)
external format_int : string -> int -> string = "caml_format_int"
external format_float : string -> float -> string = "caml_format_float"
external swap_16 : int -> int = "%bswap16"
external word_size : unit -> int = "%word_size"

let () =
  let show parse print texts =
    print_endline (String.concat " " (List.map (fun text -> Option.fold ~none:"no" ~some:print (parse text)) texts))
  in
  show int_of_string_opt string_of_int [ "-"; "-0"; "-999999999999999999"; "4611686018427387904"; "18446744073709551617"; "1_2" ];
  show Int32.of_string_opt Int32.to_string [ "999999999"; "2147483648"; "-2147483648"; "0x1_0000_0000" ];
  show float_of_string_opt (Printf.sprintf "%h")
    [ "."; "-.5"; "1e"; "1e+"; "1.2.3"; "0.123456789012345"; "9007199254740993"; "1e-400"; "2E99999"; "1_0.5"; "0x1p3"; "" ];
  show Option.some string_of_float [ 0.0001; 0.00009; 999999999999.5; 1e11; -0.; 1e100; neg_infinity ];
  show Option.some (fun format -> format_float format 1234.5678) [ "%.12g"; "%+011.2e"; "%-8.0f"; "%G" ];
  show Option.some (fun format -> format_int format 70000) [ "%d"; "%#x"; "%#8d"; "%.7u" ];
  Printf.printf "%x %d\n" (swap_16 0x1ABCD) (word_size ());
  show Option.some (fun text -> string_of_bool (String.is_valid_utf_8 ("plain ascii " ^ text ^ " and more")))
    [ "\xC2\x80"; "\xC1\xBF"; "\xE0\x9F\xBF"; "\xED\x9F\xBF"; "\xED\xA0\x80"; "\xF0\x8F\xBF\xBF"; "\xF4\x8F\xBF\xBF"; "\xF4\x90\x80\x80" ]
