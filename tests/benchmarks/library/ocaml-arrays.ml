(* Array, Float.Array, Dynarray and Bigarray, small and large. *)

(* Prints a checksum and, if the program has an argument, the time. *)
let run name rounds work =
  let start = Sys.time () and sum = ref 0 in
  for i = 1 to rounds do sum := (31 * !sum) + work i done;
  Printf.printf "%s %x\n" name !sum;
  if Array.length Sys.argv > 1 then Printf.eprintf "%s\t%.4f\n" name (Sys.time () -. start)

let arrays n scale =
  let each name rounds work = run (name ^ " " ^ string_of_int n) (rounds * scale) work in
  let a = Array.init n (fun i -> i * 7919 mod 100003) and sum = Array.fold_left ( + ) 0 in
  let reals = Array.map float a and pairs = Array.map (fun x -> (x land 255, x)) a and list = Array.to_list a in
  let target = Array.copy a and boxes = Array.map Option.some a in
  let sorted sort order a = let a = Array.copy a in sort order a; a in
  each "make" 100 (fun i -> (Array.make n i).(i mod n));
  each "make_matrix" 50 (fun i -> (Array.make_matrix (n / 5) 5 i).(1).(i land 3));
  each "init" 50 (fun i -> sum (Array.init n (fun j -> i + j)));
  each "map" 50 (fun i -> sum (Array.map (fun x -> x + i) a));
  each "map floats" 50 (fun i -> truncate (Array.fold_left ( +. ) 0. (Array.map (fun x -> x *. float i) reals)));
  each "map pairs" 10 (fun i -> fst (Array.map (fun (x, y) -> (y + i, x)) pairs).(i mod n));
  each "copy" 100 (fun i -> (Array.copy a).(i mod n));
  each "append" 50 (fun i -> Option.get (Array.append boxes boxes).(i mod n));
  each "blit" 100 (fun i -> Array.blit a (i land 1) target 0 (n - 1); target.(i mod n));
  each "fill" 100 (fun i -> Array.fill target 0 n i; target.(i mod n));
  each "of_list" 30 (fun i -> sum (Array.of_list (i :: list)));
  each "to_list" 30 (fun i -> List.nth (Array.to_list a) (i land 7));
  each "mem" 30 (fun i -> Bool.to_int (Array.mem (-i) a));
  each "sort" 1 (fun i -> (sorted Array.sort compare a).(i mod n));
  each "sort floats" 1 (fun i -> truncate (sorted Array.sort Float.compare reals).(i mod n));
  each "stable_sort" 2 (fun i -> (sorted Array.stable_sort Int.compare a).(i mod n));
  each "stable_sort pairs" 1 (fun i -> snd (sorted Array.stable_sort compare pairs).(i mod n));
  each "Float.Array" 30 (fun i ->
    Float.Array.(truncate (fold_left ( +. ) 0. (map sqrt (init n (fun j -> float (i + j)))))));
  each "Dynarray" 20 (fun i ->
    let d = Dynarray.create () in
    Array.iter (Dynarray.add_last d) a;
    for j = 1 to n - 1 do Dynarray.set d j (Dynarray.get d (j - 1) + i) done;
    Dynarray.pop_last d + Dynarray.fold_left ( + ) 0 d);
  let open Bigarray in
  let vector = Array1.init float64 c_layout n float and grid = Array2.init int32 c_layout (n / 5) 5 (fun _ -> Int32.of_int) in
  each "Array1.create" 30 (fun i -> let v = Array1.create int c_layout n in Array1.fill v i; v.{i mod n});
  let bytes = Array1.init char c_layout n (fun _ -> 'a') and others = Array1.create char c_layout n in
  each "Array1.fill" 200 (fun i -> Array1.fill others (Char.chr (i land 63)); Char.code others.{i mod n});
  each "Array1 compare" 30 (fun i -> Array1.blit bytes others; others.{i * 7919 mod n} <- 'b'; compare bytes others);
  each "Array1.get" 100 (fun i -> let s = ref 0. in for j = 0 to n - 1 do s := !s +. vector.{j} done; i + truncate !s);
  each "Array2.set" 100 (fun i ->
    for r = 0 to (n / 5) - 1 do for c = 1 to 4 do grid.{r, c} <- Int32.(add grid.{r, c - 1} (of_int i)) done done;
    Int32.to_int grid.{1, 4});
  each "Array2.slice_left" 5 (fun i ->
    let s = ref i in
    for r = 0 to (n / 5) - 1 do s := !s + Int32.to_int (Array2.slice_left grid r).{2} done;
    !s)

let () = arrays 10 10000; arrays 100000 1
