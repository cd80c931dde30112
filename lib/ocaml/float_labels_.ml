(* Float.ArrayLabels. *)
include Float_array_

include Labelled_.Array (struct
  include Float_array_

  type 'a sequence = t
  type 'a element = float
end)

let mem_ieee x ~set = mem_ieee x set
let map_to_array ~f a = map_to_array f a
let map_from_array ~f a = map_from_array f a
