(* The variables of a match are polymorphic, and any local pattern may unpack a module. *)
module type Count = sig val n : int end

let count n = (module struct let n = n end : Count)
let pick = function Either.Left (module M : Count) | Right (_, (module M : Count)) -> M.n

type 'a slot = { name : string; held : 'a option }

let relabel f = function { held = None; _ } as s -> s | { name; held = Some x } -> { name; held = Some (f x) }

let () =
  (match (fun x -> x), [] with
   | id, empty -> Printf.printf "%d %s\n" (List.hd (id 1 :: empty)) (List.hd (id "a" :: empty)));
  let (module A) = count 2 and (module B) = count 3 in
  Printf.printf "%d %d %d\n" (A.n + B.n) (pick (Left (count 4))) (pick (Right ('x', count 5)));
  List.iter
    (fun s -> let { name; held } = relabel string_of_float s in print_endline (name ^ Option.value held ~default:"-"))
    [ { name = "a"; held = None }; { name = "b"; held = Some 1.5 } ];
  match Marshal.from_string (Marshal.to_string (6, "b") []) 0 with n, s -> Printf.printf "%d %s\n" n s
