include String

include Labelled_.Sequence (struct
  include String

  type 'a sequence = t
  type 'a element = char
end)

let blit ~src ~src_pos ~dst ~dst_pos ~len = blit src src_pos dst dst_pos len
let concat ~sep parts = concat sep parts
let split_on_char ~sep a = split_on_char sep a
let unsafe_blit ~src ~src_pos ~dst ~dst_pos ~len = unsafe_blit src src_pos dst dst_pos len
