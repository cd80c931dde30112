(* What generated programs share. The zero is known only at run time. *)
let zero_string = Option.value (Sys.getenv_opt "GENERATED_PROGRAM_UNSET") ~default:""
let zero = String.length zero_string
let trace = ref 0l
let mix a b = Int32.(add (mul (logxor a (shift_right_logical a 15)) 16777619l) (succ b))
let note w = trace := mix !trace w
let report () = Printf.printf "%lx\n" !trace
let section seed = trace := 0l; print_endline ("program " ^ seed)
let caught e = note (match e with Division_by_zero -> 2l | Invalid_argument _ -> 3l | _ -> 5l)

(* These keep values that double at each turn of a loop small. *)
let clip xs = List.filteri (fun i _ -> i < 6) xs
let join a b = let s = a ^ b in if String.length s > 40 then String.sub s (String.length s - 17) 17 else s

(* Values of many types meet here, so the compiler has to box them. *)
let through_obj (x : 'a) : 'a = Obj.obj (List.hd (List.rev [Obj.repr x]))
type hidden = Hidden : 'a * ('a -> unit) -> hidden
let through_existential x =
  let result = ref [] in
  List.iter (fun (Hidden (v, give)) -> give v) [Hidden (x, fun v -> result := [v])];
  List.hd !result

module Int = struct
  include Int
  let of_int n = n
  let to_int n = n
end

module Byte = struct
  let of_int n = Char.chr (n land 255)
  let to_int = Char.code
  let lift f a b = of_int (f (to_int a) (to_int b))
  let add = lift ( + ) and sub = lift ( - ) and mul = lift ( * ) and div = lift ( / ) and rem = lift ( mod )
  let logand = lift ( land ) and logor = lift ( lor ) and logxor = lift ( lxor )
  let neg a = sub '\000' a
  let shift_left a n = of_int (to_int a lsl n)
  let shift_right a n = of_int (to_int a lsr n)
  let shift_right_logical = shift_right
end

let digest_int64 n = mix (Int64.to_int32 (Int64.shift_right n 32)) (Int64.to_int32 n)
let digest_hash x = Int32.of_int (Hashtbl.hash x)
let digest_int n = mix (digest_hash n) (digest_int64 (Int64.of_int n))
let digest_nativeint n = mix (digest_hash n) (digest_int64 (Int64.of_nativeint n))
let digest_int32 (w : int32) = w
let digest_bool (b : bool) = digest_hash b
let digest_char (c : char) = digest_hash c
let digest_string (s : string) = digest_hash s
let digest_float x = mix (digest_hash x) (if Float.is_nan x then 7l else digest_int64 (Int64.bits_of_float x))
let digest_option x f = match x with None -> 0l | Some y -> mix 1l (f y)
let digest_list xs f = List.fold_left (fun h x -> mix h (f x)) 0l xs
let digest_array xs f = Array.fold_left (fun h x -> mix h (f x)) 0l xs
