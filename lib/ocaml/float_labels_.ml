(* Float.ArrayLabels. *)
include Float_array_

let init n ~f = init n f
let sub a ~pos ~len = sub a pos len
let blit ~src ~src_pos ~dst ~dst_pos ~len = blit src src_pos dst dst_pos len
let fold_left ~f ~init a = fold_left f init a
let fold_right ~f a ~init = fold_right f a init
let iter ~f a = iter f a
let iteri ~f a = iteri f a
let map ~f a = map f a
let mapi ~f a = mapi f a
let for_all ~f a = for_all f a
let exists ~f a = exists f a
let make_matrix ~dimx ~dimy x = make_matrix dimx dimy x
let init_matrix ~dimx ~dimy ~f = init_matrix dimx dimy f
let fill a ~pos ~len x = fill a pos len x
let iter2 ~f a b = iter2 f a b
let map2 ~f a b = map2 f a b
let mem x ~set = mem x set
let sort ~cmp a = sort cmp a
let stable_sort ~cmp a = stable_sort cmp a
let fast_sort ~cmp a = fast_sort cmp a
let map_inplace ~f a = map_inplace f a
let mapi_inplace ~f a = mapi_inplace f a
let find_opt ~f a = find_opt f a
let find_index ~f a = find_index f a
let find_map ~f a = find_map f a
let find_mapi ~f a = find_mapi f a
let mem_ieee x ~set = mem_ieee x set
let map_to_array ~f a = map_to_array f a
let map_from_array ~f a = map_from_array f a
