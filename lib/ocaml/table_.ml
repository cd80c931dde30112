(* The hash table under Hashtbl, but for what depends on the keys' equality. Programs see the order of its
   bindings, so it has OCaml's shape: chains with the newest first, doubled at two bindings a chain. A binding
   keeps its hash, which spares most comparisons of keys, and all hashing when the table grows. *)
open Stdlib

type ('k, 'v) chain = End | Binding of { hash : int; mutable key : 'k; mutable value : 'v; mutable next : ('k, 'v) chain }

type ('k, 'v) table = {
  mutable count : int;
  mutable chains : ('k, 'v) chain array;
  seed : int;
  initial : int;
  mutable walked : bool; (* a traversal may be under way, so that growing must leave the old chains whole *)
}

type statistics = { num_bindings : int; num_buckets : int; max_bucket_length : int; bucket_histogram : int array }

external random_bytes : bytes -> int -> int32 = "%c getentropy"

let randomized = ref false

let random_seed () =
  let bits = Prim_.new_bytes 4 in
  if random_bytes bits 4 < 0l then 0 else Prim_.resize (Prim_.load bits 0 : int32) land 0x3FFF_FFFF

let power_of_two n =
  let rec from size = if size >= n || 2 * size > Core_.max_array_length then size else from (2 * size) in
  from 16

let with_seed seed n =
  let initial = power_of_two n in
  { count = 0; chains = Array.make initial End; seed; initial; walked = false }

let create ?(random = !randomized) n = with_seed (if random then random_seed () else 0) n
let length t = t.count
let clear t = if t.count > 0 then (t.count <- 0; Array.fill t.chains 0 (Array.length t.chains) End)
let reset t = if Array.length t.chains = t.initial then clear t else (t.count <- 0; t.chains <- Array.make t.initial End)

let rec copy_chain = function
  | End -> End
  | Binding { hash; key; value; next } -> Binding { hash; key; value; next = copy_chain next }

let copy t = { t with chains = Array.map copy_chain t.chains; walked = false }
let slot chains hash = hash land Prim_.sub (Array.length chains) 1
let chain t hash = Array.unsafe_get t.chains (slot t.chains hash)

(* Makes [next] follow [previous], or else begin the chain at i. *)
let link chains i previous next =
  match previous with End -> Array.unsafe_set chains i next | Binding b -> b.next <- next

(* Each chain splits in two, by one more bit of the hash. *)
let grow t =
  let old = if t.walked then Array.map copy_chain t.chains else t.chains in
  let n = Array.length old in
  let chains = Array.make (2 * n) End in
  let rec split i low high = function
    | End -> link chains i low End; link chains (i + n) high End
    | Binding { hash; next; _ } as binding ->
      if hash land n = 0 then (link chains i low binding; split i binding high next)
      else (link chains (i + n) high binding; split i low binding next)
  in
  Array.iteri (fun i chain -> split i End End chain) old;
  t.chains <- chains

let insert t hash key value =
  let chains = t.chains in
  let i = slot chains hash in
  Array.unsafe_set chains i (Binding { hash; key; value; next = Array.unsafe_get chains i });
  t.count <- t.count + 1;
  if t.count > 2 * Array.length chains then grow t

(* Traversal *)

let walking t work =
  let was = t.walked in
  t.walked <- true;
  let result = try work t.chains with e -> t.walked <- was; raise e in
  t.walked <- was;
  result

let fold f t init =
  let rec along acc = function End -> acc | Binding { key; value; next; _ } -> along (f key value acc) next in
  walking t (fun chains -> Array.fold_left along init chains)

let iter f t = fold (fun key value () -> f key value) t ()

let filter_map_inplace f t =
  let rec along chains i previous = function
    | End -> ()
    | Binding b as binding ->
      let next = b.next in
      (match f b.key b.value with
       | Some value -> b.value <- value; along chains i binding next
       | None -> t.count <- t.count - 1; link chains i previous next; along chains i previous next)
  in
  walking t (fun chains -> Array.iteri (fun i chain -> along chains i End chain) chains)

let to_seq t : ('k * 'v) Seq.t =
  let chains = t.chains in
  let rec from i = function
    | Binding { key; value; next; _ } -> Seq.Cons ((key, value), fun () -> from i next)
    | End -> if i < Array.length chains then from (i + 1) (Array.unsafe_get chains i) else Seq.Nil
  in
  fun () -> from 0 End

let to_seq_keys t = Seq.map fst (to_seq t)
let to_seq_values t = Seq.map snd (to_seq t)

let stats t =
  let rec measure n = function End -> n | Binding b -> measure (n + 1) b.next in
  let lengths = Array.map (measure 0) t.chains in
  let max_bucket_length = Array.fold_left max 0 lengths in
  let bucket_histogram = Array.make (max_bucket_length + 1) 0 in
  Array.iter (fun n -> bucket_histogram.(n) <- bucket_histogram.(n) + 1) lengths;
  { num_bindings = t.count; num_buckets = Array.length lengths; max_bucket_length; bucket_histogram }

(* The operations on keys. A key's type may have a parameter, so that the generic table is an instance too. *)
module Keyed (Key : sig
  type 'k t

  val hash : int -> 'k t -> int
  val equal : 'k t -> 'k t -> bool
end) =
struct
  (* The chain from its first binding of the key on. *)
  let rec seek hash key = function
    | Binding b when not (b.hash = hash && Key.equal key b.key) -> seek hash key b.next
    | rest -> rest

  let lookup t key = let hash = Key.hash t.seed key in seek hash key (chain t hash)
  let mem t key = match lookup t key with Binding _ -> true | End -> false
  let find t key = match lookup t key with Binding b -> b.value | End -> raise Not_found
  let find_opt t key = match lookup t key with Binding b -> Some b.value | End -> None
  let add t key value = insert t (Key.hash t.seed key) key value

  let find_all t key =
    let hash = Key.hash t.seed key in
    let rec from chain = match seek hash key chain with End -> [] | Binding b -> b.value :: from b.next in
    from (chain t hash)

  let replace t key value =
    let hash = Key.hash t.seed key in
    match seek hash key (chain t hash) with
    | Binding b -> b.key <- key; b.value <- value
    | End -> insert t hash key value

  let remove t key =
    let hash = Key.hash t.seed key in
    let rec along previous = function
      | End -> ()
      | Binding b as binding ->
        if b.hash = hash && Key.equal b.key key then
          (t.count <- t.count - 1; link t.chains (slot t.chains hash) previous b.next)
        else along binding b.next
    in
    along End (chain t hash)

  let add_seq t bindings = Seq.iter (fun (key, value) -> add t key value) bindings
  let replace_seq t bindings = Seq.iter (fun (key, value) -> replace t key value) bindings
  let fill t bindings = replace_seq t bindings; t
end
