(* Values that pass through a type that says nothing about them. *)

(* As in a generated parser, nothing determines the variables of a group but its entry point's. *)
module Group = struct
  type state = Start | Inner

  let rec push : 'stack -> state -> string list -> 'answer = fun stack state -> function
    | [] -> pop (Obj.magic stack) state ""
    | word :: rest -> push (Obj.magic (stack, state, word)) Inner rest

  and pop : 'stack -> state -> string -> 'answer = fun stack state text ->
    match state with
    | Start -> Obj.magic text
    | Inner -> let below, state, (word : string) = Obj.magic stack in pop below state (text ^ word)

  and reversed : string list -> string = fun words -> Obj.magic (push (Obj.magic ()) Start words)

  let () = print_endline (reversed [ "c"; "b"; "a" ])
end

module Unit_for_anything = struct
  let table : (string, unit) Hashtbl.t = Hashtbl.create 3
  let put key value = Hashtbl.replace table key (Obj.magic value : unit)
  let get key = Obj.magic (Hashtbl.find table key)
  let cell = ref ()

  let () =
    put "pair" (1, "one"); put "real" 2.5; put "int" 7;
    while not (Hashtbl.mem table "unit") do put "unit" () done;
    cell := Obj.magic (Some "kept");
    Printf.printf "%s %g %d %b %s\n" (snd (get "pair" : int * string)) (get "real") (get "int") (get "unit" = ()) (Option.get (Obj.magic !cell))
end

(* A number that marks the empty places of a table is none of its keys. *)
let () =
  let empty () = Obj.magic 0 in
  let count keys = let places = Array.make 3 (empty ()) in Array.blit keys 0 places 0 2; Array.fold_left (fun n x -> if x == empty () then n else n + 1) 0 places in
  Printf.printf "%d %d\n" (count [| ""; "a" |]) (count [| Some 0.; Some 1. |]);
  print_endline (String.concat " " (List.map (fun x -> string_of_bool (x == empty ())) [ 0.; nan ]))
