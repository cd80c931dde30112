open Scanf

let show = Printf.printf
let attempt f = try f () with e -> print_endline (Printexc.to_string e)

let () =
  sscanf " 12 -0x1f 0b11 ff 1_000" " %d %i %i %x %d%!" (show "%d %d %d %d %d\n");
  sscanf "12345 4294967295 -9" "%2d%_1d%d %lu %Ld" (show "%d %d %ld %Ld\n");
  sscanf "1.5e2 .25 0x1.8p1 7. 1.239" "%f %g %h %F %.2f%d" (show "%g %g %g %g %g %d\n");
  sscanf "key one:abc123]-\r\nz" "%s@:%[a-z]%_[0-9]%[]-]\n%0c%c" (show "%s|%s|%s|%c%c\n");
  sscanf {|"a\n\065\x42" '\t' true|} "%S %C %B" (show "%S %C %B\n");
  sscanf "a\nb c" "%s %s %l%n%N" (show "%s %s %d %d %d\n");
  print_endline (unescaped {|tab\there|})

let rec numbers ib = match bscanf_opt ib " %d" Fun.id with Some n -> n :: numbers ib | None -> []

let () =
  sscanf "[1 2 3] [4] 5" "[%r] [%_r] %d" numbers numbers (fun ns n -> show "%d %d\n" (List.fold_left ( + ) 0 ns) n);
  sscanf "7,x" ("%d," ^^ "%c") (show "%d %c\n");
  sscanf {|"%2d"1234 "%x"ff|} "%(%d%)%d %_(%d%)" (fun f -> show "%s %d %d %d\n" (string_of_format f));
  sscanf {|"n=%d\n"|} "%{%i%}" (fun f -> show f 5);
  sscanf "ff:a" (format_from_string "%x:%[a]" "%d%s") (show "%d %s\n");
  let left = ref 3 in
  let ib = Scanning.from_function (fun () -> decr left; if !left < 0 then raise End_of_file else '7') in
  bscanf ib "%d" (fun n -> show "%d %B\n" n (Scanning.end_of_input ib))

let () =
  attempt (fun () -> sscanf "x" "%d" ignore);
  attempt (fun () -> sscanf "" "%d" ignore);
  attempt (fun () -> sscanf "a=1" "a:%d" ignore);
  attempt (fun () -> sscanf "99999999999999999999" "%d" ignore);
  attempt (fun () -> sscanf "1" "%*d" (fun _ _ -> ()));
  attempt (fun () -> sscanf "1" "%d" (fun _ -> failwith "the receiver's own"));
  ksscanf "1 x" (fun _ e -> print_endline (Printexc.to_string e)) "%d %d" (fun _ _ -> ())
