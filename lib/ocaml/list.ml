(* Lists are built in direct style, since the stack is bounded only by memory. A function argument stays outside
   the loop that calls it, so that the loop can be specialised to it, and is applied from the head on. *)

type 'a t = 'a list = [] | ( :: ) of 'a * 'a list

let fold_left f init l =
  let rec loop acc = function [] -> acc | x :: rest -> loop (f acc x) rest in
  loop init l

let fold_right f l init =
  let rec loop = function [] -> init | x :: rest -> f x (loop rest) in
  loop l

let length l = fold_left (fun n _ -> Prim_.add n 1) 0 l
let is_empty = function [] -> true | _ :: _ -> false
let cons x l = x :: l
let hd = function x :: _ -> x | [] -> failwith "hd"
let tl = function _ :: rest -> rest | [] -> failwith "tl"

let rec compare_lengths a b =
  match a, b with [], [] -> 0 | [], _ -> -1 | _, [] -> 1 | _ :: a, _ :: b -> compare_lengths a b

let rec compare_length_with l n =
  match l with [] -> compare 0 n | _ :: rest -> if n <= 0 then 1 else compare_length_with rest (n - 1)

let rec skip n = function _ :: rest when n > 0 -> skip (n - 1) rest | l -> l
let rec prefix n = function x :: rest when n > 0 -> x :: prefix (n - 1) rest | _ -> []
let drop n l = if n < 0 then invalid_arg "List.drop" else skip n l
let take n l = if n < 0 then invalid_arg "List.take" else prefix n l
let nth_opt l n = if n < 0 then invalid_arg "List.nth" else match skip n l with x :: _ -> Some x | [] -> None
let nth l n = match nth_opt l n with Some x -> x | None -> failwith "nth"
let append = ( @ )
let rev_append front back = fold_left (fun l x -> x :: l) back front
let rev l = rev_append l []
let concat lists = fold_right ( @ ) lists []
let flatten = concat

let init n f =
  let rec from i = if i < n then let x = f i in x :: from (i + 1) else [] in
  if n < 0 then invalid_arg "List.init" else from 0

(* Iteration *)

let iter f l = fold_left (fun () x -> f x) () l
let iteri (f : int -> 'a -> unit) l = ignore (fold_left (fun i x -> f i x; i + 1) 0 l)
let rev_map f l = fold_left (fun results x -> f x :: results) [] l

let map f l =
  let rec loop = function [] -> [] | x :: rest -> let y = f x in y :: loop rest in
  loop l

let mapi f l =
  let rec loop i = function [] -> [] | x :: rest -> let y = f i x in y :: loop (i + 1) rest in
  loop 0 l

let filter_map f l =
  let rec loop = function [] -> [] | x :: rest -> (match f x with Some y -> y :: loop rest | None -> loop rest) in
  loop l

let concat_map f l =
  let rec loop = function [] -> [] | x :: rest -> let part = f x in part @ loop rest in
  loop l

let fold_left_map f init l =
  let last, results = fold_left (fun (acc, results) x -> let acc, y = f acc x in (acc, y :: results)) (init, []) l in
  (last, rev results)

(* Two lists *)

let fold_pairs name f init a b =
  let rec loop acc a b =
    match a, b with [], [] -> acc | x :: a, y :: b -> loop (f acc x y) a b | _ -> invalid_arg name
  in
  loop init a b

let fold_left2 f init a b = fold_pairs "List.fold_left2" f init a b
let iter2 f a b = fold_pairs "List.iter2" (fun () x y -> f x y) () a b
let rev_map2 f a b = fold_pairs "List.rev_map2" (fun results x y -> f x y :: results) [] a b

let fold_right2 f a b init =
  let rec loop a b =
    match a, b with [], [] -> init | x :: a, y :: b -> f x y (loop a b) | _ -> invalid_arg "List.fold_right2"
  in
  loop a b

let map_pairs name f a b =
  let rec loop a b =
    match a, b with [], [] -> [] | x :: a, y :: b -> let z = f x y in z :: loop a b | _ -> invalid_arg name
  in
  loop a b

let map2 f a b = map_pairs "List.map2" f a b
let combine a b = map_pairs "List.combine" (fun x y -> (x, y)) a b
let split pairs = (map fst pairs, map snd pairs)

let any_pair name p a b =
  let rec loop a b = match a, b with [], [] -> false | x :: a, y :: b -> p x y || loop a b | _ -> invalid_arg name in
  loop a b

let exists2 p a b = any_pair "List.exists2" p a b
let for_all2 p a b = not (any_pair "List.for_all2" (fun x y -> not (p x y)) a b)

let equal same (a : 'a list) (b : 'a list) =
  let rec loop a b = match a, b with [], [] -> true | x :: a, y :: b -> same x y && loop a b | _ -> false in
  loop a b

(* Searching *)

let drop_while p l =
  let rec loop = function x :: rest when p x -> loop rest | l -> l in
  loop l

let take_while p l =
  let rec loop = function x :: rest when p x -> x :: loop rest | _ -> [] in
  loop l

let from_first p l = drop_while (fun x -> not (p x)) l
let for_all p l = is_empty (drop_while p l)
let exists p l = not (is_empty (from_first p l))
let find p l = match from_first p l with x :: _ -> x | [] -> raise Not_found
let find_opt p l = match from_first p l with x :: _ -> Some x | [] -> None

let find_mapi f l =
  let rec loop i = function [] -> None | x :: rest -> (match f i x with None -> loop (i + 1) rest | found -> found) in
  loop 0 l

let find_map f l = find_mapi (fun _ x -> f x) l
let find_index p l = find_mapi (fun i x -> if p x then Some i else None) l
let mem x l = exists (fun y -> Core_.same_value y x) l
let memq x l = exists (fun y -> y == x) l

let filteri p l =
  let rec loop i = function [] -> [] | x :: rest -> if p i x then x :: loop (i + 1) rest else loop (i + 1) rest in
  loop 0 l

let filter p l = filteri (fun _ x -> p x) l
let find_all = filter

let partition_map f l =
  let rec loop lefts rights = function
    | [] -> (rev lefts, rev rights)
    | x :: rest ->
      (match f x with Either.Left y -> loop (y :: lefts) rights rest | Either.Right y -> loop lefts (y :: rights) rest)
  in
  loop [] [] l

let partition p l = partition_map (fun x -> if p x then Either.Left x else Either.Right x) l

(* Association lists *)

let has_key key (k, _) = Core_.same_value k key
let has_very_key key (k, _) = k == key
let value_where p l = find_map (fun pair -> if p pair then Some (snd pair) else None) l
let assoc key l = snd (find (has_key key) l)
let assq key l = snd (find (has_very_key key) l)
let assoc_opt key l = value_where (has_key key) l
let assq_opt key l = value_where (has_very_key key) l
let mem_assoc key l = exists (has_key key) l
let mem_assq key l = exists (has_very_key key) l

let remove_first p l =
  let rec loop = function [] -> [] | x :: rest -> if p x then rest else x :: loop rest in
  loop l

let remove_assoc key l = remove_first (has_key key) l
let remove_assq key l = remove_first (has_very_key key) l

(* Sorting *)

let merge order a b =
  let rec loop a b =
    match a, b with
    | [], l | l, [] -> l
    | x :: xs, y :: ys -> if order x y <= 0 then x :: loop xs b else y :: loop a ys
  in
  loop a b

(* A merge onto an accumulator reverses its runs, so each level of the sort goes in the opposite direction to the
   one below. [run up n l] sorts the first n elements, and gives the others too. *)
let merge_sort ~unique order l =
  let rec merge_onto up a b merged =
    match a, b with
    | [], l | l, [] -> rev_append l merged
    | x :: xs, y :: ys ->
      let c = order x y in
      if unique && c = 0 then merge_onto up xs ys (x :: merged)
      else if (c <= 0) = up then merge_onto up xs b (x :: merged)
      else merge_onto up a ys (y :: merged)
  in
  let two up x y =
    let c = order x y in
    if unique && c = 0 then [ x ] else if (c <= 0) = up then [ x; y ] else [ y; x ]
  in
  (* Places z, which came last, among two sorted elements, from the nearer. *)
  let three up x y z =
    let place near far =
      let c = order near z in
      if unique && c = 0 then [ far; near ]
      else if (c <= 0) = up then [ far; near; z ]
      else
        let c = order far z in
        if unique && c = 0 then [ far; near ] else if (c <= 0) = up then [ far; z; near ] else [ z; far; near ]
    in
    let c = order x y in
    if unique && c = 0 then two up y z else if (c <= 0) = up then place y x else place x y
  in
  let rec run up n l =
    match n, l with
    | 2, x :: y :: rest -> (two up x y, rest)
    | 3, x :: y :: z :: rest -> (three up x y z, rest)
    | _ ->
      let half = n asr 1 in
      let first, rest = run (not up) half l in
      let second, rest = run (not up) (n - half) rest in
      (merge_onto (not up) first second [], rest)
  in
  match l with [] | [ _ ] -> l | _ -> fst (run true (length l) l)

let stable_sort order l = merge_sort ~unique:false order l
let sort = stable_sort
let fast_sort = stable_sort
let sort_uniq order l = merge_sort ~unique:true order l

let compare order (a : 'a list) (b : 'a list) =
  let rec loop a b =
    match a, b with
    | x :: a, y :: b -> (match order x y with 0 -> loop a b | c -> c)
    | _ -> compare_lengths a b
  in
  loop a b

let rec to_seq l : 'a Seq.t = fun () -> match l with [] -> Seq.Nil | x :: rest -> Seq.Cons (x, to_seq rest)
let rec of_seq (s : 'a Seq.t) = match s () with Seq.Nil -> [] | Seq.Cons (x, rest) -> x :: of_seq rest
