module Cell = Weak_cell_

module type S = Weak_sig_.Table
module type SeededS = Weak_sig_.SeededTable

type ('keys, 'd) ephemeron = { keys : 'keys; data : 'd Cell.t }

(* The keys stay alive until the data has its pointer, so that the collector sees either all or none die. *)
let make watch key data =
  let serial = Cell.new_serial () in
  let keys = watch serial key in
  let data = Cell.data serial data in
  Prim_.touch key;
  { keys; data }

let query matches e key = if matches e.keys key then Cell.get e.data else None
let holds equal cell key = match Cell.get cell with Some held -> equal key held | None -> false

module type Keys = sig
  type t
  type cells

  val watch : int -> t -> cells
  val are_alive : cells -> bool
  val matches : cells -> t -> bool
  val hash : int -> t -> int
end

module Table (K : Keys) = struct
  type key = K.t
  type 'a t = ((K.cells, 'a) ephemeron, unit) Table_.table

  let create = Table_.create
  let length = Table_.length
  let clear = Table_.clear
  let reset = Table_.reset
  let copy = Table_.copy
  let stats = Table_.stats
  let is_alive e = K.are_alive e.keys
  let clean t = Weak_table_.clean is_alive t
  let stats_alive t = Weak_table_.stats_alive is_alive t
  let hash (t : 'a t) key = K.hash t.seed key
  let bound key e = query K.matches e key
  let find_opt t key = Weak_table_.find t (hash t key) (bound key)
  let find_all t key = Weak_table_.find_all t (hash t key) (bound key)
  let find t key = match find_opt t key with Some data -> data | None -> raise Not_found
  let mem t key = Option.is_some (find_opt t key)
  let add t key data = Weak_table_.add is_alive t (hash t key) (make K.watch key data)
  let remove t key = Weak_table_.remove t (hash t key) (bound key)
  let replace t key data = remove t key; add t key data
  let add_seq t bindings = Seq.iter (fun (key, data) -> add t key data) bindings
  let replace_seq t bindings = Seq.iter (fun (key, data) -> replace t key data) bindings
  let of_seq bindings = let t = create 16 in replace_seq t bindings; t
end

module Unseeded (H : Hashtbl.HashedType) = struct
  include H

  let seeded_hash _ key = H.hash key
end

let unseeded size = Table_.with_seed 0 size

(* A list of ephemerons, the newest first. *)
module Chain = struct
  let make () = ref []
  let length chain = List.length !chain
  let clear chain = chain := []
  let push chain e = chain := e :: !chain
  let search chain query = List.find_map query !chain

  let drop chain query =
    let rec without = function [] -> [] | e :: rest -> if Option.is_some (query e) then rest else e :: without rest in
    chain := without !chain
end

module K1 = struct
  type ('k, 'd) t = ('k Cell.t, 'd) ephemeron

  let make key data = make Cell.key key data
  let query e key = query (holds ( == )) e key

  module MakeSeeded (H : Hashtbl.SeededHashedType) = Table (struct
    type t = H.t
    type cells = H.t Cell.t

    let watch = Cell.key
    let are_alive = Cell.is_alive
    let matches cell key = holds H.equal cell key
    let hash = H.seeded_hash
  end)

  module Make (H : Hashtbl.HashedType) = struct
    include MakeSeeded (Unseeded (H))

    let create = unseeded
  end

  module Bucket = struct
    type nonrec ('k, 'd) t = ('k, 'd) t list ref

    let add bucket key data = Chain.push bucket (make key data)
    let find bucket key = Chain.search bucket (fun e -> query e key)
    let remove bucket key = Chain.drop bucket (fun e -> query e key)

    include Chain
  end
end

module K2 = struct
  type ('k1, 'k2, 'd) t = ('k1 Cell.t * 'k2 Cell.t, 'd) ephemeron

  let watch serial (key1, key2) = (Cell.key serial key1, Cell.key serial key2)
  let both equal1 equal2 (cell1, cell2) (key1, key2) = holds equal1 cell1 key1 && holds equal2 cell2 key2
  let make key1 key2 data = make watch (key1, key2) data
  let query e key1 key2 = query (both ( == ) ( == )) e (key1, key2)

  module MakeSeeded (H1 : Hashtbl.SeededHashedType) (H2 : Hashtbl.SeededHashedType) = Table (struct
    type t = H1.t * H2.t
    type cells = H1.t Cell.t * H2.t Cell.t

    let watch = watch
    let are_alive (cell1, cell2) = Cell.is_alive cell1 && Cell.is_alive cell2
    let matches cells keys = both H1.equal H2.equal cells keys
    let hash seed (key1, key2) = (31 * H1.seeded_hash seed key1) + H2.seeded_hash seed key2
  end)

  module Make (H1 : Hashtbl.HashedType) (H2 : Hashtbl.HashedType) = struct
    include MakeSeeded (Unseeded (H1)) (Unseeded (H2))

    let create = unseeded
  end

  module Bucket = struct
    type nonrec ('k1, 'k2, 'd) t = ('k1, 'k2, 'd) t list ref

    let add bucket key1 key2 data = Chain.push bucket (make key1 key2 data)
    let find bucket key1 key2 = Chain.search bucket (fun e -> query e key1 key2)
    let remove bucket key1 key2 = Chain.drop bucket (fun e -> query e key1 key2)

    include Chain
  end
end

module Kn = struct
  type ('k, 'd) t = ('k Cell.t array, 'd) ephemeron

  let watch serial keys = Array.map (Cell.key serial) keys
  let all equal cells keys = Array.length cells = Array.length keys && Array.for_all2 (holds equal) cells keys
  let make keys data = make watch keys data
  let query e keys = query (all ( == )) e keys

  module MakeSeeded (H : Hashtbl.SeededHashedType) = Table (struct
    type t = H.t array
    type cells = H.t Cell.t array

    let watch = watch
    let are_alive cells = Array.for_all Cell.is_alive cells
    let matches cells keys = all H.equal cells keys
    let hash seed keys = Array.fold_left (fun sum key -> (31 * sum) + H.seeded_hash seed key) 0 keys
  end)

  module Make (H : Hashtbl.HashedType) = struct
    include MakeSeeded (Unseeded (H))

    let create = unseeded
  end

  module Bucket = struct
    type nonrec ('k, 'd) t = ('k, 'd) t list ref

    let add bucket keys data = Chain.push bucket (make keys data)
    let find bucket keys = Chain.search bucket (fun e -> query e keys)
    let remove bucket keys = Chain.drop bucket (fun e -> query e keys)

    include Chain
  end
end
