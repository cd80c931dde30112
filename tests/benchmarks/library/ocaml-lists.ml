(* List and Seq, on short lists and on long ones. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let lists n scale =
  let each name rounds work = run (name ^ " " ^ string_of_int n) (rounds * scale) work in
  let xs = List.init n (fun i -> i * 7919 mod 100003) in
  let pairs = List.combine xs xs and pieces = List.init (n / 4) (fun i -> [ i; i; i; i ]) in
  let words = List.map string_of_int xs and sum = List.fold_left ( + ) 0 in
  let named = List.combine words xs in
  each "length" 90 (fun i -> List.length (i :: xs));
  each "rev" 40 (fun i -> sum (List.rev (i :: xs)));
  each "append" 20 (fun i -> sum (xs @ [ i ]));
  each "concat" 20 (fun i -> sum (List.concat ([ i ] :: pieces)));
  each "init" 20 (fun i -> sum (List.init n (fun j -> i + j)));
  each "map" 20 (fun i -> sum (List.map (fun x -> x + i) xs));
  each "map2" 20 (fun i -> sum (List.map2 (fun x y -> x + y + i) xs xs));
  each "filter" 20 (fun i -> sum (List.filter (fun x -> x > i land 63) xs));
  each "filter_map" 20 (fun i -> sum (List.filter_map (fun x -> if x land 7 > 0 then Some (x + i) else None) xs));
  each "concat_map" 10 (fun i -> sum (List.concat_map (fun x -> [ x; i ]) xs));
  each "partition" 20 (fun i -> sum (fst (List.partition (fun x -> x > i land 63) xs)));
  each "fold_right" 30 (fun i -> List.fold_right ( + ) xs i);
  each "split" 10 (fun i -> sum (snd (List.split ((i, i) :: pairs))));
  each "mem" 30 (fun i -> Bool.to_int (List.mem (-i) xs));
  each "assoc" 20 (fun i -> Option.value (List.assoc_opt (if i land 1 = 0 then "none" else "12") named) ~default:i);
  each "nth" 90 (fun i -> List.nth xs (n - 1 - (i land 1)));
  each "sort" 2 (fun i -> List.hd (List.sort compare (i :: xs)));
  each "sort_uniq strings" 1 (fun i -> i + List.length (List.sort_uniq String.compare words));
  each "Seq.map" 20 (fun i -> List.to_seq xs |> Seq.map (( + ) i) |> Seq.filter (fun x -> x > 9) |> Seq.fold_left ( + ) 0);
  each "Seq.flat_map" 5 (fun i -> Seq.init n Fun.id |> Seq.flat_map (fun x -> List.to_seq [ x; i ]) |> Seq.length);
  each "Seq.zip" 10 (fun i -> Seq.zip (Seq.ints i) (List.to_seq xs) |> Seq.take n |> List.of_seq |> List.length);
  each "Seq.memoize" 5 (fun i -> Seq.fold_left ( + ) i (Seq.memoize (List.to_seq xs)))

let () = lists 10 10000; lists 100000 1
