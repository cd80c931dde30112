(* let rec of what is not a function, and loops at the ends of int. *)
let say = print_endline
let number n = say (string_of_int n)

let rec cycle = 1 :: 2 :: 3 :: cycle
let () = number (List.nth cycle 1000); say (string_of_bool (List.tl (List.tl (List.tl cycle)) == cycle))

type ring = { name : string; weight : float; next : ring }

let rec a = { name = "a"; weight = 1.; next = b } and b = { name = "b"; weight = 2.; next = a }
let () = say (a.next.next.name ^ b.next.next.name ^ string_of_float a.next.weight)

type stream = Cons of int * stream Lazy.t

let rec map f (Cons (x, rest)) = Cons (f x, lazy (map f (Lazy.force rest)))
let rec powers = Cons (1, lazy (map (( * ) 2) powers))
let rec nth (Cons (x, lazy rest)) n = if n = 0 then x else nth rest (n - 1)
let () = number (nth powers 10)

let rec fib =
  let known = Array.make 91 0 in
  fun n -> if n < 2 then n else (if known.(n) = 0 then known.(n) <- fib (n - 1) + fib (n - 2); known.(n))

let () = number (fib 80)

type machine = { run : int -> int; others : machine array }

let rec machine = { run; others } and others = [| machine; machine |] and run n = if n = 0 then 0 else 1 + others.(1).run (n - 1)
let () = number (machine.others.(0).run 5)

let rec tagged = `More (7, tagged)
let () = match tagged with `More (_, `More (n, _)) -> number n

type knot = Knot of (int * knot)

let rec pair = (4, Knot pair)
let () = match pair with _, Knot (_, Knot (n, _)) -> number n

let rec first = say "first"; Some (List.length [ () ]) and second = say "second"; [ first ]
let () = number (List.length second)

let () =
  for i = max_int - 1 to max_int do number i done;
  for i = min_int + 1 downto min_int do number i done;
  for _ = 1 to 0 do say "never" done

type link = Link of int * link ref

let rec linked = ref (Link (6, linked))
let () = match !linked with Link (_, { contents = Link (n, _) }) -> number n
