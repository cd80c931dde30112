(* Recursions that never end, or end too deep, each under a handler. *)

let rec forever n = 1 + forever (n + 1)
let rec count n = if n = 0 then 0 else 1 + count (n - 1)
let rec build n = n :: build (n + 1)
let rec through_library n = List.fold_left (fun sum k -> sum + through_library k) 0 [ n; n + 1 ]
let rec left l = match right (l @ []) with [] -> l | r -> r
and right l = match left (List.rev l) with [] -> l | r -> r
let rec passing n = if n > 0 then 1 + passing (n + 1) else try 1 + passing (n + 1) with Stack_overflow -> raise Stack_overflow

let attempt name f =
  match f () with
  | () -> Printf.printf "%s ended\n" name
  | exception Stack_overflow -> Printf.printf "%s overflowed\n" name

let () =
  for _ = 1 to 50 do
    try ignore (forever 0) with Stack_overflow -> ()
  done;
  attempt "forever" (fun () -> print_int (forever 0));
  attempt "count" (fun () -> ignore (count max_int));
  attempt "build" (fun () -> ignore (build 0));
  attempt "library" (fun () -> ignore (through_library 0));
  attempt "mutual" (fun () -> ignore (left [ 1; 2 ]));
  attempt "passing" (fun () -> ignore (passing 0));
  attempt "shallow" (fun () -> Printf.printf "%d " (count 10_000));
  at_exit (fun () -> print_endline "at exit");
  print_int (forever 0)
