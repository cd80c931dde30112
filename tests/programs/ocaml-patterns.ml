(* Each form of pattern, and where a failure says that it is. *)
let say = print_endline
let number n = say (string_of_int n)
let kind = function 'a' .. 'z' | 'A' .. 'Z' -> "letter" | '9' .. '0' -> "digit" | _ -> "other"
let real = function 0. -> "zero" | 1.5 -> "three halves" | -2. -> "minus two" | _ -> "another"
let word = function "" -> 0 | "in" | "if" -> 1 | "include" -> 2 | _ -> 3
let array = function [||] -> 0 | [| x |] -> x | [| 1; y |] | [| y; 1 |] -> y | _ -> -1
let wide = function 1L, _, _ -> 1 | _, -2l, _ -> 2 | _, _, 3n -> 3 | _ -> 4

let () =
  List.iter (fun c -> say (kind c)) [ 'q'; 'Q'; '5'; '-' ];
  List.iter (fun x -> say (real x)) [ 0.; -0.; 1.5; -2.; nan ];
  List.iter (fun s -> number (word s)) [ ""; "if"; "include"; "inc" ];
  List.iter (fun a -> number (array a)) [ [||]; [| 7 |]; [| 1; 8 |]; [| 9; 1 |]; [| 2; 2 |] ];
  List.iter (fun w -> number (wide w)) [ (1L, 0l, 0n); (0L, -2l, 0n); (0L, 0l, 3n); (0L, 0l, 0n) ]

(* A suspension is forced only if all to its left has matched. *)
let noisy n = lazy (say "forced"; n)
let peek = function false, _ -> 0 | true, lazy 1 -> 1 | true, lazy n -> n + 10
let force_only = function lazy _ -> ()
let () = number (peek (false, noisy 1)); number (peek (true, noisy 2)); force_only (noisy 3)

let lookup key table =
  match List.assoc key table with
  | 0 | (exception Not_found) -> "nothing"
  | n when n < 0 -> raise Not_found
  | exception Invalid_argument why -> why
  | n -> string_of_int n

let () =
  List.iter (fun k -> say (try lookup k [ (1, 0); (2, -1); (3, 3) ] with Not_found -> "escaped")) [ 1; 2; 3; 4 ]

let rec count n = match if n = 0 then raise Exit with () -> count (n - 1) | exception Exit -> "tail calls"
let () = say (count 10_000_000)

type shape = Box of { mutable width : int; height : int } | Dot
exception Sized of { mutable size : int }

let grow = function Box b as whole -> b.width <- b.width + 1; (whole, Box { b with height = 0 }) | Dot -> (Dot, Dot)

let () =
  (match grow (Box { width = 1; height = 5 }) with
   | Box { width; height }, Box other -> number (width + height + other.width + other.height)
   | _ -> ());
  try (try raise (Sized { size = 1 }) with Sized s -> s.size <- 2; raise (Sized s)) with Sized { size } -> number size

let map_ok f = function Ok x -> Ok (f x) | Error _ as failed -> failed
let () = match map_ok float_of_int (Error "kept") with Error e -> say e | Ok _ -> ()

let where f =
  try ignore (f ()) with
  | Match_failure (_, line, column) -> say ("match " ^ string_of_int line ^ ":" ^ string_of_int column)
  | Assert_failure (_, line, column) -> say ("assert " ^ string_of_int line ^ ":" ^ string_of_int column)

let partial 1 (Some x) = x

let () =
  where (fun () -> partial 2);
  where (fun () -> partial 2 None);
  where (fun () -> partial 1 None);
  where (fun () -> let [ x ] = [] in x);
  where (fun () -> let y = 1 and [ x ] = [] in x + y);
  where (fun () -> (function 1 -> ()) 2);
  where (fun () -> (match "é" with "e" -> ()));
  where (fun () -> "é" ^ (assert false));
  where (fun () -> assert (1 > 2));
  number __LINE__
