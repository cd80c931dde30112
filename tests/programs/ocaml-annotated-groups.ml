(* Recursive groups in which only some functions say that they are polymorphic. *)
type 'a nest = Flat of 'a | Deep of ('a * 'a) nest

let rec show : 'a. ('a -> string) -> 'a nest -> string =
 fun (item : 'a -> string) -> function Flat x -> item x | Deep n -> deeper item n

and deeper item n = show (fun (a, b) -> "(" ^ item a ^ " " ^ item b ^ ")") n

let rec evens : 'a. 'a list -> 'a list = function [] -> [] | (x : 'a) :: l -> x :: odds l
and odds : 'a. 'a list -> 'a list = function [] -> [] | (_ : 'a) :: l -> evens l

module Hidden : sig type t val all : t list ref val add : int -> unit end = struct
  open struct type small = int end
  type t = T of small
  let all = ref []
  let add n = ignore (T n)
end

let () =
  print_endline (show string_of_int (Deep (Deep (Flat ((1, 2), (3, 4))))));
  print_endline (deeper string_of_float (Flat (0.5, 1.5)));
  print_endline (String.concat "" (evens [ "a"; "b"; "c" ]));
  List.iter (Printf.printf "%.1f\n") (odds [ 1.; 2.; 3. ]);
  Hidden.add 1;
  Printf.printf "%d\n" (List.length !Hidden.all)
