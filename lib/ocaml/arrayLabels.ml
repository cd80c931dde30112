include Array

include Labelled_.Array (struct
  include Array

  type 'a sequence = 'a array
  type 'a element = 'a
end)

let fold_left_map ~f ~init a = fold_left_map f init a
let for_all2 ~f a b = for_all2 f a b
let exists2 ~f a b = exists2 f a b
let memq x ~set = memq x set
