(* Values of the library's types, as an earlier release marshalled them. Every release must read these: a type's
   constructors and fields are in its fingerprint, even where the type is abstract. *)

module S = Set.Make (Int)
module M = Map.Make (String)

let read message = Marshal.from_string message 0

let ((set, ()) : S.t * unit) =
  read "BSLT\001\241\182\151\206T\168ev\239s\157\255\170%\208\245\015\000\000\000\000\000\000\000\247\161\165\210B\213\
       Q\154\000\000\002\002\001\002\002\001\004\001\002\004\006\001\006"

let (map : float M.t) =
  read "BSLT\001\216\130vJd\017\221\148\156\207\233\174\182\015Y\n\030\000\000\000\000\000\000\000\028\147(\201\140U\
       \031\178\000\000\000\002\001\002a\000\000\000\000\000\000\248?\002\001\002b\000\000\000\000\000\000\000\192\
       \001\002\004"

let (table : (int, string) Hashtbl.t) =
  read "BSLT\001\251t\158\011\251\253D\161\177R\002\138\234\239-7=\000\000\000\000\000\000\000`\218Y\031\203\182\189\
       \128\001\001\002\000\002\001\000\032\003\017\001\004\000\000\000\004\002\128\224\255\233\004\004\002\182\147\
       \228\202\006\001\000\000\001\001\001\001\001\001\001\001\001\001\000\001\001\001\001\001\001\004\002y\001\001\
       \002\002x\001\000\000\000"

let (queue : int Queue.t) =
  read "BSLT\001\195\235\023\230}\178\0056v\154\200\232w$\187\246\024\000\000\000\000\000\000\000\020/\134\221\177M\
       \201\167\001\002\002\001\003\002\002\003\002\004\001\004\000\000\000\001\001\000\001\001\001\000\000\000"

let (stack : int Stack.t) =
  read "BSLT\001\166\233@\220\134\218)ud\021i\002!\255\218X\014\000\000\000\000\000\000\000\220c\165\179\209g9\197\001\
       \000\002\001\001\002\004\002\002\001\004\000\000\000"

let (buffer : Buffer.t) =
  read "BSLT\001\143\020\149\201\012\184g\197\020d+\129\140\227\135I\017\000\000\000\000\000\000\000\158mD\235\129\167\
       \163\238\001\001\002\001\002\003\003\001\000\000\004\001ab\000\000\000"

let (random : Random.State.t) =
  read "BSLT\001\203s\237v\190\138h=\244\147\200\006\132\168\179\127,\000\000\000\000\000\000\000R\145\198\028\133\015\
       \232e\001\002\001\001\177\200\252\242\176\168\137\213\002\236\250\149\203\206\138\188\170@\196\152\182\157\248\
       \225\143\180\203\001\195\210\142\233\191\149\211\1830\000\000\000"

let (dynamic : int Dynarray.t) =
  read "BSLT\001N\030!0\167\200\153C\181\029\150\004Y\173\249\224\017\000\000\000\000\000\000\000\195bh\136\154\168j\
       \160\001\001\002\001\003\003\001\004\004\000\000\001\b\n\000\000\000"

let ((z, either, letter, floats, result, position) : Complex.t * (int64, nativeint) Either.t * Uchar.t * floatarray * (bytes, int32) result * Lexing.position) =
  read "BSLT\001#\223b\236F\129\t\155\145C\000\223\234\028\223\2030\000\000\000\000\000\000\000\022\188=\157\183\221\
       \191\248\001\001\000\002\002\003\002\001\000\000\000\000\000\000\224?\001z\000\000\000\000\000\000\000\240?\
       \000\000\000\000\000\000\000@\000\006\246\014\000\000\000\000\000\001\000\000\001"

let () =
  S.iter (Printf.printf "%d ") (S.add 4 set);
  M.iter (Printf.printf "%s=%g ") map;
  Printf.printf "%s%s " (Hashtbl.find table 1) (Hashtbl.find table 2);
  Queue.add 3 queue;
  Queue.iter (Printf.printf "%d ") queue;
  Stack.iter (Printf.printf "%d ") stack;
  Buffer.add_char buffer 'c';
  Dynarray.iter (Printf.printf "%d ") dynamic;
  Printf.printf "%s %b\n" (Buffer.contents buffer) (Random.State.bits random = Random.State.(bits (make [| 1 |])));
  Printf.printf "%g %b %d %g %b %d\n" z.im (either = Left 3L) (Uchar.to_int letter) (Float.Array.get floats 0)
    (result = Ok (Bytes.of_string "z")) position.pos_cnum

(* A type may have a function where a value has none. *)
type job = Idle of string | Busy of (unit -> unit) | Failed of exn
type plan = { mutable jobs : job list; later : int Lazy.t; mutable hook : (int -> int) option }

let () =
  let copy (plan : plan) : plan = read (Marshal.to_string plan []) in
  let plan = copy { jobs = [ Idle "a" ]; later = Lazy.from_val 7; hook = None } in
  Printf.printf "%b %d\n" (plan.jobs = [ Idle "a" ]) (Lazy.force plan.later);
  List.iter
    (fun plan -> try ignore (copy plan) with Invalid_argument why -> print_endline why)
    [ { plan with jobs = [ Busy ignore ] }; { plan with hook = Some succ }; { plan with later = lazy (read_int ()) };
      { plan with jobs = [ Failed Exit ] } ]
