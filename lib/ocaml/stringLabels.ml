include String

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
let concat ~sep parts = concat sep parts
let split_on_char ~sep a = split_on_char sep a
let unsafe_blit ~src ~src_pos ~dst ~dst_pos ~len = unsafe_blit src src_pos dst dst_pos len
