type 'a t = 'a Weak_cell_.t array

let create length =
  if length < 0 || length > Sys.max_array_length - 2 then invalid_arg "Weak.create";
  Array.make length Weak_cell_.Empty

let length = Array.length
let cell = function None -> Weak_cell_.Empty | Some x -> Weak_cell_.keep_holders (); Weak_cell_.make x
let read name cells i = Core_.check_range name (length cells) i 1; Weak_cell_.get (Array.unsafe_get cells i)
let get cells i = read "Weak.get" cells i
let get_copy cells i = read "Weak.get_copy" cells i
let check cells i = Option.is_some (read "Weak.check" cells i)
let set cells i x = Core_.check_range "Weak.set" (length cells) i 1; Array.unsafe_set cells i (cell x)
let fill cells at count x = Core_.check_range "Weak.fill" (length cells) at count; Array.fill cells at count (cell x)
let blit (source : 'a t) from (target : 'a t) at count = Core_.checked_copy "Weak.blit" source from target at count

module type S = Weak_sig_.Set

module Make (H : Hashtbl.HashedType) = struct
  type data = H.t
  type t = (data Weak_cell_.t, unit) Table_.table

  let create size : t = Table_.with_seed 0 size
  let clear = Table_.clear
  let matching x cell = match Weak_cell_.get cell with Some y as found when H.equal y x -> found | _ -> None
  let insert t hash x = Weak_table_.add Weak_cell_.is_alive t hash (Weak_cell_.make x)
  let add t x = insert t (H.hash x) x

  let merge t x =
    let hash = H.hash x in
    match Weak_table_.find t hash (matching x) with Some y -> y | None -> insert t hash x; x

  let remove t x = Weak_table_.remove t (H.hash x) (matching x)
  let find_opt t x = Weak_table_.find t (H.hash x) (matching x)
  let find_all t x = Weak_table_.find_all t (H.hash x) (matching x)
  let find t x = match find_opt t x with Some y -> y | None -> raise Not_found
  let mem t x = Option.is_some (find_opt t x)
  let fold f t init = Table_.fold (fun cell () acc -> match Weak_cell_.get cell with Some x -> f x acc | None -> acc) t init
  let iter f t = fold (fun x () -> f x) t ()
  let count t = fold (fun _ n -> n + 1) t 0

  let stats t =
    let { Table_.num_bindings; num_buckets; max_bucket_length; bucket_histogram } = Table_.stats t in
    let rec ranked rank length =
      if rank < bucket_histogram.(length) then length else ranked (rank - bucket_histogram.(length)) (length + 1)
    in
    (num_buckets, count t, num_bindings, ranked 0 0, ranked (num_buckets / 2) 0, max_bucket_length)
end
