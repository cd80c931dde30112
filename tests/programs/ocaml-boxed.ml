(* Values whose types monomorphisation cannot know. *)
let say = print_endline
let number n = say (string_of_int n)

type 'a nest = Flat of 'a | Deep of ('a * 'a) nest

let rec size : 'a. ('a -> int) -> 'a nest -> int =
 fun weigh -> function Flat x -> weigh x | Deep inner -> size (fun (a, b) -> weigh a + weigh b) inner

let rec build : 'a. int -> 'a -> 'a nest = fun n x -> if n = 0 then Flat x else Deep (build (n - 1) (x, x))
let () = number (size Fun.id (build 10 3)); number (size String.length (build 4 "four"))

type _ term =
  | Int : int -> int term
  | Real : float -> float term
  | Less : int term * int term -> bool term
  | Round : float term -> int term
  | If : bool term * 'a term * 'a term -> 'a term
  | Pair : 'a term * 'b term -> ('a * 'b) term
  | First : ('a * 'b) term -> 'a term

let rec eval : type a. a term -> a = function
  | Int n -> n
  | Real x -> x
  | Less (a, b) -> eval a < eval b
  | Round x -> int_of_float (eval x +. 0.5)
  | If (c, a, b) -> if eval c then eval a else eval b
  | Pair (a, b) -> (eval a, eval b)
  | First p -> fst (eval p)

let () = number (eval (If (Less (Int 1, Round (Real 1.6)), First (Pair (Int 7, Real 0.)), Int 0)))

type _ witness = Number : int witness | Text : string witness | Many : 'a witness -> 'a list witness

let rec describe : type a. a witness -> a -> string =
 fun w x ->
  match (w, x) with
  | Number, 0 -> "zero"
  | Number, n -> string_of_int n
  | Text, "" -> "empty"
  | Text, s -> s
  | Many _, [] -> "."
  | Many inner, first :: rest -> describe inner first ^ " " ^ describe w rest

let default : type a. a witness -> a = function Number -> 0 | Text -> "" | Many _ -> []
let () = say (describe (Many (Many Number)) [ [ 0; 2 ]; [] ]); say (describe Text (default Text))

type counter = Counter : 's * ('s -> 's) * ('s -> string) -> counter

let () =
  List.iter
    (fun (Counter (start, step, show)) -> say (show (step (step start))))
    [ Counter (0, succ, string_of_int); Counter (1., ( *. ) 2., string_of_float); Counter (("", 'x'), (fun (s, c) -> (s ^ "y", c)), fst) ]

type twice = { twice : 'a. ('a -> 'a) -> 'a -> 'a }

let both { twice } = (twice succ 0, twice (fun s -> s ^ "!") "")
let () = let n, s = both { twice = (fun f x -> f (f x)) } in number n; say s

let nothing = List.rev []
let () = number (List.length (1 :: nothing) + List.length ("a" :: nothing))

let rec sum = function `Leaf n -> n | `Real x -> int_of_float x | `Node (a, b) -> sum a + sum b | `Empty -> 0
let () = number (sum (`Node (`Leaf 1, `Node (`Real 2.5, `Empty))))
let () = List.iter (function `Leaf s -> say s | `Empty -> say "-") (List.sort compare [ `Leaf "b"; `Empty; `Leaf "a" ])

type 'a tagged = ..
type _ tagged += Whole : int -> int tagged | Wrapped : 'a -> 'a option tagged

let contents : type a. a tagged -> a = function Whole n -> n | Wrapped x -> Some x | _ -> raise Exit
let () = number (contents (Whole 4)); Option.iter say (contents (Wrapped "wrapped"))

let stack = [| Obj.repr 1; Obj.repr "two"; Obj.repr (3., [ 4 ]) |]
let () = say (Obj.obj stack.(1)); number (Obj.obj stack.(0) + List.hd (snd (Obj.obj stack.(2))))

(* OCaml generalizes this variable, and only its use says what is read. *)
let () = let read = Marshal.from_string (Marshal.to_string (1, "read") []) 0 in say (snd (read : int * string))

(* A call stays a tail call although its result is coerced. *)
module type CALLER = sig val call : (int -> int) -> int -> int end

let caller = (module struct let call f n = f n end : CALLER)
let rec down n = if n = 0 then 0 else let module C = (val caller) in C.call down (n - 1)
let () = number (down 100_000_000)

(* A branch for strings that only ever sees arrays must leave strings as they are. *)
type _ kind = Word : string kind | Counts : int array kind
let render : type a. a kind -> a -> string = fun kind x ->
  match kind with Word -> x | Counts -> Digest.to_hex (Digest.string (string_of_int x.(0)))
type some_kind = Kind : 'a kind * 'a option -> some_kind
let () =
  List.iter (function Kind (kind, Some x) -> print_endline (render kind x) | Kind (_, None) -> print_endline (Printexc.to_string Exit))
    [ Kind (Word, None); Kind (Counts, Some [| 7 |]) ]
