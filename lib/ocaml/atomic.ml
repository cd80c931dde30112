(* There is one domain, so every operation is atomic as it stands. *)
type !'a t = { mutable value : 'a }

let make value = { value }
let make_contended = make
let get r = r.value
let set r x = r.value <- x
let exchange r x = let old = r.value in r.value <- x; old
let compare_and_set r seen x = r.value == seen && (r.value <- x; true)
let fetch_and_add r n = exchange r (r.value + n)
let incr r = r.value <- r.value + 1
let decr r = r.value <- r.value - 1
