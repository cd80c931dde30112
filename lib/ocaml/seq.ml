type 'a t = unit -> 'a node
and +'a node = Nil | Cons of 'a * 'a t

exception Forced_twice

(* Consumers. A function argument stays outside the loop, so that the loop can be specialised to it. *)

let is_empty (s : 'a t) = match s () with Nil -> true | Cons _ -> false
let uncons (s : 'a t) = match s () with Nil -> None | Cons (x, rest) -> Some (x, rest)

let fold_lefti f init (s : 'a t) =
  let rec loop acc i s = match s () with Nil -> acc | Cons (x, rest) -> loop (f acc i x) (i + 1) rest in
  loop init 0 s

let fold_left f init s = fold_lefti (fun acc _ x -> f acc x) init s
let iteri f s = fold_lefti (fun () i x -> f i x) () s
let iter f s = fold_lefti (fun () _ x -> f x) () s
let length s = fold_left (fun n _ -> n + 1) 0 s

let find_mapi f (s : 'a t) =
  let rec loop i s =
    match s () with Nil -> None | Cons (x, rest) -> (match f i x with None -> loop (i + 1) rest | found -> found)
  in
  loop 0 s

let find_map f s = find_mapi (fun _ x -> f x) s
let find p s = find_mapi (fun _ x -> if p x then Some x else None) s
let find_index p s = find_mapi (fun i x -> if p x then Some i else None) s
let exists p s = match find_index p s with Some _ -> true | None -> false
let for_all p s = not (exists (fun x -> not (p x)) s)

(* The second sequence is not forced once the first has ended. *)
let fold_left2 f init (xs : 'a t) (ys : 'b t) =
  let rec loop acc xs ys =
    match xs () with
    | Nil -> acc
    | Cons (x, xs) -> (match ys () with Nil -> acc | Cons (y, ys) -> loop (f acc x y) xs ys)
  in
  loop init xs ys

let iter2 f xs ys = fold_left2 (fun () x y -> f x y) () xs ys

let exists2 p (xs : 'a t) (ys : 'b t) =
  let rec loop xs ys =
    match xs () with
    | Nil -> false
    | Cons (x, xs) -> (match ys () with Nil -> false | Cons (y, ys) -> p x y || loop xs ys)
  in
  loop xs ys

let for_all2 p xs ys = not (exists2 (fun x y -> not (p x y)) xs ys)

let compare order (xs : 'a t) (ys : 'b t) =
  let rec loop xs ys =
    let first = xs () in
    match first, ys () with
    | Nil, Nil -> 0
    | Nil, Cons _ -> -1
    | Cons _, Nil -> 1
    | Cons (x, xs), Cons (y, ys) -> (match order x y with 0 -> loop xs ys | c -> c)
  in
  loop xs ys

let equal same xs ys = compare (fun x y -> if same x y then 0 else 1) xs ys = 0

(* Producers *)

let empty : 'a t = fun () -> Nil
let cons x rest : 'a t = fun () -> Cons (x, rest)
let return x : 'a t = fun () -> Cons (x, empty)

let init n f : 'a t =
  let rec from i () = if i < n then Cons (f i, from (i + 1)) else Nil in
  if n < 0 then invalid_arg "Seq.init" else from 0

let unfold step state : 'a t =
  let rec from state () = match step state with None -> Nil | Some (x, state) -> Cons (x, from state) in
  from state

let rec repeat x : 'a t = fun () -> Cons (x, repeat x)
let rec forever f : 'a t = fun () -> Cons (f (), forever f)
let rec ints i : int t = fun () -> Cons (i, ints (i + 1))

let iterate f first : 'a t =
  let rec after x () = let y = f x in Cons (y, after y) in
  cons first (after first)

let rec append (front : 'a t) (back : 'a t) : 'a t =
 fun () -> match front () with Nil -> back () | Cons (x, rest) -> Cons (x, append rest back)

let cycle (s : 'a t) : 'a t =
  let rec again () = append s again () in
  fun () -> match s () with Nil -> Nil | Cons (x, rest) -> Cons (x, append rest again)

(* Transformers *)

let map f (s : 'a t) : 'b t =
  let rec from s () = match s () with Nil -> Nil | Cons (x, rest) -> Cons (f x, from rest) in
  from s

let mapi f (s : 'a t) : 'b t =
  let rec from i s () = match s () with Nil -> Nil | Cons (x, rest) -> Cons (f i x, from (i + 1) rest) in
  from 0 s

let filter_map f (s : 'a t) : 'b t =
  let rec next s =
    match s () with
    | Nil -> Nil
    | Cons (x, rest) -> (match f x with None -> next rest | Some y -> Cons (y, fun () -> next rest))
  in
  fun () -> next s

let filter p s = filter_map (fun x -> if p x then Some x else None) s

let scan f init (s : 'a t) : 'b t =
  let rec after acc s () =
    match s () with Nil -> Nil | Cons (x, rest) -> let acc = f acc x in Cons (acc, after acc rest)
  in
  cons init (after init s)

let take n (s : 'a t) : 'a t =
  let rec first n s =
    if n = 0 then empty else fun () -> match s () with Nil -> Nil | Cons (x, rest) -> Cons (x, first (n - 1) rest)
  in
  if n < 0 then invalid_arg "Seq.take" else first n s

let drop n (s : 'a t) : 'a t =
  let rec skip n s = match s () with Cons (_, rest) when n > 0 -> skip (n - 1) rest | node -> node in
  if n < 0 then invalid_arg "Seq.drop" else if n = 0 then s else fun () -> skip n s

let take_while p (s : 'a t) : 'a t =
  let rec from s () = match s () with Cons (x, rest) when p x -> Cons (x, from rest) | _ -> Nil in
  from s

let drop_while p (s : 'a t) : 'a t =
  let rec skip s = match s () with Cons (x, rest) when p x -> skip rest | node -> node in
  fun () -> skip s

let rec group same (s : 'a t) : 'a t t =
 fun () ->
  match s () with
  | Nil -> Nil
  | Cons (x, rest) -> Cons (cons x (take_while (same x) rest), group same (drop_while (same x) rest))

let with_tail change = function Nil -> Nil | Cons (x, rest) -> Cons (x, change rest)

let rec memoize (s : 'a t) : 'a t =
  let node = Core_.delay (fun () -> with_tail memoize (s ())) in
  fun () -> Core_.force node

let rec once (s : 'a t) : 'a t =
  let unforced = ref (Some s) in
  fun () -> match !unforced with None -> raise Forced_twice | Some s -> unforced := None; with_tail once (s ())

(* Combining and splitting *)

let flat_map (f : 'a -> 'b t) (s : 'a t) : 'b t =
  let rec outer s = match s () with Nil -> Nil | Cons (x, rest) -> inner (f x) rest
  and inner part rest = match part () with Nil -> outer rest | Cons (y, more) -> Cons (y, fun () -> inner more rest) in
  fun () -> outer s

let concat_map = flat_map
let concat parts = flat_map (fun part -> part) parts

let map2 f (xs : 'a t) (ys : 'b t) : 'c t =
  let rec from xs ys () =
    match xs () with
    | Nil -> Nil
    | Cons (x, xs) -> (match ys () with Nil -> Nil | Cons (y, ys) -> Cons (f x y, from xs ys))
  in
  from xs ys

let zip xs ys = map2 (fun x y -> (x, y)) xs ys

let rec interleave (xs : 'a t) (ys : 'a t) : 'a t =
 fun () -> match xs () with Nil -> ys () | Cons (x, rest) -> Cons (x, interleave ys rest)

let sorted_merge order (xs : 'a t) (ys : 'a t) : 'a t =
  let rec merge left right =
    match left, right with
    | Nil, node | node, Nil -> node
    | Cons (x, xs), Cons (y, ys) ->
      if order x y <= 0 then Cons (x, fun () -> merge (xs ()) right) else Cons (y, fun () -> merge left (ys ()))
  in
  fun () -> let left = xs () in merge left (ys ())

let unzip pairs = (map fst pairs, map snd pairs)
let split = unzip
let partition p s = (filter p s, filter (fun x -> not (p x)) s)

let partition_map f s =
  (filter_map (fun x -> Either.find_left (f x)) s, filter_map (fun x -> Either.find_right (f x)) s)

(* The first elements of the rows that have one, and what is left of those rows. *)
let heads_and_tails rows = unzip (filter_map uncons rows)

let rec transpose (rows : 'a t t) : 'a t t =
 fun () ->
  let heads, tails = heads_and_tails rows in
  if is_empty heads then Nil else Cons (heads, transpose tails)

(* The diagonals of a matrix that may be infinite both ways. Each takes one element of every row begun so far. *)
let rec diagonals (begun : 'a t t) (waiting : 'a t t) : 'a t t =
 fun () ->
  match waiting () with
  | Nil -> transpose begun ()
  | Cons (row, waiting) ->
    let heads, tails = heads_and_tails begun in
    (match row () with
     | Nil -> Cons (heads, diagonals tails waiting)
     | Cons (x, rest) -> Cons (cons x heads, diagonals (cons rest tails) waiting))

let map_product f xs ys = concat (diagonals empty (map (fun x -> map (fun y -> f x y) ys) xs))
let product xs ys = map_product (fun x y -> (x, y)) xs ys

let rec of_dispenser next : 'a t = fun () -> match next () with None -> Nil | Some x -> Cons (x, of_dispenser next)

let to_dispenser (s : 'a t) =
  let remaining = ref s in
  fun () -> match !remaining () with Nil -> None | Cons (x, rest) -> remaining := rest; Some x
