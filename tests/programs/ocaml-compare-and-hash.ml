(* Structural comparison and hashing, on every pair of some values of each type. *)
let flag b = if b then 't' else 'f'

let table name values =
  let text = Buffer.create 100 in
  List.iter (fun a ->
      Printf.bprintf text "%x/%x/%x/%x " (Hashtbl.hash a) (Hashtbl.seeded_hash (-7) a) (Hashtbl.hash_param 3 100 a) (Hashtbl.hash_param 100 4 a);
      List.iter (fun b ->
          Printf.bprintf text "%d%c%c%c%c%c%c" (compare a b) (flag (a = b)) (flag (a <> b)) (flag (a < b)) (flag (a <= b)) (flag (a > b)) (flag (a >= b)))
        values)
    values;
  Printf.printf "%s %s\n" name (Digest.to_hex (Digest.string (Buffer.contents text)))

type shape = Dot | Line of int | Empty | Box of int * float | Pair of (int * int) | Named of { name : string; mutable uses : int } | Unit of unit
type tree = Leaf | Node of tree * string * tree
type point = { x : float; y : float }
type 'a cell = { first : 'a; mutable second : 'a }
type wrapped = Wrapped of int list [@@unboxed]
type 'a nest = Flat of 'a | Deeper of ('a * 'a) nest
type packed = Packed : 'a -> packed
type wide = { a : int; b : string; c : int; d : int list; e : char; f : int; g : int; h : int; i : unit; j : int; k : bool; l : int; m : int; n : int }

let rec full n = if n = 0 then Leaf else Node (full (n - 1), string_of_int n, full (n - 1))
let floats = [ 0.; -0.; 1.5; -2.; nan; infinity; neg_infinity ]
let texts = [ ""; "a"; "ab"; "abc"; "abcd"; "b"; "abcdefgh"; "abcdefghi"; "abcdefg\255"; "abcdefghijklmnopq"; "\200" ]
let wide = { a = 1; b = "b"; c = 3; d = [ 4; 5 ]; e = 'e'; f = 6; g = 7; h = 8; i = (); j = 9; k = true; l = 10; m = 11; n = 12 }

let () =
  table "int" [ 0; 1; -1; 1 lsl 31; -1 lsl 40; max_int; min_int ];
  table "char" [ '\000'; 'a'; '\255' ];
  table "bool" [ false; true ];
  table "unit" [ () ];
  table "float" floats;
  table "string" texts;
  table "bytes" (List.map Bytes.of_string texts);
  table "char array" [ [||]; [| 'b' |]; [| 'a'; 'b' |] ];
  table "int32" [ 0l; -1l; Int32.max_int; Int32.min_int ];
  table "int64" [ 0L; -1L; 0x123456789L; Int64.max_int; Int64.min_int ];
  table "nativeint" [ 0n; -1n; 0x123456789n; Nativeint.min_int ];
  table "tuple" (List.concat_map (fun f -> [ (1, f, "a"); (1, f, "b"); (2, f, "") ]) floats);
  table "option" [ None; Some None; Some (Some nan); Some (Some 1.) ];
  table "list" [ []; [ 1 ]; [ 1; 2 ]; [ 2 ]; List.init 30 Fun.id; List.init 31 Fun.id ];
  table "lists" [ [ [] ]; [ [ 1; 2 ]; [ 3 ] ]; List.init 200 (fun _ -> []); List.init 9 (fun n -> List.init n Fun.id) ];
  table "array" [ [||]; [| 3 |]; [| 1; 2 |]; Array.init 300 Fun.id ];
  table "float array" [ [||]; [| nan |]; [| 1.; -0. |]; [| 1.; 0. |]; Array.init 20 float ];
  table "arrays" [ ([| [| 1. |]; [||] |], 1); ([| [| 1.; 2. |] |], 2) ];
  table "variant" [ Dot; Empty; Line 1; Line 2; Box (1, nan); Box (1, 2.); Pair (1, 2); Named { name = "n"; uses = 1 }; Named { name = "n"; uses = 2 }; Unit () ];
  table "tree" [ Leaf; full 1; full 2; full 8 ];
  table "float record" [ { x = 1.; y = 2. }; { x = 1.; y = nan }; { x = -0.; y = 3. } ];
  table "record of floats" [ { first = 1.; second = 2. }; { first = 1.; second = 3. } ];
  table "wide" [ wide; { wide with n = 13 }; { wide with d = [] } ];
  table "ref" [ ref [ 1 ]; ref []; ref [ 1 ] ];
  table "unboxed" [ Wrapped []; Wrapped [ 1 ] ];
  table "polymorphic variant" [ `Apple; `Zebra; `Banana; `Count 1; `Count 2; `Apples "x"; `Both (1, `Apple); `Both (1, `Pear 2.) ];
  table "nested" [ Flat 1; Deeper (Flat (1, 2)); Deeper (Deeper (Flat ((1, 2), (3, 4)))) ];
  table "existential" [ Packed 1; Packed true; Packed 'c'; Packed "s"; Packed 2.5; Packed (Line 1); Packed Empty ];
  table "existential arrays" [ Packed [| 1.; 2. |]; Packed [| 3; 4; 5 |] ];
  table "lazy" (List.map (fun n -> let l = lazy (n + 1, "x") in ignore (Lazy.force l); l) [ 1; 2 ]);
  table "exception" [ Not_found; End_of_file; Failure "a"; Failure "b"; Invalid_argument "a" ]

let attempt f = try string_of_int (f ()) with Invalid_argument message -> message
let adder n = let k = Sys.opaque_identity n in fun m -> k + m

let () =
  let f = adder 1 and g = adder 2 in
  List.iter (fun test -> print_endline (attempt test))
    [ (fun () -> compare f g); (fun () -> compare f f); (fun () -> Bool.to_int (f = f)); (fun () -> compare (1, f) (2, g));
      (fun () -> compare [ f ] []); (fun () -> Bool.to_int (Some f = None)) ];
  let long () = List.init 3_000_000 float in
  Printf.printf "%d %b\n" (compare (long ()) (long ())) (long () = long ());
  let rec ones = 1 :: ones in
  Printf.printf "%d %d\n" (compare ones ones) (Hashtbl.hash ones)

exception Empty
exception Several of int * string * float * char * int list * bool option
exception Tupled of (int * int)

let () =
  let local () = let exception Local of int in Local 1 in
  let e = local () in
  Printf.printf "%b %b %b %b\n" (e = e) (e = local ()) (Empty == Sys.opaque_identity Empty) (Empty = Exit);
  List.iter (fun e -> let text = Printexc.to_string e in
              print_endline (match String.index_opt text '(' with Some i -> String.sub text i (String.length text - i) | None -> "none"))
    [ Empty; Several (-1, "a\n", 1.5, 'a', [], Some true); Tupled (1, 2); e; Failure "x" ]

let () =
  let n = Sys.opaque_identity 1 in
  let a = [ n ] and b = [ n + 1 ] and f = adder 1 and g = adder 2 and r = ref n and s = ref n in
  let rec even k = k = 0 || odd (k - n) and odd k = k <> 0 && even (k - n) in
  List.iter (fun b -> print_char (flag b))
    [ List.memq a [ b; a ]; List.memq a [ b ]; List.memq f [ g; f ]; List.memq f [ g ]; List.memq even [ odd; even ]; List.memq even [ odd ];
      List.memq succ [ pred ]; r == s; r == r; List.memq Empty [ Exit; Empty ]; List.memq `A [ `B; `A ]; List.memq None [ Some n; None ];
      Obj.repr a == Obj.repr a; List.memq (Obj.repr r) [ Obj.repr n; Obj.repr s; Obj.repr r ] ];
  print_newline ()

(* Nothing reads the names, which alone tell these apart. *)
type tagged = { title : string; kind : char }

let () =
  let make n = { title = string_of_int n; kind = Sys.opaque_identity 'k' } in
  let a = make 1 and b = make 2 in
  Printf.printf "%c%c %b\n" a.kind b.kind (a == b)

(* Empty arrays are one object, and long strings are compared by C. *)
let () =
  let empty = Array.make (Sys.opaque_identity 0) 'x' and long last = String.make 100 'a' ^ last in
  Printf.printf "%b %b\n" (empty == Array.sub [| 'y' |] 0 0) (empty == [| 'y' |]);
  List.iter (fun (a, b) -> Printf.printf "%d " (compare (long a) (long b))) [ ("b", "z"); ("\255", "a"); ("", ""); ("", "a"); ("a", "") ];
  print_newline ()

(* A set shares the node of a map, but is seen without a value. *)
let () =
  let module S = Set.Make (Int) in
  Printf.printf "%d %d\n" (Hashtbl.hash (S.singleton 8)) (Hashtbl.hash (S.of_list [ 1; 2; 3; 4; 5; 6 ]))
