(* Sharing between strings and bytes, comparison of containers, and the labelled modules. *)

let line = print_endline
let truth b = line (string_of_bool b)

let () =
  let b = Bytes.make 3 'a' in
  let peek () = (Bytes.unsafe_to_string b).[1] in
  for i = 0 to 2 do print_char (peek ()); Bytes.set b 1 (Char.chr (98 + i)) done;
  let owned = Bytes.unsafe_of_string (String.make 2 'x' ^ "y") in
  Bytes.set owned 0 'z';
  line (Bytes.unsafe_to_string owned);
  let literal = Bytes.unsafe_of_string "read only" in
  line (Bytes.sub_string literal 0 4);
  truth (Bytes.starts_with ~prefix:(Bytes.of_string "zx") owned);
  Bytes.set owned 1 '!';
  truth (Bytes.starts_with ~prefix:(Bytes.of_string "zx") owned);
  line (string_of_int (Bytes.index owned '!'))

let () =
  let grown () = let d = Dynarray.create () in List.iter (Dynarray.add_last d) [ "a"; "b"; "c" ]; Dynarray.remove_last d; d in
  truth (grown () = grown ());
  let copy : string Dynarray.t = Marshal.from_string (Marshal.to_string (grown ()) []) 0 in
  line (String.concat "," (Dynarray.to_list copy));
  let module S = Set.Make (String) in
  truth (S.of_list [ "a"; "b" ] = S.add "b" (S.singleton "a"));
  truth (S.of_list [ "a"; "b" ] = S.of_list [ "b"; "a" ]);
  truth (List.mem nan [ nan ] && Float.Array.mem nan (Float.Array.make 1 nan));
  let table = Hashtbl.create ~random:true 1 in
  Hashtbl.add table nan "found";
  line (Hashtbl.find table nan)

let () =
  let open StdLabels in
  let open MoreLabels in
  let module M = Map.Make (Char) in
  let module H = Hashtbl.MakeSeeded (String) in
  let counts = String.fold_left "banana" ~init:M.empty ~f:(fun m key -> M.add_to_list ~key ~data:() m) in
  let table = H.create 1 in
  M.iter counts ~f:(fun ~key ~data -> H.replace table ~key:(String.make 1 key) ~data:(List.length data));
  H.fold table ~init:[] ~f:(fun ~key ~data l -> (key ^ string_of_int data) :: l) |> String.concat ~sep:" " |> line;
  Array.init 3 ~f:float |> Float.ArrayLabels.map_from_array ~f:exp |> Float.ArrayLabels.fold_left ~f:( +. ) ~init:0.
  |> string_of_float |> line

let () =
  let ints : int Type.Id.t = Type.Id.make () and others : int Type.Id.t = Type.Id.make () in
  truth (Type.Id.provably_equal ints ints <> None && Type.Id.provably_equal ints others = None);
  let rec cyclic = lazy (Lazy.force cyclic + 1) in
  (try ignore (Lazy.force cyclic) with e -> line (Printexc.to_string e));
  (try Fun.protect ~finally:(fun () -> raise Exit) ignore with e -> line (Printexc.to_string e));
  try Queue.pop (Queue.create ()) with e -> line (Printexc.to_string e)

let () = try Dynarray.set (Dynarray.make 1 'a') (-1) 'b' with Invalid_argument message -> line message

(* A traversal leaves no mark, and outlives the removal of what it has yet to visit. *)
let () =
  let table () = Hashtbl.of_seq (List.to_seq [ (1, 'a'); (2, 'b') ]) in
  let visited = table () in
  (try Hashtbl.iter (fun _ _ -> raise Exit) visited with Exit -> truth (visited = table ()));
  let queue () = Queue.of_seq (String.to_seq "abcd") in
  let q = queue () in
  Queue.iter (fun c -> print_char c; ignore (Queue.take_opt q, Queue.take_opt q)) q;
  let q = queue () in
  let items = Queue.to_seq q in
  Queue.drop q;
  line (String.of_seq items)

(* Module types are equal only with their values in one order. *)
module _ : sig
  module type S = sig
    type t = string

    val hash_length : int
    val compare : t -> t -> int
    val equal : t -> t -> bool
    val string : string -> t
    val bytes : bytes -> t
    val substring : string -> int -> int -> t
    val subbytes : bytes -> int -> int -> t
    val channel : in_channel -> int -> t
    val file : string -> t
    val output : out_channel -> t -> unit
    val input : in_channel -> t
    val to_hex : t -> string
    val of_hex : string -> t
  end
end = Digest
