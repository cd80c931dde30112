(* Hash tables whose entries die. An entry takes the place of a key in Table_, under the hash of what it points to. *)
open Stdlib
open Table_

let clean is_alive t = filter_map_inplace (fun entry () -> if is_alive entry then Some () else None) t

(* A full table first drops its dead, and grows unless those were half of it. *)
let add is_alive t hash entry =
  if t.count >= 2 * Array.length t.chains then begin
    clean is_alive t;
    if t.count > Array.length t.chains then grow t
  end;
  insert t hash entry ()

(* These take a function that gives something for the entries sought, and None for the rest. *)

let rec search hash query = function
  | End -> None
  | Binding b -> (
    match if b.hash = hash then query b.key else None with None -> search hash query b.next | found -> found)

let find t hash query = search hash query (chain t hash)

let find_all t hash query =
  let rec from = function
    | End -> []
    | Binding b -> (
      match if b.hash = hash then query b.key else None with None -> from b.next | Some x -> x :: from b.next)
  in
  from (chain t hash)

let remove t hash query =
  let rec along previous = function
    | End -> ()
    | Binding b as binding ->
      if b.hash = hash && Option.is_some (query b.key) then begin
        t.count <- t.count - 1;
        link t.chains (slot t.chains hash) previous b.next
      end
      else along binding b.next
  in
  along End (chain t hash)

let stats_alive is_alive t = let alive = copy t in clean is_alive alive; stats alive
