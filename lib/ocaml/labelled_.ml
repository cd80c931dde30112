(* The labels that arrays, float arrays, strings and bytes share. *)
open Stdlib

module type Sequence = sig
  type 'a sequence
  type 'a element

  val init : int -> (int -> 'a element) -> 'a sequence
  val sub : 'a sequence -> int -> int -> 'a sequence
  val fold_left : ('acc -> 'a element -> 'acc) -> 'acc -> 'a sequence -> 'acc
  val fold_right : ('a element -> 'acc -> 'acc) -> 'a sequence -> 'acc -> 'acc
  val iter : ('a element -> unit) -> 'a sequence -> unit
  val iteri : (int -> 'a element -> unit) -> 'a sequence -> unit
  val map : ('a element -> 'b element) -> 'a sequence -> 'b sequence
  val mapi : (int -> 'a element -> 'b element) -> 'a sequence -> 'b sequence
  val for_all : ('a element -> bool) -> 'a sequence -> bool
  val exists : ('a element -> bool) -> 'a sequence -> bool
end

module Sequence (S : Sequence) = struct
  let init n ~f = S.init n f
  let sub s ~pos ~len = S.sub s pos len
  let fold_left ~f ~init s = S.fold_left f init s
  let fold_right ~f s ~init = S.fold_right f s init
  let iter ~f s = S.iter f s
  let iteri ~f s = S.iteri f s
  let map ~f s = S.map f s
  let mapi ~f s = S.mapi f s
  let for_all ~f s = S.for_all f s
  let exists ~f s = S.exists f s
end

module type Array = sig
  include Sequence

  val make_matrix : int -> int -> 'a element -> 'a sequence array
  val init_matrix : int -> int -> (int -> int -> 'a element) -> 'a sequence array
  val blit : 'a sequence -> int -> 'a sequence -> int -> int -> unit
  val fill : 'a sequence -> int -> int -> 'a element -> unit
  val iter2 : ('a element -> 'b element -> unit) -> 'a sequence -> 'b sequence -> unit
  val map2 : ('a element -> 'b element -> 'c element) -> 'a sequence -> 'b sequence -> 'c sequence
  val map_inplace : ('a element -> 'a element) -> 'a sequence -> unit
  val mapi_inplace : (int -> 'a element -> 'a element) -> 'a sequence -> unit
  val mem : 'a element -> 'a sequence -> bool
  val find_opt : ('a element -> bool) -> 'a sequence -> 'a element option
  val find_index : ('a element -> bool) -> 'a sequence -> int option
  val find_map : ('a element -> 'b option) -> 'a sequence -> 'b option
  val find_mapi : (int -> 'a element -> 'b option) -> 'a sequence -> 'b option
  val sort : ('a element -> 'a element -> int) -> 'a sequence -> unit
  val stable_sort : ('a element -> 'a element -> int) -> 'a sequence -> unit
end

module Array (A : Array) = struct
  include Sequence (A)

  let make_matrix ~dimx ~dimy x = A.make_matrix dimx dimy x
  let init_matrix ~dimx ~dimy ~f = A.init_matrix dimx dimy f
  let blit ~src ~src_pos ~dst ~dst_pos ~len = A.blit src src_pos dst dst_pos len
  let fill a ~pos ~len x = A.fill a pos len x
  let iter2 ~f a b = A.iter2 f a b
  let map2 ~f a b = A.map2 f a b
  let map_inplace ~f a = A.map_inplace f a
  let mapi_inplace ~f a = A.mapi_inplace f a
  let mem x ~set = A.mem x set
  let find_opt ~f a = A.find_opt f a
  let find_index ~f a = A.find_index f a
  let find_map ~f a = A.find_map f a
  let find_mapi ~f a = A.find_mapi f a
  let sort ~cmp a = A.sort cmp a
  let stable_sort ~cmp a = A.stable_sort cmp a
  let fast_sort = stable_sort
end
