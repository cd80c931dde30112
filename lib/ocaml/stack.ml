type !'a t = { mutable items : 'a list; mutable count : int }

exception Empty

let create () = { items = []; count = 0 }
let clear s = s.items <- []; s.count <- 0
let copy s = { items = s.items; count = s.count }
let length s = s.count
let is_empty s = List.is_empty s.items
let push x s = s.items <- x :: s.items; s.count <- s.count + 1
let pop_opt s = match s.items with [] -> None | x :: rest -> s.items <- rest; s.count <- s.count - 1; Some x
let top_opt s = match s.items with [] -> None | x :: _ -> Some x
let present = function Some x -> x | None -> raise Empty
let pop s = present (pop_opt s)
let top s = present (top_opt s)
let drop s = ignore (pop s)
let iter f s = List.iter f s.items
let fold f init s = List.fold_left f init s.items
let to_seq s = List.to_seq s.items
let add_seq s items = Seq.iter (fun x -> push x s) items
let of_seq items = let s = create () in add_seq s items; s
