(* A functor's functions are compiled on first use, which may be far from where they stand. *)

module type NUMBER = sig val k : int end
module type COUNTER = sig exception Full of int val next : unit -> int val twice : ('a -> 'a) -> 'a -> 'a end

module Counter (N : NUMBER) = struct
  exception Full of int
  let count = ref N.k
  let step () = 1
  let early () = !count + step ()
  let count = ref (10 * N.k)
  let step () = 2
  let rec next () = count := !count + step (); if !count > 50 then full () else !count + early ()
  and full () = raise (Full !count)
  let twice f x = f (f x)
  let () = Printf.printf "made %d\n" N.k
end

module One = Counter (struct let k = 1 end)
module Five = Counter (struct let k = 5 end)

let packed k = (module Counter (struct let k = k end) : COUNTER)

let rec nested n =
  let module C = Counter (struct let k = if n = 0 then 0 else nested (n - 1) mod 4 end) in
  List.fold_left (fun sum f -> sum + f ()) 0 [ C.next; (fun () -> C.twice succ (C.early ())) ]

module Lifted (F : NUMBER -> COUNTER) = struct
  module Inner = F (struct let k = 2 end)
  let sum () = Inner.twice (fun n -> n + Inner.next ()) 0
end

module Tied (N : NUMBER) = struct
  module rec Early : sig val base : int val get : unit -> int end = struct let base = N.k let get () = Late.k + Safe.get () end
  and Safe : sig val get : unit -> int end = struct let get () = Early.base end
  and Late : NUMBER = struct let k = N.k * 2 end
  let total () = Early.get () + Late.k
end

let () =
  let module L = Lifted (Counter) in
  let module T = Tied (struct let k = 7 end) in
  let (module P) = packed 3 in
  let show = Printf.printf "%d\n" in
  show (One.next ());
  (try show (Five.next ()) with One.Full _ -> show 0 | Five.Full n -> show n);
  show (nested 2);
  show (P.next () + String.length (P.twice (fun s -> s ^ s) "ab"));
  show (L.sum ());
  show (T.total ())
