(* The balanced tree under Map and Set, whose values take no room. The heights of siblings differ by at
   most 2. Programs see the shape, through [=] and the order of some traversals, so it is the one OCaml builds.
   Where nothing changes, the result is the very tree that was given. *)
open Stdlib

type ('k, 'v) tree = Leaf | Node of { left : ('k, 'v) tree; key : 'k; value : 'v; right : ('k, 'v) tree; height : int }

let empty = Leaf
let is_empty = function Leaf -> true | Node _ -> false
let height = function Leaf -> 0 | Node n -> n.height
let node left key value right = Node { left; key; value; right; height = Prim_.add (max (height left) (height right)) 1 }
let singleton key value = Node { left = Leaf; key; value; right = Leaf; height = 1 }

(* Rebalancing *)

let rotate_right left key value right =
  match left with
  | Node { left = a; key = k; value = v; right = Node m; _ } when m.height > height a ->
    node (node a k v m.left) m.key m.value (node m.right key value right)
  | Node l -> node l.left l.key l.value (node l.right key value right)
  | Leaf -> Prim_.unreachable ()

let rotate_left left key value right =
  match right with
  | Node { left = Node m; key = k; value = v; right = b; _ } when m.height > height b ->
    node (node left key value m.left) m.key m.value (node m.right k v b)
  | Node r -> node (node left key value r.left) r.key r.value r.right
  | Leaf -> Prim_.unreachable ()

(* The heights differ by at most 3. *)
let balance left key value right =
  let lean = Prim_.sub (height left) (height right) in
  if lean > 2 then rotate_right left key value right
  else if lean < -2 then rotate_left left key value right
  else node left key value right

(* The heights are free. *)
let rec join left key value right =
  match left, right with
  | Node l, _ when l.height > height right + 2 || is_empty right ->
    balance l.left l.key l.value (join l.right key value right)
  | _, Node r when r.height > height left + 2 || is_empty left ->
    balance (join left key value r.left) r.key r.value r.right
  | _ -> node left key value right

(* The ends *)

let rec leftmost = function Node { left = Node _ as left; _ } -> leftmost left | t -> t
let rec rightmost = function Node { right = Node _ as right; _ } -> rightmost right | t -> t

let rec without_least = function
  | Leaf -> Leaf
  | Node n -> if is_empty n.left then n.right else balance (without_least n.left) n.key n.value n.right

(* Puts two trees together around the least binding of the second. *)
let bridge combine left right =
  if is_empty left then right
  else match leftmost right with Leaf -> left | Node least -> combine left least.key least.value (without_least right)

let concat left right = bridge join left right
let join_if left key value right = match value with Some v -> join left key v right | None -> concat left right

(* The subtree whose key is the first, or the last, for which a monotonic predicate holds. *)
let first_where p t =
  let rec down best = function Leaf -> best | Node n as t -> if p n.key then down t n.left else down best n.right in
  down Leaf t

let last_where p t =
  let rec down best = function Leaf -> best | Node n as t -> if p n.key then down t n.right else down best n.left in
  down Leaf t

(* Traversal *)

let fold f t init =
  let rec over acc = function Leaf -> acc | Node n -> over (f n.key n.value (over acc n.left)) n.right in
  over init t

let iter f t = fold (fun key value () -> f key value) t ()
let rec cardinal = function Leaf -> 0 | Node n -> cardinal n.left + 1 + cardinal n.right

let list_of item t =
  let rec onto later = function Leaf -> later | Node n -> onto (item n.key n.value :: onto later n.right) n.left in
  onto [] t

let exists p t =
  let rec within = function Leaf -> false | Node n -> p n.key n.value || within n.left || within n.right in
  within t

let for_all p t = not (exists (fun key value -> not (p key value)) t)

(* Builds a result from those of the subtrees and of the binding, which are computed in the keys' order. *)
let rebuild leaf visit combine t =
  let rec over = function
    | Leaf -> leaf
    | Node n as t ->
      let left = over n.left in
      let here = visit n.key n.value in
      combine t left n.key n.value here (over n.right)
  in
  over t

let has_children t left right = match t with Node n -> n.left == left && n.right == right | Leaf -> false

let filter p t =
  rebuild Leaf p
    (fun t left key value keep right ->
      if not keep then concat left right else if has_children t left right then t else join left key value right)
    t

let partition p t =
  rebuild (Leaf, Leaf) p
    (fun _ (left_in, left_out) key value keep (right_in, right_out) ->
      if keep then (join left_in key value right_in, concat left_out right_out)
      else (concat left_in right_in, join left_out key value right_out))
    t

(* A place in a traversal: the bindings yet to visit on the path, each with the subtree that follows it. *)
type ('k, 'v) cursor = Done | At of 'k * 'v * ('k, 'v) tree * ('k, 'v) cursor

let rec ascend t later = match t with Leaf -> later | Node n -> ascend n.left (At (n.key, n.value, n.right, later))
let rec descend t later = match t with Leaf -> later | Node n -> descend n.right (At (n.key, n.value, n.left, later))

let seq_of item step cursor : _ Seq.t =
  let rec from cursor () =
    match cursor with Done -> Seq.Nil | At (key, value, t, later) -> Seq.Cons (item key value, from (step t later))
  in
  from cursor

module Ordered (Key : Tree_sig_.ORDERED) = struct
  (* The subtree that has the key at its root. *)
  let rec locate key = function
    | Leaf -> Leaf
    | Node n as t -> let c = Key.compare key n.key in if c = 0 then t else locate key (if c < 0 then n.left else n.right)

  let mem key t = not (is_empty (locate key t))

  (* Replaces that subtree, or the leaf where it would be. A child of the same height leaves its sibling unread. *)
  let change key edit t =
    let rec down = function
      | Leaf -> edit Leaf
      | Node n as t ->
        let c = Key.compare key n.key in
        if c = 0 then edit t
        else if c < 0 then
          let left = down n.left in
          if left == n.left then t
          else if height left = height n.left then Node { n with left }
          else balance left n.key n.value n.right
        else
          let right = down n.right in
          if right == n.right then t
          else if height right = height n.right then Node { n with right }
          else balance n.left n.key n.value right
    in
    down t

  let set_root key value = function
    | Leaf -> singleton key value
    | Node n as t -> if Prim_.identical n.value value then t else Node { n with key; value }

  let remove_root = function Leaf -> Leaf | Node n -> bridge balance n.left n.right
  let bind key value t = change key (fun t -> set_root key value t) t
  let remove key t = change key remove_root t

  let rec split key = function
    | Leaf -> (Leaf, None, Leaf)
    | Node n ->
      let c = Key.compare key n.key in
      if c = 0 then (n.left, Some n.value, n.right)
      else if c < 0 then let below, found, above = split key n.left in (below, found, join above n.key n.value n.right)
      else let below, found, above = split key n.right in (join n.left n.key n.value below, found, above)

  let cursor_from key t =
    let rec down later = function
      | Leaf -> later
      | Node n ->
        let c = Key.compare n.key key in
        if c < 0 then down later n.right
        else let here = At (n.key, n.value, n.right, later) in if c = 0 then here else down here n.left
    in
    down Done t

  let compare_with order a b =
    let rec loop a b =
      match a, b with
      | Done, Done -> 0
      | Done, At _ -> -1
      | At _, Done -> 1
      | At (j, u, s, a), At (k, v, t, b) ->
        let c = match Key.compare j k with 0 -> order u v | c -> c in
        if c <> 0 then c else loop (ascend s a) (ascend t b)
    in
    loop (ascend a Done) (ascend b Done)
end
