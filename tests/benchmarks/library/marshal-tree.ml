(* The twin of marshal-tree.sml, with OCaml's Marshal. *)
type tree = Leaf | Node of tree * int * tree

let rec build low high =
  if low >= high then Leaf
  else let middle = (low + high) / 2 in Node (build low middle, middle, build (middle + 1) high)

let rec digest tree sum =
  match tree with
  | Leaf -> sum
  | Node (left, key, right) -> digest right ((digest left sum * 31 + key) mod 1000003)

let timed times f =
  let start = Sys.time () in
  let result = f () in
  times := truncate (1000.0 *. (Sys.time () -. start)) :: !times;
  result

let writing = ref [] and reading = ref []

let rec rounds n (tree : tree) =
  if n = 0 then tree
  else
    let bytes = timed writing (fun () -> Marshal.to_string tree []) in
    rounds (n - 1) (timed reading (fun () -> Marshal.from_string bytes 0))

let report (title, times) = print_endline (String.concat " " (title :: List.rev_map string_of_int !times))

let () =
  Printf.printf "%d\n" (digest (rounds 10 (build 0 1000000)) 0);
  if Array.length Sys.argv > 1 then List.iter report [("write", writing); ("read", reading)]
