(* Pair is newer than OCaml 5.3, so the expected output is not ocamlopt's. *)

let show = Pair.iter (Printf.printf "%d ") print_endline

let () =
  let pair = Pair.make 2 "two" in
  show (Pair.map succ String.uppercase_ascii pair);
  show (Pair.swap (Pair.map_fst string_of_int (Pair.map_snd String.length pair)));
  print_endline (Pair.fold String.make (Pair.fst pair, (Pair.snd pair).[0]));
  Printf.printf "%b %d\n" (Pair.equal ( = ) ( = ) pair (2, "too")) (Pair.compare compare compare pair (2, "too"))
