(* What copying per type cannot reach, and marshalling. *)
type _ term =
  | Value : 'a -> 'a term
  | If : bool term * 'a term * 'a term -> 'a term
  | Pair : 'a term * 'b term -> ('a * 'b) term
  | First : ('a * 'b) term -> 'a term
  | Apply : ('a -> 'b) term * 'a term -> 'b term
  | Delay : (unit -> 'a term) -> 'a term

let rec eval : type a. a term -> a = function
  | Value v -> v
  | If (c, a, b) -> if eval c then eval a else eval b
  | Pair (a, b) -> (eval a, eval b)
  | First p -> fst (eval p)
  | Apply (f, x) -> eval f (eval x)
  | Delay f -> eval (f ())

let rec countdown n = If (Value (n = 0), Value "done", Delay (fun () -> countdown (n - 1)))
let () = Printf.printf "%s %g\n" (eval (countdown 20_000_000)) (eval (Apply (Value float, First (Pair (Value 3, Value 'x')))))

type 'a sequence = Nil | Zero of ('a * 'a) sequence | One of 'a * ('a * 'a) sequence

let rec cons : 'a. 'a -> 'a sequence -> 'a sequence = fun x -> function
  | Nil -> One (x, Nil)
  | Zero rest -> One (x, rest)
  | One (y, rest) -> Zero (cons (x, y) rest)

let rec nth : 'a. int -> 'a sequence -> 'a = fun i -> function
  | Nil -> raise Not_found
  | One (x, rest) -> if i = 0 then x else nth (i - 1) (Zero rest)
  | Zero rest -> let x, y = nth (i / 2) rest in if i mod 2 = 0 then x else y

let () = Printf.printf "%d %s\n" (nth 700 (List.fold_right cons (List.init 1000 succ) Nil)) (nth 2 (List.fold_right cons [ "a"; "b"; "c" ] Nil))

type swapper = { swap : 'a. 'a array -> unit }

let () =
  let s = Sys.opaque_identity { swap = (fun a -> let x = a.(0) in a.(0) <- a.(1); a.(1) <- x) } in
  let ints = [| 1; 2 |] and floats = [| 1.5; 2.5 |] and chars = [| 'a'; 'b' |] in
  s.swap ints; s.swap floats; s.swap chars;
  Printf.printf "%d %g %c\n" ints.(0) floats.(0) chars.(0)

module type COUNTER = sig type t val start : t val step : t -> t val show : t -> string end

let () =
  List.iter (fun (module C : COUNTER) -> print_endline (C.show (C.step (C.step C.start))))
    [ (module struct type t = int let start = 0 let step = succ let show = string_of_int end);
      (module struct type t = bytes let start = Bytes.empty let step b = Bytes.cat b (Bytes.make 1 'i') let show = Bytes.to_string end) ]

type node = { value : int; mutable next : node }

let () =
  let null : node = Obj.magic 0 in
  let last = { value = 2; next = null } in
  let rec sum n = if n == null then 0 else n.value + sum n.next in
  let slots : (string * float) array = Array.make 2 (Obj.magic ()) in
  slots.(1) <- ("set", 0.5);
  Printf.printf "%d %s\n" (sum { value = 1; next = last }) (fst slots.(1))

type token = Plus | Number of int | Minus | Word of string * float

let () =
  List.iter (fun o ->
      if Obj.is_int o then Printf.printf "%d " (Obj.obj o)
      else if Obj.tag o < Obj.no_scan_tag then Printf.printf "%d/%d/%d " (Obj.tag o) (Obj.size o) (Obj.tag (Obj.field o 0))
      else Printf.printf "#%d " (Obj.tag o))
    [ Obj.repr Plus; Obj.repr Minus; Obj.repr (Number 3); Obj.repr (Word ("w", 1.)); Obj.repr 'a'; Obj.repr "s"; Obj.repr 1.5; Obj.repr (2., 1); Obj.repr [| 1. |] ];
  print_newline ()

type account = { owner : string; mutable balance : int; mutable partner : account option; key : bytes }

let () =
  let copy : 'a. 'a -> 'a = fun v -> Marshal.from_string (Marshal.to_string v []) 0 in
  let a = { owner = "a"; balance = min_int; partner = None; key = Bytes.of_string "k" } in
  a.partner <- Some { owner = "b"; balance = max_int; partner = Some a; key = Bytes.empty };
  let c = copy a in
  let d = Option.get c.partner in
  Printf.printf "%d %d %b %b\n" c.balance d.balance (Option.get d.partner == c) (c == a);
  let tokens = [ Plus; Number (-4); Word ("w", 2.5) ] and tags = [ `Leaf; `Int 3; `Node ("n", [ `Leaf; `Float 1.5 ]) ] in
  Printf.printf "%b %b\n" (copy tokens = tokens) (copy tags = tags)
