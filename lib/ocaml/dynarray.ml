(* Elements are unboxed, so there is no value that means none. All slots past the count hold one and the same
   element, which is thus the only one kept alive after its removal. Until there is an element to fill them with,
   there are no slots, whatever the capacity. *)
type !'a t = { mutable count : int; mutable capacity : int; mutable slots : 'a array }

let misused name problem = invalid_arg ("Dynarray." ^ name ^ ": " ^ problem)
let check_size name what n = if n < 0 then misused name ("negative " ^ what ^ " " ^ string_of_int n ^ " requested")
let range first last = "(" ^ string_of_int first ^ ".." ^ string_of_int last ^ ")"

let length_changed name before after =
  misused name ("a length change from " ^ string_of_int before ^ " to " ^ string_of_int after ^ " occurred during iteration")

let check_count name a count = if a.count <> count then length_changed name count a.count
let adopt slots = { count = Array.length slots; capacity = Array.length slots; slots }
let create () = adopt [||]
let make n x = check_size "make" "length" n; adopt (Array.make n x)
let init n f = check_size "init" "length" n; adopt (Array.init n f)
let length a = a.count
let is_empty a = a.count = 0
let get a i = Core_.check_index a.count i; Prim_.get a.slots i

let bad_index a i =
  if i < 0 then raise Core_.out_of_bounds;
  misused "set"
    ("index " ^ string_of_int i ^ " out of bounds " ^ if a.count = 0 then "(empty dynarray)" else range 0 (a.count - 1))

let set a i x = if Prim_.unsigned_at_most a.count i then bad_index a i else Prim_.set a.slots i x
let find_last a = if a.count = 0 then None else Some (Prim_.get a.slots (a.count - 1))
let get_last a = match find_last a with Some x -> x | None -> misused "get_last" "empty array"

(* Capacity *)

let capacity a = a.capacity

(* There are slots. *)
let filler a = Prim_.get a.slots (if a.count < a.capacity then a.capacity - 1 else 0)
let provide_slots a x = if Array.length a.slots = 0 then a.slots <- Array.make a.capacity x

let set_capacity a n =
  check_size "set_capacity" "capacity" n;
  if n <> a.capacity then begin
    let slots = if a.count = 0 then [||] else Array.make n (filler a) in
    a.count <- min a.count n;
    Prim_.copy slots 0 a.slots 0 a.count;
    a.capacity <- n;
    a.slots <- slots
  end

let ensure_capacity a n =
  check_size "ensure_capacity" "capacity" n;
  if n > Core_.max_array_length then
    misused "ensure_capacity"
      ("cannot grow to requested length " ^ string_of_int n ^ " (max_array_length is "
       ^ string_of_int Core_.max_array_length ^ ")");
  let now = capacity a in
  if n > now then set_capacity a (max n (max 8 (if now <= 512 then 2 * now else now + (now / 2))))

let ensure_extra_capacity a n = ensure_capacity a (a.count + n)
let fit_capacity a = set_capacity a a.count
let reset a = set_capacity a 0

(* Removing *)

let truncate a n =
  check_size "truncate" "length" n;
  if n < a.count then (Array.fill a.slots n (a.count - n) (filler a); a.count <- n)

let clear a = truncate a 0
let remove_last a = if a.count > 0 then (Prim_.set a.slots (a.count - 1) (filler a); a.count <- a.count - 1)
let pop_last_opt a = let last = find_last a in remove_last a; last
let pop_last a = match pop_last_opt a with Some x -> x | None -> raise Not_found

(* Iteration, during which the length must not change *)

let element name a count i = if i >= a.count then length_changed name count a.count else Prim_.get a.slots i

let search name f a =
  let count = a.count in
  let rec from i =
    if i < count then match f i (element name a count i) with None -> from (i + 1) | found -> found else None
  in
  let found = from 0 in
  check_count name a count;
  found

let each name (f : int -> 'a -> unit) a = ignore (search name (fun i x -> f i x; None) a)
let any name p a = Option.is_some (search name (fun _ x -> if p x then Some () else None) a)
let iteri f a = each "iteri" f a
let iter f a = each "iter" (fun _ x -> f x) a
let exists p a = any "exists" p a
let for_all p a = not (any "for_all" (fun x -> not (p x)) a)
let mem x a = any "mem" (Core_.same_value x) a
let memq x a = any "memq" (( == ) x) a
let find_mapi f a = search "find_mapi" f a
let find_map f a = search "find_map" (fun _ x -> f x) a
let find_opt p a = search "find_opt" (fun _ x -> if p x then Some x else None) a
let find_index p a = search "find_index" (fun i x -> if p x then Some i else None) a
let fold_left f init a = let acc = ref init in each "fold_left" (fun _ x -> acc := f !acc x) a; !acc

let fold_right f a init =
  let count = a.count and acc = ref init in
  for i = count - 1 downto 0 do acc := f (element "fold_right" a count i) !acc done;
  check_count "fold_right" a count;
  !acc

let transform name f a =
  let results = Prim_.new_array a.count in
  each name (fun i x -> Prim_.set results i (f i x)) a;
  adopt results

let mapi f a = transform "mapi" f a
let map f a = transform "map" (fun _ x -> f x) a

(* Shorter arrays come first. *)
let first_difference name order (a : 'a t) (b : 'a t) =
  let count = a.count in
  if count <> b.count then count - b.count
  else
    let found = search name (fun i x -> match order x (element name b count i) with 0 -> None | c -> Some c) a in
    check_count name b count;
    Option.value found ~default:0

let equal same a b = first_difference "equal" (fun x y -> if same x y then 0 else 1) a b = 0
let compare order a b = first_difference "compare" order a b

(* Adding *)

let add_last a x =
  let at = a.count in
  if at = Array.length a.slots then (ensure_extra_capacity a 1; provide_slots a x);
  Prim_.set a.slots at x;
  a.count <- at + 1

let write_over a at (source : 'a array) from count =
  ensure_capacity a (at + count);
  if count > 0 then provide_slots a (Prim_.get source from);
  Prim_.copy (a.slots : 'a array) at source from count;
  a.count <- max a.count (at + count)

let append_array a items = write_over a a.count items 0 (Array.length items)
let append a b = let count = b.count in write_over a a.count b.slots 0 count; check_count "append" b count
let append_iter a (iter : ('a -> unit) -> 'x -> unit) items = iter (fun x -> add_last a x) items
let append_list a items = append_iter a List.iter items
let append_seq a items = append_iter a Seq.iter items

let blit ~src ~src_pos ~dst ~dst_pos ~len =
  let bad side at a =
    misused "blit"
      ("invalid " ^ side ^ " region " ^ range at (at + len) ^ " in " ^ side ^ " dynarray of length " ^ string_of_int a.count)
  in
  if len < 0 then misused "blit" ("invalid blit length (" ^ string_of_int len ^ ")");
  if not (Core_.within src.count src_pos len) then bad "source" src_pos src;
  if dst_pos < 0 || dst_pos > dst.count then bad "target" dst_pos dst;
  write_over dst dst_pos src.slots src_pos len

let select name f a =
  let results = create () in
  each name (fun _ x -> Option.iter (add_last results) (f x)) a;
  results

let filter_map f a = select "filter_map" f a
let filter p a = select "filter" (fun x -> if p x then Some x else None) a

(* Conversions *)

let to_array a = Array.sub a.slots 0 a.count
let of_array items = adopt (Array.copy items)
let copy a = adopt (to_array a)
let to_list a = fold_right List.cons a []
let of_list items = adopt (Array.of_list items)
let of_seq items = let a = create () in append_seq a items; a

let walk name a first step =
  let count = a.count in
  Seq.unfold (fun i -> check_count name a count; if 0 <= i && i < count then Some (get a i, i + step) else None) first

let to_seq a = walk "to_seq" a 0 1
let to_seq_rev a = walk "to_seq_rev" a (a.count - 1) (-1)
let to_seq_reentrant a = Seq.unfold (fun i -> if i < a.count then Some (get a i, i + 1) else None) 0

let to_seq_rev_reentrant a =
  Seq.unfold (fun stop -> match min stop a.count with 0 -> None | stop -> Some (get a (stop - 1), stop - 1)) a.count
