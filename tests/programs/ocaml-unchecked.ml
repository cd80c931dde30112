(* What real libraries do with Obj, weak pointers and attributes. *)

let say = Printf.printf

(* Each evaluation of a declaration makes another extension constructor. *)
module Constructors = struct
  module E = Obj.Extension_constructor

  type t = ..
  type t += Plain | Holding of int * (float -> string) | Fields of { mutable x : int }
  type t += Again = Holding

  let fresh () = let exception Local of int in (Local 1, Local 2, [%extension_constructor Local])

  let () =
    let a, a', named = fresh () and b, _, _ = fresh () in
    say "%b %b %b\n" (E.of_val a == E.of_val a') (E.of_val a == named) (E.id (E.of_val a) = E.id (E.of_val b));
    say "%b %b\n" (Printexc.exn_slot_id a = Printexc.exn_slot_id b) (Printexc.exn_slot_id b = E.id (E.of_val b));
    say "%b %b\n" (E.of_val (Holding (1, string_of_float)) == [%extension_constructor Again]) (E.of_val Plain = [%ocaml.extension_constructor Fields]);
    say "%s %s %d\n" (E.name named) (E.name [%extension_constructor Failure]) (E.id (E.of_val Not_found));
    List.iter (fun x -> try ignore (E.of_val x) with Invalid_argument why -> say "%s\n" why) [ Obj.repr 3; Obj.repr Exit; Obj.repr (1, "") ]
end

module Copies = struct
  type point = { mutable x : int; names : string array }

  let copy x = Obj.obj (Obj.dup (Obj.repr x))

  let () =
    let p = { x = 1; names = [| "a" |] } in
    let q : point = copy p and names : string array = copy p.names in
    q.x <- 2;
    names.(0) <- "b";
    say "%d %d %b %s %s\n" p.x q.x (p.names == q.names) p.names.(0) names.(0);
    let mixed = List.map Obj.dup [ Obj.repr p; Obj.repr (Bytes.of_string "xy"); Obj.repr (Some 5) ] in
    (Obj.obj (List.hd mixed)).x <- 7;
    say "%d %s %d\n" p.x (Bytes.to_string (Obj.obj (List.nth mixed 1))) (Option.get (Obj.obj (List.nth mixed 2)))
end

(* Casts between datatypes that are laid out alike. *)
module Twins = struct
  type 'a stream = Done | Pause | Item of 'a * 'a stream
  type 'a cell = { item : 'a; mutable rest : 'a stream }

  external closed : 'a cell -> 'a stream = "%identity"

  let upto n =
    let first = { item = 0; rest = Done } in
    let last = ref first in
    for item = 1 to n do
      let cell = { item; rest = Pause } in
      !last.rest <- closed cell;
      last := cell
    done;
    closed first

  let rec sum = function Done -> 0 | Pause -> 100 | Item (n, rest) -> n + sum rest

  (* A ring, whose own node has only the links. *)
  type 'a ring = { mutable after : 'a ring }
  type 'a entry = { link : 'a ring; payload : 'a }

  let add ring payload = ring.after <- Obj.magic ({ link = ring.after; payload } : _ entry)

  let walk f ring =
    let rec from at = if at != ring then (f (Obj.magic (at : _ ring) : _ entry).payload; from at.after) in
    from ring.after

  (* A table whose first element is of another type. *)
  type state = Row of state array [@@unboxed]
  type note = { text : string; weight : float }

  let row note next = Row [| Obj.magic (note : note); next |]
  let rec notes (Row cells) = (Obj.magic cells.(0) : note).text ^ if Array.length cells = 1 then "" else notes cells.(1)
  let () = say "%s\n" (notes (row { text = "a"; weight = 1. } (Row [| Obj.magic { text = "z"; weight = 0. } |])))

  type maybe = Nothing | Just of string

  let () =
    say "%d %d\n" (sum (upto 0)) (sum (upto 4));
    let rec numbers = { after = numbers } and actions = { after = actions } in
    List.iter (add numbers) [ 1.5; 2.5 ];
    add actions (fun () -> say "run\n");
    walk (say "%g ") numbers;
    walk (fun f -> f ()) actions;
    List.iter (fun x -> say "%s\n" (match (Obj.magic (x : string option) : maybe) with Nothing -> "-" | Just s -> s)) [ None; Some "s" ]
end

(* A field that nothing reads still keeps its contents alive. *)
module Holders = struct
  type owner = { mutable uses : int; mutable kept : int ref list }

  let cells = Weak.create 2
  let[@inline never] watched i = let r = ref i in Weak.set cells i (Some r); r
  let[@inline never] paired () = (watched 0, Sys.opaque_identity 5)
  let[@inline never] keep owner = owner.kept <- watched 1 :: owner.kept

  let[@inline never] test () =
    let pair = paired () and owner = { uses = 0; kept = [] } in
    keep owner;
    Gc.full_major ();
    let alive = (Weak.check cells 0, Weak.check cells 1) in
    owner.uses <- owner.uses + snd pair;
    say "%b %b %d\n" (fst alive) (snd alive) owner.uses

  let () = test (); Gc.full_major (); say "%b %b\n" (Weak.check cells 0) (Weak.check cells 1)
end

module Tail_mod_cons = struct
  type chain = End | Link of { label : int; next : chain } | Both of chain * int

  let seen n = say "%d " n; n
  let[@tail_mod_cons] rec copied = function [] -> [] | n :: rest -> seen n :: copied rest

  let[@tail_mod_cons] rec odd n = if n > 4 then End else Link { label = seen n; next = even (n + 1) }
  and[@tail_mod_cons] even n = Both (odd (n + 1), seen (10 * n))

  let () = ignore (copied [ 1; 2 ]); ignore (odd 1); say "\n"
end

module Externals = struct
  external swap : int32 -> int32 = "caml_int32_bswap"
  external hex : float -> int -> char -> string = "caml_hexstring_of_float"
  external time : bool -> float = "caml_sys_time_include_children"

  (* Only a use that can be reached needs an implementation. *)
  external bits : Obj.t -> int -> nativeint = "caml_obj_raw_field"

  let rec unused x = Obj.set_field x 0 (Obj.new_block 0 1); if bits x 0 = 0n then unused_too x
  and unused_too x = unused x

  let () = say "%lx %s %s %s %b\n" (swap 0x01020304l) (hex 1.5 (-1) '-') (hex (-0.1) 2 '+') (hex infinity 0 '+') (time true >= 0.)
end

(* Once arrays of ints and of strings meet at a polymorphic field, the library's arrays of ints may be boxed too. *)
module Shared_arrays = struct
  type measure = { length : 'a. 'a array -> int }

  let[@inline never] both m = m.length (Array.make 2 0) + m.length (Array.make 3 "s")
  let () = say "%d %b %b\n" (both { length = Array.length }) (Sys.file_exists ".") (Sys.is_directory "." && Array.length (Sys.readdir "/") > 0)
end
