let rec forever n = 1 + forever (n + 1)
let () = print_string "started\n"; print_int (forever 0)
