let say = Printf.printf

let options =
  Arg.align
    [ ("-v", Arg.Unit (fun () -> say "verbose\n"), " Say more");
      ("-n", Int (say "n=%d\n"), "COUNT How many");
      ("-at", Tuple [ Float (say "x=%g\n"); Bool (say "y=%B\n") ], "X Y\tA place");
      ("-mode", Symbol ([ "fast"; "safe" ], say "mode %s\n"), " The mode");
      ("-with", Expand (fun word -> [| "-n"; word |]), "");
      ("--", Rest_all (fun words -> say "rest %s\n" (String.concat "," words)), " The rest") ]

let parse words =
  let argv = ref (Array.of_list ("tool" :: words)) in
  try Arg.parse_and_expand_argv_dynamic (ref 0) argv (ref options) (say "file %s\n") "usage: tool" with
  | Arg.Help text -> print_string text
  | Arg.Bad text -> print_endline (List.hd (String.split_on_char '\n' text))

let () =
  List.iter parse
    [ [ "-v"; "a"; "-n=3"; "-at"; "1.5"; "true"; "-mode"; "safe"; "-with"; "9"; "--"; "-v"; "b" ];
      [ "--help" ]; [ "-n" ]; [ "-n"; "x" ]; [ "-v=1" ]; [ "-mode"; "slow" ]; [ "-q" ] ]
