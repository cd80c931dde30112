module type OrderedType = Tree_sig_.ORDERED
module type S = Tree_sig_.SET

(* In place of a value: comparison and hashing skip it, and so see the node that OCaml has. *)
type nothing = Unseen_

module Make (Ord : OrderedType) = struct
  include Tree_
  include Ordered (Ord)

  type elt = Ord.t
  type t = (elt, nothing) tree

  let singleton x = singleton x Unseen_
  let add x s = bind x Unseen_ s

  (* Searching *)

  let root = function Node n -> n.key | Leaf -> raise Not_found
  let root_opt = function Node n -> Some n.key | Leaf -> None
  let find x s = root (locate x s)
  let find_opt x s = root_opt (locate x s)
  let find_first p s = root (first_where p s)
  let find_first_opt p s = root_opt (first_where p s)
  let find_last p s = root (last_where p s)
  let find_last_opt p s = root_opt (last_where p s)
  let min_elt s = root (leftmost s)
  let min_elt_opt s = root_opt (leftmost s)
  let max_elt s = root (rightmost s)
  let max_elt_opt s = root_opt (rightmost s)
  let choose = min_elt
  let choose_opt = min_elt_opt

  (* Two sets. One is split at the root of the other. *)

  let split x s = let below, found, above = split x s in (below, Option.is_some found, above)

  let rec union a b =
    match a, b with
    | Leaf, s | s, Leaf -> s
    | Node m, Node n ->
      if n.height = 1 then add n.key a
      else if m.height = 1 then add m.key b
      else if m.height >= n.height then
        let below, _, above = split m.key b in
        join (union m.left below) m.key Unseen_ (union m.right above)
      else
        let below, _, above = split n.key a in
        join (union below n.left) n.key Unseen_ (union above n.right)

  (* The elements of a that are in b, or else those that are not. *)
  let rec select ~shared a b =
    match a, b with
    | Leaf, _ -> Leaf
    | _, Leaf -> if shared then Leaf else a
    | Node n, _ ->
      let below, found, above = split n.key b in
      let right = select ~shared n.right above in
      let left = select ~shared n.left below in
      if found = shared then join left n.key Unseen_ right else concat left right

  let inter a b = select ~shared:true a b
  let diff a b = select ~shared:false a b

  let rec disjoint a b =
    match a, b with
    | Leaf, _ | _, Leaf -> true
    | Node n, _ ->
      a != b && (let below, found, above = split n.key b in (not found) && disjoint n.left below && disjoint n.right above)

  (* The part of a on one side of its root is sought in one subtree of b, and the rest in the whole. *)
  let rec subset a b =
    match a, b with
    | Leaf, _ -> true
    | _, Leaf -> false
    | Node m, Node n ->
      let c = Ord.compare m.key n.key in
      if c = 0 then subset m.left n.left && subset m.right n.right
      else if c < 0 then subset (Node { m with right = Leaf }) n.left && subset m.right b
      else subset (Node { m with left = Leaf }) n.right && subset m.left b

  let compare a b = compare_with (fun Unseen_ Unseen_ -> 0) a b
  let equal a b = compare a b = 0

  (* Traversal *)

  let fold f s init = fold (fun x Unseen_ acc -> f x acc) s init
  let iter f s = iter (fun x Unseen_ -> f x) s
  let exists p s = exists (fun x Unseen_ -> p x) s
  let for_all p s = for_all (fun x Unseen_ -> p x) s
  let filter p s = filter (fun x Unseen_ -> p x) s
  let partition p s = partition (fun x Unseen_ -> p x) s

  (* As join, for parts that may be out of order. *)
  let gather left x right =
    if (is_empty left || Ord.compare (max_elt left) x < 0) && (is_empty right || Ord.compare x (min_elt right) < 0) then
      join left x Unseen_ right
    else union left (add x right)

  let filter_map f s =
    let combine s left x Unseen_ image right =
      match image with
      | Some y -> if Prim_.identical x y && has_children s left right then s else gather left y right
      | None -> bridge (fun left x Unseen_ right -> gather left x right) left right
    in
    rebuild Leaf (fun x Unseen_ -> f x) combine s

  let map f s = filter_map (fun x -> Some (f x)) s

  (* Conversions *)

  let element x Unseen_ = x
  let elements s = list_of element s
  let to_list = elements
  let to_seq s = seq_of element ascend (ascend s Done)
  let to_rev_seq s = seq_of element descend (descend s Done)
  let to_seq_from x s = seq_of element ascend (cursor_from x s)
  let add_seq items s = Seq.fold_left (fun s x -> add x s) s items
  let of_seq items = add_seq items Leaf

  (* A tree of the first n of some ascending elements, and the others. *)
  let rec of_sorted n items =
    if n = 0 then (Leaf, items)
    else
      match of_sorted (n / 2) items with
      | left, x :: later ->
        let right, others = of_sorted (n - (n / 2) - 1) later in
        (node left x Unseen_ right, others)
      | result -> result

  let of_list items =
    if List.compare_length_with items 5 <= 0 then List.fold_left (fun s x -> add x s) Leaf items
    else
      let sorted = List.sort_uniq Ord.compare items in
      fst (of_sorted (List.length sorted) sorted)
end
