(* Hashtbl, Map, Set, Queue, Stack, Lazy and Weak, small and large. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

module Ints = Set.Make (Int)
module By_int = Map.Make (Int)
module By_name = Map.Make (String)
module Names = Hashtbl.Make (String)
module Shared = Weak.Make (String)

let containers n scale =
  let each name rounds work = run (name ^ " " ^ string_of_int n) (rounds * scale) work in
  let ints = List.init n (fun i -> i * 7919 mod 100003) in
  let names = List.map (fun i -> "name_" ^ string_of_int i) ints and points = List.map (fun i -> (i / 300, i mod 300)) ints in
  let total f keys = List.fold_left (fun sum key -> sum + f key) 0 keys in
  let table keys i = let t = Hashtbl.create 16 in List.iter (fun key -> Hashtbl.replace t key i) keys; t in
  let tables kind keys =
    let t = table keys 1 in
    each ("Hashtbl.replace " ^ kind) 3 (fun i -> Hashtbl.length (table keys i));
    each ("Hashtbl.find " ^ kind) 5 (fun i -> i + total (Hashtbl.find t) keys);
    each ("Hashtbl.remove " ^ kind) 3 (fun i -> total (fun key -> Hashtbl.remove t key; Hashtbl.add t key i; 1) keys);
    each ("Hashtbl.fold " ^ kind) 20 (fun i -> Hashtbl.fold (fun _ -> ( + )) t i)
  in
  tables "ints" ints;
  tables "strings" names;
  tables "pairs" points;
  each "Hashtbl.Make" 2 (fun i ->
    let t = Names.create n in List.iter (fun s -> Names.add t s i) names; total (Names.find t) names);
  let map i = List.fold_left (fun m key -> By_int.add key i m) By_int.empty ints in
  let m = map 1 and named = By_name.of_list (List.combine names ints) in
  each "Map.add" 2 (fun i -> By_int.cardinal (map i));
  each "Map.find" 4 (fun i -> i + total (fun key -> By_int.find key m) ints);
  each "Map.find strings" 2 (fun i -> i + total (fun key -> By_name.find key named) names);
  each "Map.update strings" 1 (fun i ->
    By_name.cardinal (List.fold_left (fun m key -> By_name.update key (Option.map (( + ) i)) m) named names));
  each "Map.remove" 2 (fun i -> i + By_int.cardinal (List.fold_left (Fun.flip By_int.remove) m ints));
  each "Map.map" 10 (fun i -> By_int.fold (fun _ -> ( + )) (By_int.map (( + ) i) m) 0);
  each "Map.union" 5 (fun i -> By_int.cardinal (By_int.union (fun _ x y -> Some (x + y + i)) m m));
  each "Map.bindings" 20 (fun i -> i + List.length (By_int.bindings m));
  let s = Ints.of_list ints and t = Ints.of_list (List.map (fun x -> x / 2) ints) in
  each "Set.add" 2 (fun i -> Ints.cardinal (List.fold_left (Fun.flip Ints.add) (Ints.singleton i) ints));
  each "Set.mem" 4 (fun i -> total (fun x -> Bool.to_int (Ints.mem (x + (i land 1)) s)) ints);
  each "Set.of_list" 2 (fun i -> Ints.cardinal (Ints.of_list (i :: ints)));
  each "Set.union" 10 (fun i -> Ints.cardinal (Ints.union (Ints.add i s) t));
  each "Set.diff" 10 (fun i -> Ints.cardinal (Ints.diff (Ints.add i s) t));
  each "Set.filter" 10 (fun i -> Ints.cardinal (Ints.filter (fun x -> (x + i) land 3 > 0) s));
  each "Set.compare" 20 (fun i -> Ints.compare s (Ints.add (i + 200000) s));
  each "Set.subset" 20 (fun i -> Bool.to_int (Ints.subset s (Ints.add i s)));
  each "Set.min_elt" 3 (fun i ->
    let rec drain s sum = match Ints.min_elt_opt s with Some x -> drain (Ints.remove x s) (sum + x) | None -> sum in
    drain s i);
  let q = Queue.create () and stack = Stack.create () in
  each "Queue" 20 (fun i -> List.iter (fun x -> Queue.add (x + i) q) ints; total (fun _ -> Queue.take q) ints);
  each "Stack" 20 (fun i -> List.iter (fun x -> Stack.push (x + i) stack) ints; total (fun _ -> Stack.pop stack) ints);
  each "Lazy" 10 (fun i ->
    let cells = List.rev_map (fun x -> lazy (x + i)) ints in total Lazy.force cells + total Lazy.force cells);
  let weak = Weak.create n in
  each "Weak.set" 3 (fun i ->
    List.iteri (fun j name -> Weak.set weak j (Some name)) names;
    total (fun x -> String.length (Option.get (Weak.get weak ((x + i) mod n)))) ints);
  each "Weak.Make" 1 (fun i -> let t = Shared.create 16 in i + total (fun s -> String.length (Shared.merge t s)) names)

let () = containers 10 10000; containers 100000 1
