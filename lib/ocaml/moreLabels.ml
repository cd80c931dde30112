module Hashtbl = struct
  module Labelled (Plain : Hashtbl.S) = struct
    include Plain

    let add t ~key ~data = add t key data
    let replace t ~key ~data = replace t key data
    let fold ~f t ~init = fold (fun key data acc -> f ~key ~data acc) t init
    let iter ~f t = iter (fun key data -> f ~key ~data) t
    let filter_map_inplace ~f t = filter_map_inplace (fun key data -> f ~key ~data) t
  end

  module type HashedType = Hashtbl.HashedType
  module type SeededHashedType = Hashtbl.SeededHashedType
  module type S = Labels_sig_.TABLE
  module type SeededS = Labels_sig_.SEEDED_TABLE

  module Make (H : HashedType) = Labelled (Hashtbl.Make (H))

  module MakeSeeded (H : SeededHashedType) = struct
    module Seeded = Hashtbl.MakeSeeded (H)

    include Labelled (struct
      include Seeded

      let create n = create n
    end)

    let create = Seeded.create
  end

  open Hashtbl

  type ('k, 'v) t = ('k, 'v) Hashtbl.t

  type statistics = Hashtbl.statistics = {
    num_bindings : int;
    num_buckets : int;
    max_bucket_length : int;
    bucket_histogram : int array;
  }

  let add t ~key ~data = add t key data
  let replace t ~key ~data = replace t key data
  let fold ~f t ~init = fold (fun key data acc -> f ~key ~data acc) t init
  let iter ~f t = iter (fun key data -> f ~key ~data) t
  let filter_map_inplace ~f t = filter_map_inplace (fun key data -> f ~key ~data) t
  let create = create
  let length = length
  let clear = clear
  let reset = reset
  let copy = copy
  let mem = mem
  let find = find
  let find_opt = find_opt
  let find_all = find_all
  let remove = remove
  let to_seq = to_seq
  let to_seq_keys = to_seq_keys
  let to_seq_values = to_seq_values
  let add_seq = add_seq
  let replace_seq = replace_seq
  let of_seq = of_seq
  let stats = stats
  let rebuild = rebuild
  let randomize = randomize
  let is_randomized = is_randomized
  let hash = hash
  let seeded_hash = seeded_hash
  let hash_param = hash_param
  let seeded_hash_param = seeded_hash_param
end

module Set = struct
  module type OrderedType = Set.OrderedType
  module type S = Labels_sig_.SET

  module Make (Ord : OrderedType) = struct
    include Set.Make (Ord)

    let fold ~f s ~init = fold f s init
    let find_first ~f s = find_first f s
    let find_first_opt ~f s = find_first_opt f s
    let find_last ~f s = find_last f s
    let find_last_opt ~f s = find_last_opt f s
    let iter ~f s = iter f s
    let exists ~f s = exists f s
    let for_all ~f s = for_all f s
    let filter ~f s = filter f s
    let partition ~f s = partition f s
    let filter_map ~f s = filter_map f s
    let map ~f s = map f s
  end
end

module Map = struct
  module type OrderedType = Map.OrderedType
  module type S = Labels_sig_.MAP

  module Make (Ord : OrderedType) = struct
    include Map.Make (Ord)

    let add ~key ~data m = add key data m
    let update ~key ~f m = update key f m
    let add_to_list ~key ~data m = add_to_list key data m
    let merge ~f a b = merge f a b
    let union ~f a b = union f a b
    let compare ~cmp a b = compare cmp a b
    let equal ~cmp a b = equal cmp a b
    let fold ~f m ~init = fold (fun key data acc -> f ~key ~data acc) m init
    let iter ~f m = iter (fun key data -> f ~key ~data) m
    let find_first ~f m = find_first f m
    let find_first_opt ~f m = find_first_opt f m
    let find_last ~f m = find_last f m
    let find_last_opt ~f m = find_last_opt f m
    let exists ~f m = exists f m
    let for_all ~f m = for_all f m
    let filter ~f m = filter f m
    let partition ~f m = partition f m
    let filter_map ~f m = filter_map f m
    let mapi ~f m = mapi f m
    let map ~f m = map f m
  end
end
