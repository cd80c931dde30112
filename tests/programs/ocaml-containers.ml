(* The containers, on seeded random data: their results, their shapes, and the order of their calls. *)
let state = ref 12345

let random bound =
  state := ((!state * 1103515245) + 12345) land 0x3FFF_FFFF;
  (!state lsr 8) mod bound

(* Sums up what the trials note, in order. *)
let check name trials trial =
  let sum = ref 0 in
  let note n = sum := ((!sum * 31) + n + 1) mod 1_000_000_007 in
  for i = 0 to trials - 1 do trial note i done;
  print_endline (name ^ " " ^ string_of_int !sum)

let numbers n bound = List.init n (fun _ -> random bound)

(* Sorting: the second part of a pair shows where equal keys go. *)
let () =
  let sorting name sort =
    check name 120 (fun note n ->
      let order (a, i) (b, j) = note i; note j; compare a b in
      List.iter (fun (_, i) -> note i) (sort order (List.init (n / 2) (fun i -> (random 9, i)))))
  in
  let in_place sort order l = let a = Array.of_list l in sort order a; Array.to_list a in
  sorting "List.sort" List.sort;
  sorting "List.sort_uniq" List.sort_uniq;
  sorting "Array.sort" (in_place Array.sort);
  sorting "Array.stable_sort" (in_place Array.stable_sort)

let () =
  check "List" 20 (fun note n ->
    let l = numbers n 10 and seen x = note x; x in
    let even x = seen x mod 2 = 0 and all = List.iter note in
    all (List.map seen l);
    all (List.mapi (fun i x -> seen (i + x)) l);
    all (List.rev_map seen l);
    all (List.filter even l);
    all (List.concat_map (fun x -> [ seen x; x ]) l);
    all (fst (List.partition even l));
    all (List.take_while even l @ List.drop_while even l @ List.take 3 l @ List.drop 3 l);
    all (List.map2 (fun x y -> seen (x - y)) l (List.rev l));
    all (List.merge compare (List.sort compare l) [ 2; 5 ]);
    all (List.map snd (List.remove_assoc 3 (List.combine l (List.init n seen))));
    note (List.fold_right (fun x acc -> seen x + acc) l 0);
    note (List.compare compare l (List.rev l) + List.compare_length_with l 7);
    note (Option.value (List.find_index even l) ~default:99))

module S = Set.Make (Int)
module M = Map.Make (Int)

(* for_all visits a root before its subtrees, and so shows the shape. *)
let () =
  let set n = List.fold_right S.add (numbers n 60) S.empty in
  let on_sets name f =
    check name 150 (fun note n ->
      let a = set (n mod 50) in
      let b = set (random 40) in
      ignore (S.for_all (fun x -> note x; true) (f note a b)))
  in
  let truth note b = note (Bool.to_int b); S.empty in
  on_sets "Set.remove" (fun _ a b -> S.fold S.remove b a);
  on_sets "Set.union" (fun _ -> S.union);
  on_sets "Set.inter" (fun _ -> S.inter);
  on_sets "Set.diff" (fun _ -> S.diff);
  on_sets "Set.of_list" (fun _ a _ -> S.of_list (S.elements a));
  on_sets "Set.split" (fun _ a _ -> let below, _, above = S.split 30 a in S.union above below);
  on_sets "Set.filter" (fun note a b -> S.filter (fun x -> note x; S.mem x b) a);
  on_sets "Set.partition" (fun note a b -> snd (S.partition (fun x -> note x; S.mem x b) a));
  on_sets "Set.map" (fun note a _ -> S.map (fun x -> note x; x * 7 mod 23) a);
  on_sets "Set.filter_map" (fun note a _ -> S.filter_map (fun x -> note x; if x mod 3 = 0 then None else Some (x mod 40)) a);
  on_sets "Set.subset" (fun note a b -> ignore (truth note (S.subset a b)); truth note (S.subset (S.inter a b) b));
  on_sets "Set.disjoint" (fun note a b -> note (S.compare a b); truth note (S.disjoint a b));
  on_sets "Set.to_seq" (fun note a _ -> Seq.iter note (S.to_rev_seq a); S.of_seq (S.to_seq_from 20 a));
  on_sets "Set unchanged" (fun note a _ ->
    truth note (S.fold S.add a a == a && S.remove 99 a == a && S.filter (fun _ -> true) a == a && S.map Fun.id a == a))

let () =
  let map n = M.of_list (List.map (fun k -> (k, random 5)) (numbers n 60)) in
  let on_maps name f =
    check name 150 (fun note n ->
      let a = map (n mod 50) in
      let b = map (random 40) in
      ignore (M.for_all (fun k v -> note k; note v; true) (f note a b)))
  in
  on_maps "Map.merge" (fun note -> M.merge (fun k x y -> note k; if y = Some 0 then None else max x y));
  on_maps "Map.union" (fun note -> M.union (fun k x y -> note k; if x = y then None else Some (x - y)));
  on_maps "Map.update" (fun _ a b -> M.fold (fun k v -> M.update k (fun x -> if x = None then Some v else None)) b a);
  on_maps "Map.mapi" (fun note a _ -> M.mapi (fun k v -> note k; k + v) a);
  on_maps "Map.filter_map" (fun note a _ -> M.filter_map (fun k v -> note k; if v = 0 then None else Some k) a);
  on_maps "Map unchanged" (fun note a b -> note (Bool.to_int (M.fold M.add a a == a) + M.compare compare a b); M.empty)

module H = Hashtbl.Make (struct
  type t = int

  let equal = Int.equal
  let hash n = n * 3
end)

let () =
  check "Hashtbl" 40 (fun note n ->
    let t = Hashtbl.create n and u = H.create n in
    for i = 1 to 20 * n do
      let k = random 300 in
      match random 4 with
      | 0 -> Hashtbl.remove t k; H.remove u k
      | 1 -> Hashtbl.replace t k i; H.replace u k i
      | _ -> Hashtbl.add t k i; H.add u k i
    done;
    H.iter (fun k v -> note k; List.iter note (Hashtbl.find_all t k); note v) u;
    Hashtbl.filter_map_inplace (fun k v -> note k; if v mod 3 = 0 then None else Some k) t;
    Hashtbl.iter (fun k _ -> note k; if k < 300 then Hashtbl.add t (k + 300) 0) t;
    Seq.iter note (Hashtbl.to_seq_keys (Hashtbl.rebuild (Hashtbl.copy t)));
    Array.iter note (Hashtbl.stats t).bucket_histogram;
    Hashtbl.reset t;
    note (Hashtbl.stats t).num_buckets)

let () =
  check "Seq" 12 (fun note n ->
    let traced k = Seq.init k (fun i -> note i; i * i mod 7) and all = Seq.iter note in
    let s = traced n and t = traced 5 in
    all (Seq.map2 ( + ) s t);
    all (Seq.interleave s t);
    all (Seq.sorted_merge compare s t);
    all (Seq.take 9 (Seq.cycle s));
    all (Seq.drop 3 (Seq.scan ( + ) 0 s));
    all (Seq.map Seq.length (Seq.group ( <= ) s));
    all (Seq.concat (Seq.transpose (List.to_seq (List.init n (fun k -> List.to_seq (numbers k 9))))));
    all (Seq.take 30 (Seq.map_product (fun x y -> (10 * x) + y) (Seq.ints n) (Seq.ints 0)));
    all (let m = Seq.memoize s in Seq.append m m);
    note (Seq.compare compare s t))

let () =
  check "Queue, Stack and Dynarray" 30 (fun note n ->
    let q = Queue.create () and s = Stack.create () and d = Dynarray.create () in
    for i = 1 to 10 * n do
      if random 3 > 0 then (Queue.add i q; Stack.push i s; Dynarray.add_last d i)
      else List.iter (Option.iter note) [ Queue.take_opt q; Stack.pop_opt s; Dynarray.pop_last_opt d ]
    done;
    Queue.transfer (Queue.copy q) q;
    Queue.iter note q;
    Stack.iter note s;
    note (Dynarray.capacity d);
    Dynarray.append d (Dynarray.filter (fun x -> x mod 2 = 0) d);
    Seq.iter note (Dynarray.to_seq_rev d))

(* No function overflows the stack. *)
let () =
  let l = List.init 500_000 Fun.id in
  print_int (List.length (List.concat_map (fun x -> [ x ]) (List.map succ l @ List.of_seq (List.to_seq l))));
  print_newline ()
