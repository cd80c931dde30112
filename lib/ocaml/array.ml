type 'a t = 'a array

external length : 'a array -> int = "%prim length"
external unsafe_get : 'a array -> int -> 'a = "%prim arrayGet"
external unsafe_set : 'a array -> int -> 'a -> unit = "%prim arraySet"

let get = Core_.array_get
let set = Core_.array_set

(* Making arrays *)

let tabulate n f =
  let a = Core_.create_array "Array.make" n in
  for i = 0 to n - 1 do unsafe_set a i (f i) done;
  a

let make n x = tabulate n (fun _ -> x)
let init n f = if n < 0 then invalid_arg "Array.init" else tabulate n f

(* A program may read these before it writes them, so they cannot be left undefined. *)
let create_float n =
  Core_.check_length "Float.Array.create" Core_.max_array_length n;
  make n 0.

let make_matrix rows columns x =
  if columns < 0 then invalid_arg "Array.make_matrix" else tabulate rows (fun _ -> make columns x)

let init_matrix rows columns f =
  if columns < 0 then invalid_arg "Array.init_matrix" else tabulate rows (fun i -> tabulate columns (fun j -> f i j))

let unsafe_sub (a : 'a array) start count : 'a array =
  let part = Prim_.new_array count in
  Prim_.copy part 0 a start count;
  part

let sub a start count = Core_.check_range "Array.sub" (length a) start count; unsafe_sub a start count
let copy a = unsafe_sub a 0 (length a)

let append (a : 'a array) (b : 'a array) : 'a array =
  let both = Prim_.new_array (length a + length b) in
  Prim_.copy both 0 a 0 (length a);
  Prim_.copy both (length a) b 0 (length b);
  both

let concat (arrays : 'a array list) : 'a array =
  let all = Core_.create_array "Array.concat" (List.fold_left (fun n a -> n + length a) 0 arrays) in
  ignore (List.fold_left (fun at a -> Prim_.copy all at a 0 (length a); at + length a) 0 arrays);
  all

let of_list l =
  let a = Prim_.new_array (List.length l) in
  List.iteri (fun i x -> unsafe_set a i x) l;
  a

let fill a start count x =
  Core_.check_range "Array.fill" (length a) start count;
  for i = start to start + count - 1 do unsafe_set a i x done

let blit (source : 'a array) from (target : 'a array) at count = Core_.checked_copy "Array.blit" source from target at count

(* Iteration *)

let iteri (f : int -> 'a -> unit) a = for i = 0 to length a - 1 do f i (unsafe_get a i) done
let iter f a = iteri (fun _ x -> f x) a
let mapi f a = tabulate (length a) (fun i -> f i (unsafe_get a i))
let map f a = mapi (fun _ x -> f x) a
let mapi_inplace f a = iteri (fun i x -> unsafe_set a i (f i x)) a
let map_inplace f a = mapi_inplace (fun _ x -> f x) a

let fold_left f init a =
  let rec loop acc i = if i < length a then loop (f acc (unsafe_get a i)) (i + 1) else acc in
  loop init 0

let fold_right f a init =
  let rec loop acc i = if i >= 0 then loop (f (unsafe_get a i) acc) (i - 1) else acc in
  loop init (length a - 1)

let fold_left_map f init a =
  let acc = ref init in
  let results = map (fun x -> let next, y = f !acc x in acc := next; y) a in
  (!acc, results)

let to_list a = fold_right List.cons a []

(* Searching *)

let find_mapi f a =
  let rec from i = if i < length a then match f i (unsafe_get a i) with None -> from (i + 1) | found -> found else None in
  from 0

let find_map f a = find_mapi (fun _ x -> f x) a
let find_opt p a = find_mapi (fun _ x -> if p x then Some x else None) a
let find_index p a = find_mapi (fun i x -> if p x then Some i else None) a

let existsi p a =
  let rec from i = i < length a && (p i (unsafe_get a i) || from (i + 1)) in
  from 0

let exists p a = existsi (fun _ x -> p x) a
let for_all p a = not (existsi (fun _ x -> not (p x)) a)
let mem x a = exists (fun y -> Core_.same_value y x) a
let memq x a = exists (fun y -> y == x) a

(* Two arrays *)

let paired message f a b =
  if length a <> length b then invalid_arg message;
  fun i x -> f x (unsafe_get b i)

let iter2 f a b = iteri (paired "Array.iter2: arrays must have the same length" f a b) a
let map2 f a b = mapi (paired "Array.map2: arrays must have the same length" f a b) a
let exists2 p a b = existsi (paired "Array.exists2" p a b) a
let for_all2 p a b = not (existsi (paired "Array.for_all2" (fun x y -> not (p x y)) a b) a)
let combine a b = mapi (paired "Array.combine" (fun x y -> (x, y)) a b) a
let split pairs = (map fst pairs, map snd pairs)

(* Sorting *)

(* A bottom-up heap sort on a ternary heap. It is not stable, and programs see where it leaves equal elements. *)
let sort order a =
  let largest_child size parent =
    let first = (3 * parent) + 1 in
    let larger i j = Prim_.choose (order (unsafe_get a i) (unsafe_get a j) < 0) j i in
    if first + 2 < size then larger (larger first (first + 1)) (first + 2)
    else if first + 1 < size then larger first (first + 1)
    else first
  in
  let has_child size parent = (3 * parent) + 1 < size in
  let rec sink x hole =
    let child = if has_child (length a) hole then largest_child (length a) hole else hole in
    if child > hole && order (unsafe_get a child) x > 0 then (unsafe_set a hole (unsafe_get a child); sink x child)
    else unsafe_set a hole x
  in
  let rec lower_hole size hole =
    if has_child size hole then begin
      let child = largest_child size hole in
      unsafe_set a hole (unsafe_get a child);
      lower_hole size child
    end
    else hole
  in
  let rec lift x hole =
    let parent = Prim_.unsigned_quot (hole - 1) 3 in
    if hole > 0 && order (unsafe_get a parent) x < 0 then (unsafe_set a hole (unsafe_get a parent); lift x parent)
    else unsafe_set a hole x
  in
  for parent = ((length a + 1) / 3) - 1 downto 0 do sink (unsafe_get a parent) parent done;
  for size = length a - 1 downto 1 do
    let x = unsafe_get a size in
    unsafe_set a size (unsafe_get a 0);
    lift x (lower_hole size 0)
  done

(* A merge sort with room for half of the array. *)
let stable_sort order (a : 'a array) =
  let short = 5 in
  let insert_all from target at count =
    for i = 0 to count - 1 do
      let x = unsafe_get a (from + i) in
      let rec place j =
        if j > at && order (unsafe_get target (j - 1)) x > 0 then
          (unsafe_set target j (unsafe_get target (j - 1)); place (j - 1))
        else unsafe_set target j x
      in
      place (at + i)
    done
  in
  (* The earlier run is a[i, i_stop), and the later one later[j, j_stop). *)
  let merge i i_stop (later : 'a array) j j_stop (target : 'a array) at =
    let rec loop i j at =
      if i = i_stop then Prim_.copy target at later j (j_stop - j)
      else if j = j_stop then Prim_.copy target at a i (i_stop - i)
      else
        let x = unsafe_get a i and y = unsafe_get later j in
        let first = order x y <= 0 in
        unsafe_set target at (if first then x else y);
        loop (Prim_.add i (Prim_.choose first 1 0)) (Prim_.add j (Prim_.choose first 0 1)) (Prim_.add at 1)
    in
    loop i j at
  in
  (* The later half is sorted into [spare], and the earlier into the place that this leaves. *)
  let rec by_halves from count spare spare_at target at =
    let early = count asr 1 in
    let late = count - early in
    sort_into (from + early) spare spare_at late;
    sort_into from a (from + late) early;
    merge (from + late) (from + count) spare spare_at (spare_at + late) target at
  and sort_into from target at count =
    if count <= short then insert_all from target at count else by_halves from count target (at + (count asr 1)) target at
  in
  let n = length a in
  if n <= short then insert_all 0 a 0 n else by_halves 0 n (Prim_.new_array (n - (n asr 1))) 0 a 0

let fast_sort = stable_sort

let shuffle ~rand a =
  for i = length a - 1 downto 1 do
    let j = rand (i + 1) in
    if j < 0 || j > i then
      invalid_arg
        ("Array.shuffle: 'rand " ^ string_of_int (i + 1) ^ "' returned " ^ string_of_int j
         ^ ", out of expected range [0; " ^ string_of_int i ^ "]");
    let x = unsafe_get a i in
    unsafe_set a i (unsafe_get a j);
    unsafe_set a j x
  done

let to_seq a = Seq.init (length a) (fun i -> unsafe_get a i)
let to_seqi a = Seq.init (length a) (fun i -> (i, unsafe_get a i))
let of_seq s = of_list (List.of_seq s)

module Floatarray = struct
  external named : float array -> floatarray = "%identity"
  external length : floatarray -> int = "%prim length"
  external unsafe_get : floatarray -> int -> float = "%prim arrayGet"
  external unsafe_set : floatarray -> int -> float -> unit = "%prim arraySet"

  let create n = named (create_float n)
  let get a i = Core_.check_index (length a) i; unsafe_get a i
  let set a i x = Core_.check_index (length a) i; unsafe_set a i x
end
