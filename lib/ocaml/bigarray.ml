include Big_kinds_
open Big_

module Genarray = struct
  include Common

  let create = create
  let num_dims t = Array.length t.dims
  let dims t = Array.copy t.dims
  let nth_dim t d = if d < 0 || d >= num_dims t then invalid_arg "Bigarray.dim" else t.dims.(d)
  let get t indices = load t (element "Bigarray.get" t indices)
  let set t indices x = save t (element "Bigarray.set" t indices) x
  let sub_left = sub
  let sub_right = sub
  let slice_left = slice
  let slice_right = slice

  let init kind layout dims f =
    let t = create kind layout dims and rank = Array.length dims and low = origin layout in
    let indices = Array.make rank low and next = ref 0 in
    let rec fill_from level =
      if level = rank then (save t !next (f indices); incr next)
      else begin
        let d = from_major t rank level in
        for i = low to t.dims.(d) + low - 1 do indices.(d) <- i; fill_from (level + 1) done
      end
    in
    fill_from 0;
    t
end

module Array0 = struct
  include Common

  let create kind layout = create kind layout [||]
  let get t = load t 0
  let set t x = save t 0 x
  let init kind layout x = let t = create kind layout in set t x; t
  let of_value = init
end

module Array1 = struct
  include Common

  let create kind layout dim = create kind layout [| dim |]
  let dim t = t.dim1
  let[@inline] get t i = load t (checked t t.dim1 i)
  let[@inline] set t i x = save t (checked t t.dim1 i) x
  let[@inline] unsafe_get t i = load t (unchecked t t.dim1 i)
  let[@inline] unsafe_set t i x = save t (unchecked t t.dim1 i) x
  let sub = sub
  let slice t i = slice t [| i |]

  let init kind layout dim f =
    let t = create kind layout dim in
    for i = 0 to dim - 1 do save t i (f (i + origin layout)) done;
    t

  let of_array kind layout data = init kind layout (Array.length data) (fun i -> data.(i - origin layout))
end

let[@inline] nest outer dim inner = Prim_.add (Prim_.mul outer dim) inner
let first_length data = if Array.length data = 0 then 0 else Array.length data.(0)
let all_have length data = Array.for_all (fun row -> Array.length row = length) data

module Array2 = struct
  include Common

  let create kind layout dim1 dim2 = create kind layout [| dim1; dim2 |]
  let dim1 t = t.dim1
  let dim2 t = t.dim2
  let[@inline] at t i j = if is_fortran t then nest j t.dim1 i else nest i t.dim2 j
  let[@inline] checked_at t i j = at t (checked t t.dim1 i) (checked t t.dim2 j)
  let[@inline] unchecked_at t i j = at t (unchecked t t.dim1 i) (unchecked t t.dim2 j)
  let[@inline] get t i j = load t (checked_at t i j)
  let[@inline] set t i j x = save t (checked_at t i j) x
  let[@inline] unsafe_get t i j = load t (unchecked_at t i j)
  let[@inline] unsafe_set t i j x = save t (unchecked_at t i j) x
  let sub_left = sub
  let sub_right = sub
  let slice_left t i = slice t [| i |]
  let slice_right = slice_left
  let init kind layout dim1 dim2 f = Genarray.init kind layout [| dim1; dim2 |] (fun i -> f i.(0) i.(1))

  let of_array kind layout data =
    let dim2 = first_length data and low = origin layout in
    if not (all_have dim2 data) then invalid_arg "Bigarray.Array2.of_array: non-rectangular data";
    init kind layout (Array.length data) dim2 (fun i j -> data.(i - low).(j - low))
end

module Array3 = struct
  include Common

  let create kind layout dim1 dim2 dim3 = create kind layout [| dim1; dim2; dim3 |]
  let dim1 t = t.dim1
  let dim2 t = t.dim2
  let dim3 t = t.dim3
  let[@inline] at t i j k = if is_fortran t then nest (nest k t.dim2 j) t.dim1 i else nest (nest i t.dim2 j) t.dim3 k
  let[@inline] checked_at t i j k = at t (checked t t.dim1 i) (checked t t.dim2 j) (checked t t.dim3 k)
  let[@inline] unchecked_at t i j k = at t (unchecked t t.dim1 i) (unchecked t t.dim2 j) (unchecked t t.dim3 k)
  let[@inline] get t i j k = load t (checked_at t i j k)
  let[@inline] set t i j k x = save t (checked_at t i j k) x
  let[@inline] unsafe_get t i j k = load t (unchecked_at t i j k)
  let[@inline] unsafe_set t i j k x = save t (unchecked_at t i j k) x
  let sub_left = sub
  let sub_right = sub
  let slice_left_1 t i j = slice t [| i; j |]
  let slice_right_1 = slice_left_1
  let slice_left_2 t i = slice t [| i |]
  let slice_right_2 = slice_left_2
  let init kind layout dim1 dim2 dim3 f = Genarray.init kind layout [| dim1; dim2; dim3 |] (fun i -> f i.(0) i.(1) i.(2))

  let of_array kind layout data =
    let dim2 = first_length data and low = origin layout in
    let dim3 = if dim2 = 0 then 0 else first_length data.(0) in
    if not (all_have dim2 data && Array.for_all (all_have dim3) data) then
      invalid_arg "Bigarray.Array3.of_array: non-cubic data";
    init kind layout (Array.length data) dim2 dim3 (fun i j k -> data.(i - low).(j - low).(k - low))
end

let of_rank rank t =
  if Genarray.num_dims t = rank then t else invalid_arg ("Bigarray.array" ^ string_of_int rank ^ "_of_genarray")

let array0_of_genarray t = of_rank 0 t
let array1_of_genarray t = of_rank 1 t
let array2_of_genarray t = of_rank 2 t
let array3_of_genarray t = of_rank 3 t
let genarray_of_array0 t = t
let genarray_of_array1 t = t
let genarray_of_array2 t = t
let genarray_of_array3 t = t
let reshape = reshape
let reshape_0 t = reshape t [||]
let reshape_1 t dim = reshape t [| dim |]
let reshape_2 t dim1 dim2 = reshape t [| dim1; dim2 |]
let reshape_3 t dim1 dim2 dim3 = reshape t [| dim1; dim2; dim3 |]
