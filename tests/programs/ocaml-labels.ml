(* Labelled and optional arguments, and externals. *)
let say = print_endline
let number n = say (string_of_int n)
let range ?(from = 0) ?(step = from + 1) ~upto () = List.init ((upto - from) / step) (fun i -> from + (i * step))
let show items = say (String.concat " " (List.map string_of_int items))

let () =
  show (range ~upto:3 ());
  show (range ~upto:9 ~from:1 ());
  show (range ?from:None ?step:(Some 3) () ~upto:9);
  let later = range ~upto:8 in
  show (later ~step:4 ())

let staged ~a = say "a given"; fun ~b ~c -> (a * 100) + (b * 10) + c
let () = let f = staged ~c:3 ~a:1 in say "between"; number (f ~b:2); number (f ~b:4)
let greet ?(greeting = "hello") name = greeting ^ " " ^ name
let () = List.iter say (List.map greet [ "you" ])

external plus : int -> int -> int = "%addint"
external first : 'a * 'b -> 'a = "%field0"
external at : 'a array -> int -> 'a = "%array_unsafe_get"
external root : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]
external same : 'a -> 'a = "%identity"

let () = number (List.fold_left plus 0 [ first (1, "x"); at [| 5; 2 |] 1; int_of_float (root 9.); same 4 ])
let () = say (string_of_bool (List.fold_left ( && ) true [ true; false ]))
