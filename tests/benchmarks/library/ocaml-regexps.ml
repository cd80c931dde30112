(* Str. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let line i = Printf.sprintf "2020-%02d-%02d host%d GET /files/report_%d.html?user=name%d took %d.%d ms" (i mod 12) (i mod 28) (i mod 9) (i * i) i (i mod 97) i
let lines = Array.init 1024 line
let log = String.concat "\n" (List.init 20000 line)
let letters = String.init 1000000 (fun i -> "acgt".[Hashtbl.hash i land 3])
let size = String.length

let count regexp text =
  let rec from at n = match Str.search_forward regexp text at with _ -> from (Str.match_end ()) (n + 1) | exception Not_found -> n in
  from 0 0

let () =
  let fields = Str.regexp {|^\([0-9]+\)-\([0-9]+\)-[0-9]+ \([a-z0-9]+\) \(GET\|PUT\) \([^ ?]*\).* \([0-9.]+\) ms$|} in
  let blanks = Str.regexp "[ \t]+" and number = Str.regexp "[0-9]+" in
  run "regexp" 30000 (fun i -> Bool.to_int (Str.string_match (Str.regexp {|\([a-z]+\)=\(yes\|no\)|}) lines.(i land 1023) 0));
  run "regexp_string" 100000 (fun i -> Str.search_forward (Str.regexp_string "took") lines.(i land 1023) 0);
  run "string_match" 300000 (fun i -> let s = lines.(i land 1023) in if Str.string_match fields s 0 then size (Str.matched_group 5 s) else 0);
  run "split" 100000 (fun i -> List.length (Str.split blanks lines.(i land 1023)));
  run "split, long" 3 (fun _ -> List.length (Str.full_split blanks log));
  run "global_replace" 50000 (fun i -> size (Str.global_replace number {|<\0>|} lines.(i land 1023)));
  run "global_substitute, long" 3 (fun _ -> size (Str.global_substitute number (fun s -> Str.matched_string s ^ "0") log));
  run "search_forward, a word" 50 (fun _ -> count (Str.regexp_string "report_99") log);
  run "search_forward, either case" 20 (fun _ -> count (Str.regexp_case_fold {|\bNAME[0-9]*7\b|}) log);
  run "search_forward, choices" 5 (fun _ -> count (Str.regexp {|ag[act]gtaaa\|tttac[agt]ct|}) letters);
  run "search_backward" 300000 (fun i -> Str.search_backward number lines.(i land 1023) 50);
  run "a repeated group" 10 (fun _ -> if Str.string_match (Str.regexp {|\(a\|c\|g\|t\)*$|}) letters 0 then Str.match_end () else 0);
  run "quote" 100000 (fun i -> size (Str.quote lines.(i land 1023)))
