(* Big arrays: every kind, both layouts, and parts that share. *)
open Bigarray

let line show items = print_endline (String.concat " " (List.map show items))
let elements a = List.init (Array1.dim a) (fun i -> a.{i})
let stored kind show items = line show (elements (Array1.of_array kind c_layout (Array.of_list items)))
let fails f = try ignore (f ()); print_endline "no exception" with Invalid_argument why -> print_endline why
let complex { Complex.re; im } = string_of_float re ^ "," ^ string_of_float im

let () =
  let ints = [ 1; -1; 200; 40_000; max_int; min_int ] and reals = [ 0.1; -0.; 65519.; 65520.; 3e-8; 2e-8; 6.1e-5; 2049.; 1e300 ] in
  stored int8_signed string_of_int ints;
  stored int8_unsigned string_of_int ints;
  stored int16_signed string_of_int ints;
  stored int16_unsigned string_of_int ints;
  stored int string_of_int ints;
  stored int32 Int32.to_string [ Int32.min_int; 7l ];
  stored int64 Int64.to_string [ Int64.min_int; 7L ];
  stored nativeint Nativeint.to_string [ -7n ];
  stored char Char.escaped [ 'a'; '\255' ];
  List.iter (fun show -> show reals) [ stored float16 string_of_float; stored float32 string_of_float; stored float64 string_of_float ];
  stored complex32 complex [ { re = 0.1; im = 2. }; Complex.i ];
  stored complex64 complex [ { re = 0.1; im = 2. }; Complex.i ]

let flat g = line string_of_int (elements (reshape_1 (Genarray.change_layout g c_layout) (Array.fold_left ( * ) 1 (Genarray.dims g))))

let () =
  let c = Array3.init int c_layout 2 3 2 (fun i j k -> (100 * i) + (10 * j) + k) in
  let f = Array3.init int fortran_layout 2 3 2 (fun i j k -> (100 * i) + (10 * j) + k) in
  (Array3.slice_left_1 c 1 2).{0} <- -1;
  (Array3.slice_right_2 f 2).{1, 3} <- -2;
  Array2.fill (Array2.sub_left (Array3.slice_left_2 c 0) 1 1) 5;
  Array3.blit (Array3.sub_right f 2 1) (Array3.sub_right f 1 1);
  flat (genarray_of_array3 c);
  flat (genarray_of_array3 f);
  line string_of_int
    [ c.{1, 2, 0}; f.{2, 3, 2}; (Array3.change_layout c fortran_layout).{2, 3, 2}; Array3.size_in_bytes c;
      Genarray.get (genarray_of_array3 f) [| 2; 1; 2 |]; Array0.get (Array1.slice (Array3.slice_right_1 f 1 1) 2) ];
  fails (fun () -> c.{2, 0, 0});
  fails (fun () -> f.{0, 1, 1});
  fails (fun () -> Array3.sub_left c 1 2);
  fails (fun () -> reshape_2 (genarray_of_array3 c) 5 2);
  fails (fun () -> array2_of_genarray (genarray_of_array3 c));
  fails (fun () -> Array1.create char c_layout (-1));
  let v = Array1.init float64 c_layout 6 float in
  Array1.blit (Array1.sub v 0 5) (Array1.sub v 1 5);
  line string_of_float (elements v);
  line string_of_int [ compare (Array1.sub v 0 1) (Array1.sub v 1 1); compare (Array1.sub v 2 2) (Array1.sub v 1 2); compare v (Array1.sub v 4 2) ]

(* The primitives behind the module. *)
type text = (char, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t

external size : text -> int = "%caml_ba_dim_1"
external byte : text -> int -> char = "%caml_ba_ref_1"
external part : text -> int -> int -> text = "caml_ba_sub"
external get_16 : text -> int -> int = "%caml_bigstring_get16"
external get_32 : text -> int -> int32 = "%caml_bigstring_get32u"
external set_64 : text -> int -> int64 -> unit = "%caml_bigstring_set64"

let () =
  let whole = Bigarray.(Array1.init char c_layout 12 Char.chr) in
  let tail = part whole 3 9 in
  set_64 tail 1 0x8877665544332211L;
  Printf.printf "%d %C %x %lx\n" (size tail) (byte whole 5) (get_16 tail 7) (get_32 whole 2);
  try ignore (get_16 tail 8) with Invalid_argument message -> print_endline message

(* Filling and comparing go by blocks. *)
let () =
  let open Bigarray in
  let zeros () = Array1.init int16_signed c_layout 10000 (fun _ -> 0) in
  let filled = zeros () and set = zeros () in
  Array1.fill (Array1.sub filled 3 9990) (-2);
  for i = 3 to 9992 do set.{i} <- -2 done;
  Printf.printf "%b" (filled = set);
  set.{9999} <- 1;
  Printf.printf " %d %d\n" (compare filled set) (compare set filled)
