(* The order in which operands are evaluated. *)
let p s x = print_string s; x
let nl () = print_newline ()
type r = {a:int; b:int; mutable c:int}
type v = C of int * int | D of {x:int; y:int}
let f a b = a + b
let g = Sys.opaque_identity f
let l ~x ~y z = x + y + z
let o ?(d = p "d" 1) a b = a + b + d
let () =
  ignore (f (p "1" 1) (p "2" 2)); nl ();
  ignore ((p "f" f) (p "1" 1) (p "2" 2)); nl ();
  ignore ((p "f" g) (p "1" 1)); nl ();
  ignore ((print_string "f"; f) (p "1" 1) (p "2" 2)); nl ();
  ignore (p "1" 1 + p "2" 2); nl ();
  ignore (p "1" 1 / p "2" 2); nl ();
  ignore (p "1" 1 < p "2" 2); nl ();
  ignore (compare (p "1" 1) (p "2" 2)); nl ();
  ignore (p "1" 1. +. p "2" 2.); nl ();
  print_string "match "; (match p "1" 1, p "2" 2 with (a, b) -> ignore (a+b)); nl ();
  print_string "matchexn "; (match p "1" 1, p "2" 2 with (a, b) -> ignore (a+b) | exception Exit -> ()); nl ();
  print_string "let "; (let (a, b) = p "1" 1, p "2" 2 in ignore (a+b)); nl ();
  (let a = p "1" 1 and b = p "2" 2 in ignore (a+b)); nl ();
  let r = {b = p "b" 1; c = p "c" 1; a = p "a" 1} in nl ();
  ignore {(p "r" r) with b = p "b" 1; a = p "a" 1}; nl ();
  (p "r" r).c <- p "v" 1; nl ();
  ignore (C (p "1" 1, p "2" 2)); ignore (D {y = p "y" 1; x = p "x" 1}); nl ();
  ignore [p "1" 1; p "2" 2]; ignore [|p "1" 1; p "2" 2|]; nl ();
  (p "a" [|1|]).(p "i" 0) <- p "v" 1; ignore (p "a" [|1|]).(p "i" 0); ignore (p "s" "a").[p "i" 0]; nl ();
  for _ = p "lo" 1 to p "hi" 0 do () done; nl ();
  ignore (l ~y:(p "y" 1) (p "z" 1) ~x:(p "x" 1)); nl ();
  let k = l ~y:(p "y" 1) (p "z" 1) in print_string "|"; ignore (k ~x:1); nl ();
  let k = (p "f" l) ~x:(p "x" 1) (p "z" 1) in print_string "|"; ignore (k ~y:1); nl ();
  let k = o 1 in print_string "|"; ignore (k 1); nl ();
  ignore (p "x" 1 |> p "f" succ); ignore (p "f" succ @@ p "x" 1); nl ();
  ignore (p "x" 1 |> f (p "a" 1)); nl ();
  p "r" (ref 1) := p "v" 2; nl ();
  let (let*) a f = f a and (and*) a b = a, b in
  (let* _ = p "1" 1 and* _ = p "2" 2 and* _ = p "3" 2 in ()); nl ()
