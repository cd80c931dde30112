(* Weak pointers, ephemerons and finalisers. *)
let say name b = print_endline (name ^ " " ^ string_of_bool b)
let fresh n = ref (Sys.opaque_identity n + Array.length Sys.argv - 1)
let keep x = ignore (Sys.opaque_identity x)

let arrays () =
  let cells = Weak.create 2 and numbers = Weak.create 1 and kept = fresh 1 in
  Weak.set cells 0 (Some kept);
  Weak.set cells 1 (Some (fresh 2));
  Weak.set numbers 0 (Some 7);
  Gc.full_major ();
  say "kept" (Option.get (Weak.get cells 0) == kept);
  say "dropped" (not (Weak.check cells 1));
  say "number" (Weak.get numbers 0 = Some 7)

module Key = struct
  type t = int ref

  let equal a b = !a = !b
  let hash a = !a
end

module Set = Weak.Make (Key)
module Table = Ephemeron.K1.Make (Key)

let tables () =
  let set = Set.create 1 and table = Table.create 1 and kept = List.init 50 fresh in
  List.iter (Set.add set) kept;
  List.iter (fun key -> Table.add table key (key, fresh !key)) kept;
  for n = 50 to 999 do
    let key = Set.merge set (fresh n) in
    Table.replace table key (key, fresh n)
  done;
  Gc.full_major ();
  Table.clean table;
  say "set" (Set.count set = 50 && Set.merge set (fresh 7) == List.nth kept 7);
  say "table" (Table.length table = 50 && !(snd (Table.find table (fresh 9))) = 9 && not (Table.mem table (fresh 50)));
  keep kept

(* Each link's data is the next one's key. *)
let chain () =
  let head = fresh 0 in
  let rec build key n = if n = 0 then [] else let next = fresh n in let rest = build next (n - 1) in Ephemeron.K1.make key next :: rest in
  let links = build head 100 and last = Weak.create 1 in
  let pair = Ephemeron.K2.make head (fresh 1) (let data = fresh 2 in Weak.set last 0 (Some data); data) in
  Gc.full_major ();
  say "chain" (List.fold_left (fun key link -> Option.bind key (Ephemeron.K1.query link)) (Some head) links = Some (ref 1));
  say "one key of two" (not (Weak.check last 0));
  keep (Ephemeron.K2.query pair head head)

let finalisers () =
  let seen = ref [] and kept = fresh 9 and ended = ref false in
  List.iter (fun n -> Gc.finalise (fun (r, text) -> seen := (!r, text) :: !seen) (fresh n, string_of_int n)) [ 1; 2; 3 ];
  Gc.finalise (fun _ -> seen := []) kept;
  Gc.finalise_last (fun () -> ended := true) (fresh 4);
  Gc.full_major ();
  say "finalised" (List.sort compare !seen = [ (1, "1"); (2, "2"); (3, "3") ] && !ended);
  keep kept;
  let count = ref 0 and recent = ref [] in
  Gc.finalise (fun _ -> incr count) (fresh 5);
  while !count = 0 do recent := fresh 6 :: !recent done;
  say "unasked" (!count = 1);
  keep recent

let () = arrays (); tables (); chain (); finalisers ()
