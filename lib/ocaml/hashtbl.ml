include Table_

type ('k, 'v) t = ('k, 'v) table

module type HashedType = Table_sig_.HashedType
module type SeededHashedType = Table_sig_.SeededHashedType
module type S = Table_sig_.S
module type SeededS = Table_sig_.SeededS

let seeded_hash_param = Prim_.hash
let hash_param meaningful total x = Prim_.hash meaningful total 0 x
let seeded_hash seed x = Prim_.hash 10 100 seed x
let hash x = Prim_.hash 10 100 0 x
let randomize () = randomized := true
let is_randomized () = !randomized

include Keyed (struct
  type 'k t = 'k

  let hash = seeded_hash
  let equal = Core_.same_value
end)

let of_seq bindings = fill (create 16) bindings

let rebuild ?(random = !randomized) t =
  let fresh = with_seed (if random then random_seed () else t.seed) (Array.length t.chains) in
  List.iter (fun (key, value) -> add fresh key value) (fold (fun key value later -> (key, value) :: later) t []);
  { fresh with initial = t.initial }

module MakeSeeded (H : SeededHashedType) = struct
  include Table_

  type key = H.t
  type 'a t = (key, 'a) table

  include Keyed (struct
    type 'k t = key

    let hash = H.seeded_hash
    let equal = H.equal
  end)

  let of_seq bindings = fill (create 16) bindings
end

module Make (H : HashedType) = struct
  include MakeSeeded (struct
    type t = H.t

    let equal = H.equal
    let seeded_hash _ key = H.hash key
  end)

  let create n = with_seed 0 n
  let of_seq bindings = fill (create 16) bindings
end
