(* Unix: files, dates, children, signals to itself, and sockets of its own. *)
open Unix

let say name b = print_endline (name ^ " " ^ string_of_bool b)
let fails f = try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let take fd = let data = Bytes.create 99 in Bytes.sub_string data 0 (read fd data 0 99)
let give fd text = ignore (write_substring fd text 0 (String.length text))
let status = function WEXITED n -> "exit " ^ string_of_int n | WSIGNALED n | WSTOPPED n -> "signal " ^ string_of_int n
let dir = Filename.temp_dir "unix" ""

let () =
  chdir dir;
  let fd = openfile "f" [ O_RDWR; O_CREAT; O_EXCL ] 0o600 in
  give fd "hello, world";
  ignore (lseek fd (-5) SEEK_END);
  print_endline (take fd);
  let mapped = Bigarray.(array1_of_genarray (map_file fd ~pos:7L char c_layout true [| -1 |])) in
  mapped.{0} <- 'W';
  print_endline (In_channel.with_open_bin "f" In_channel.input_all);
  symlink "f" "l";
  utimes "f" 1.5 2.25;
  let s = stat "l" in
  say "status" (s.st_size = 12 && s.st_perm = 0o600 && s.st_mtime = 2.25 && (lstat "l").st_kind = S_LNK && readlink "l" = "f");
  let listing = opendir "." in
  let rec names () = match readdir listing with name -> name :: names () | exception End_of_file -> [] in
  print_endline (String.concat " " (List.sort compare (names ())));
  closedir listing;
  close fd;
  fails (fun () -> close fd);
  fails (fun () -> mkdir "f" 0o700);
  fails (fun () -> openfile "a\000b" [ O_RDONLY ] 0);
  print_endline (error_message ENOTEMPTY);
  List.iter unlink [ "f"; "l" ]

let () =
  putenv "TZ" "AAA-2";
  let t = gmtime 951782400.5 in
  let seconds, later = mktime { t with tm_mday = t.tm_mday + 1 } in
  List.iter (fun n -> print_int n; print_char ' ')
    [ t.tm_year; t.tm_mon; t.tm_mday; t.tm_wday; t.tm_yday; later.tm_mon; int_of_float seconds; (localtime 0.).tm_hour ];
  print_newline ()

let () =
  let ic, oc = open_process "tr a-z A-Z; echo $TZ; exit 4" in
  output_string oc "quiet\n";
  close_out oc;
  print_string (In_channel.input_all ic);
  print_endline (status (close_process (ic, oc)));
  fails (fun () -> create_process "./missing" [| "missing" |] stdin stdout stderr);
  let from, into = pipe () in
  say "idle" (select [ from ] [ into ] [] 0. = ([], [ into ], []));
  match fork () with
  | 0 -> give into "ready"; while true do pause () done
  | child -> print_endline (take from); kill child Sys.sigkill; print_endline (status (snd (waitpid [] child)))

let () =
  let count = ref 0 in
  Sys.set_signal Sys.sigusr1 (Signal_handle (fun n -> if n = Sys.sigusr1 then incr count));
  ignore (sigprocmask SIG_BLOCK [ Sys.sigusr1 ]);
  kill (getpid ()) Sys.sigusr1;
  say "held" (!count = 0 && sigpending () = [ Sys.sigusr1 ]);
  ignore (sigprocmask SIG_UNBLOCK [ Sys.sigusr1 ]);
  say "handled" (!count = 1);
  Sys.set_signal Sys.sigalrm (Signal_handle (fun _ -> raise Exit));
  let interrupted f = fails (fun () -> ignore (setitimer ITIMER_REAL { it_interval = 0.; it_value = 0.01 }); f ()) in
  interrupted (fun () -> while true do count := !count + 1 done);
  interrupted (fun () -> sleep 100)

let () =
  let server = socket PF_UNIX SOCK_STREAM 0 in
  bind server (ADDR_UNIX "s");
  listen server 1;
  let ic, oc = open_connection (getsockname server) in
  let peer, _ = accept server in
  output_string oc "ping";
  flush oc;
  give peer (take peer ^ " pong\n");
  print_endline (input_line ic);
  setsockopt_float peer SO_RCVTIMEO 2.;
  say "option" (getsockopt_float peer SO_RCVTIMEO = 2. && getsockopt server SO_ACCEPTCONN);
  set_nonblock peer;
  fails (fun () -> take peer);
  print_endline (string_of_inet_addr (inet_addr_of_string "0:0::1") ^ " " ^ string_of_inet_addr inet_addr_loopback);
  unlink "s";
  rmdir dir
