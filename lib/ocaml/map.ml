module type OrderedType = Tree_sig_.ORDERED
module type S = Tree_sig_.MAP

module Make (Ord : OrderedType) = struct
  include Tree_
  include Ordered (Ord)

  type key = Ord.t
  type 'a t = (key, 'a) tree

  let add = bind
  let value_opt = function Node n -> Some n.value | Leaf -> None

  let update key f m =
    change key (fun t -> match f (value_opt t) with Some value -> set_root key value t | None -> remove_root t) m

  let add_to_list key x m = update key (fun old -> Some (x :: Option.value old ~default:[])) m

  (* Searching *)

  let root = function Node n -> (n.key, n.value) | Leaf -> raise Not_found
  let root_opt = function Node n -> Some (n.key, n.value) | Leaf -> None
  let find key m = match locate key m with Node n -> n.value | Leaf -> raise Not_found
  let find_opt key m = value_opt (locate key m)
  let find_first p m = root (first_where p m)
  let find_first_opt p m = root_opt (first_where p m)
  let find_last p m = root (last_where p m)
  let find_last_opt p m = root_opt (last_where p m)
  let min_binding m = root (leftmost m)
  let min_binding_opt m = root_opt (leftmost m)
  let max_binding m = root (rightmost m)
  let max_binding_opt m = root_opt (rightmost m)
  let choose = min_binding
  let choose_opt = min_binding_opt

  (* Two maps. The lower is split at the root of the higher. *)

  (* f sees the keys in descending order. *)
  let merge f a b =
    let rec both a b =
      match a, b with
      | Node m, _ when m.height >= height b ->
        let below, found, above = split m.key b in
        around m.left below m.key (Some m.value) found m.right above
      | _, Node n ->
        let below, found, above = split n.key a in
        around below n.left n.key found (Some n.value) above n.right
      | _, Leaf -> Leaf
    and around a_below b_below key x y a_above b_above =
      let right = both a_above b_above in
      let value = f key x y in
      join_if (both a_below b_below) key value right
    in
    both a b

  (* f sees a key after those of both subtrees. *)
  let union f a b =
    let rec both a b =
      match a, b with
      | Leaf, m | m, Leaf -> m
      | Node m, Node n when m.height >= n.height ->
        let below, found, above = split m.key b in
        let left = both m.left below in
        let right = both m.right above in
        join_if left m.key (match found with Some y -> f m.key m.value y | None -> Some m.value) right
      | _, Node n ->
        let below, found, above = split n.key a in
        let left = both below n.left in
        let right = both above n.right in
        join_if left n.key (match found with Some x -> f n.key x n.value | None -> Some n.value) right
    in
    both a b

  let compare = compare_with
  let equal same a b = compare_with (fun x y -> if same x y then 0 else 1) a b = 0

  (* Traversal *)

  let filter_map f m = rebuild Leaf f (fun _ left key _ value right -> join_if left key value right) m
  let mapi f m = rebuild Leaf f (fun t left key _ value right -> Node { left; key; value; right; height = height t }) m
  let map f m = mapi (fun _ value -> f value) m

  (* Conversions *)

  let pair key value = (key, value)
  let bindings m = list_of pair m
  let to_list = bindings
  let to_seq m = seq_of pair ascend (ascend m Done)
  let to_rev_seq m = seq_of pair descend (descend m Done)
  let to_seq_from key m = seq_of pair ascend (cursor_from key m)
  let add_pair m (key, value) = add key value m
  let add_seq pairs m = Seq.fold_left add_pair m pairs
  let of_seq pairs = add_seq pairs Leaf
  let of_list pairs = List.fold_left add_pair Leaf pairs
end
