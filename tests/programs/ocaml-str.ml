(* Str. *)

let attempt f = try f () with e -> Printexc.to_string e
let say name f = Printf.printf "%s: %s\n" name (String.escaped (attempt f))
let list items = "[" ^ String.concat "|" items ^ "]"
let groups count text = list (List.init count (fun n -> attempt (fun () -> Str.matched_group n text)))

let () =
  let find ?(make = Str.regexp) pattern count text =
    say pattern (fun () -> let at = Str.search_forward (make pattern) text 0 in string_of_int at ^ groups count text)
  in
  find {|\([a-z]+\)=\(yes\|no\)|} 4 "1 key=no";
  find {|\(a*\)\(ab\)\(x\)?|} 4 "caaab";
  find {|\(a\|ab\)\(c\|bcd\)$|} 3 "abcd";
  find {|\(\(a\)\|b\)+c|} 3 "abx bbc";
  find {|\(a*\)*b|} 2 "aab";
  find {|\b\([a-z]+\) \1\b|} 2 "this is is it";
  find {|^[^]x-]+$|} 1 "a]\nb-\ncd\n";
  find {|a.b|} 1 "a\nb";
  find {|*a\.+|} 1 "**a..";
  find ~make:Str.regexp_case_fold "[a-c]\233\\([^X]\\)" 2 "b\233x B\201y";
  find ~make:Str.regexp_string_case_fold "A.*" 1 "ab a.*";
  List.iter (fun bad -> find bad 0 "") [ "[a"; {|\(a|}; {|a\)|} ]

let () =
  let digits = Str.regexp "[0-9]+" and ab = Str.regexp "abc+d" in
  say "backward" (fun () -> let at = Str.search_backward digits "12 345 x" 8 in string_of_int at ^ groups 1 "12 345 x");
  say "anchored" (fun () -> list (List.map (fun at -> string_of_bool (Str.string_match digits "a1" at)) [ 0; 1; 2 ]));
  say "outside" (fun () -> string_of_bool (Str.string_match digits "a1" 3));
  say "partial" (fun () -> list (List.map (fun s -> string_of_bool (Str.string_partial_match ab s 0)) [ ""; "a"; "abcc"; "abd"; "abcde" ]));
  List.iter
    (fun template -> say template (fun () -> Str.global_replace (Str.regexp {|\(a\)\|b*|}) template "cabb"))
    [ {|<\0>|}; {|\\\n|}; {|\1|}; {|\|} ];
  say "first" (fun () -> Str.replace_first digits "#" "a12b3" ^ Str.substitute_first digits (Str.replace_matched {|\0\0|}) "a12b3");
  say "nested" (fun () -> Str.global_substitute digits (fun s -> list (Str.split (Str.regexp "") (Str.matched_string s))) "a12b3");
  say "quote" (fun () -> Str.quote {|a.b*[c]^$\+?(|} ^ Str.last_chars "hello" 2 ^ Str.string_before "hello" 1)

let () =
  let piece = function Str.Text s -> s | Str.Delim s -> "<" ^ s ^ ">" in
  let splits (pattern, text, most) =
    let r = Str.regexp pattern in
    say pattern (fun () ->
        list (Str.bounded_split r text most) ^ list (Str.bounded_split_delim r text most) ^ list (List.map piece (Str.bounded_full_split r text most)))
  in
  List.iter splits [ (",", ",a,,b,", 0); (",", ",a,,b,", 2); (" *", "a b  cd", 0); (",", "", 0); ("x", "x", 1) ]

let () =
  let long = String.init 300_000 (fun i -> if i mod 50 = 0 then '\n' else 'e') ^ "nd" in
  say "long" (fun () -> if Str.string_match (Str.regexp "\\(.\\|\n\\)*end") long 0 then string_of_int (Str.group_end 1) else "no")
