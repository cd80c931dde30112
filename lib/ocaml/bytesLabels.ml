include Bytes

include Labelled_.Sequence (struct
  include Bytes

  type 'a sequence = t
  type 'a element = char
end)

let blit ~src ~src_pos ~dst ~dst_pos ~len = blit src src_pos dst dst_pos len
let concat ~sep parts = concat sep parts
let split_on_char ~sep a = split_on_char sep a
let unsafe_blit ~src ~src_pos ~dst ~dst_pos ~len = unsafe_blit src src_pos dst dst_pos len
let sub_string a ~pos ~len = sub_string a pos len
let extend a ~left ~right = extend a left right
let fill a ~pos ~len c = fill a pos len c
let unsafe_fill a ~pos ~len c = unsafe_fill a pos len c
let blit_string ~src ~src_pos ~dst ~dst_pos ~len = blit_string src src_pos dst dst_pos len
let unsafe_blit_string ~src ~src_pos ~dst ~dst_pos ~len = unsafe_blit_string src src_pos dst dst_pos len
