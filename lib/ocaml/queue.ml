type 'a chain = End | Link of { item : 'a; mutable next : 'a chain }
type !'a t = { mutable count : int; mutable front : 'a chain; mutable back : 'a chain }

exception Empty

let create () = { count = 0; front = End; back = End }
let clear q = q.count <- 0; q.front <- End; q.back <- End
let length q = q.count
let is_empty q = q.count = 0

let attach q first last count =
  (match q.back with End -> q.front <- first | Link link -> link.next <- first);
  q.back <- last;
  q.count <- q.count + count

let add item q = let link = Link { item; next = End } in attach q link link 1
let push = add
let transfer source target = if source.count > 0 then (attach target source.front source.back source.count; clear source)
let peek_opt q = match q.front with End -> None | Link { item; _ } -> Some item

(* The traversals of any queue that may be under way, and so may still need a link that has been taken. *)
let walks = ref 0

let take_opt q =
  match q.front with
  | End -> None
  | Link link ->
    q.front <- link.next;
    (* A dead link in the old generation would keep all later ones alive through minor collections. *)
    if !walks = 0 then link.next <- End;
    q.count <- q.count - 1;
    if q.count = 0 then q.back <- End;
    Some link.item

let present = function Some x -> x | None -> raise Empty
let take q = present (take_opt q)
let pop = take
let drop q = ignore (take q)
let peek q = present (peek_opt q)
let top = peek

let fold f init q =
  let rec loop acc = function End -> acc | Link { item; next } -> loop (f acc item) next in
  incr walks;
  let result = try loop init q.front with e -> decr walks; raise e in
  decr walks;
  result

let iter f q = fold (fun () x -> f x) () q
let copy q = let twin = create () in iter (fun x -> add x twin) q; twin
let to_seq q = incr walks; Seq.unfold (function End -> None | Link { item; next } -> Some (item, next)) q.front
let add_seq q items = Seq.iter (fun x -> add x q) items
let of_seq items = let q = create () in add_seq q items; q
