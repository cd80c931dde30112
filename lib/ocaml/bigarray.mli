(* Arrays of numbers with any number of dimensions, whose parts and reshapings share their elements. *)

include module type of struct include Big_kinds_ end

module Genarray : sig
  type (!'a, !'b, !'c) t = ('a, 'b, 'c) Big_.t

  val create : ('a, 'b) kind -> 'c layout -> int array -> ('a, 'b, 'c) t
  val init : ('a, 'b) kind -> 'c layout -> int array -> (int array -> 'a) -> ('a, 'b, 'c) t
  val num_dims : ('a, 'b, 'c) t -> int
  val dims : ('a, 'b, 'c) t -> int array
  val nth_dim : ('a, 'b, 'c) t -> int -> int
  val get : ('a, 'b, 'c) t -> int array -> 'a
  val set : ('a, 'b, 'c) t -> int array -> 'a -> unit
  val sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t
  val sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
  val slice_left : ('a, 'b, c_layout) t -> int array -> ('a, 'b, c_layout) t
  val slice_right : ('a, 'b, fortran_layout) t -> int array -> ('a, 'b, fortran_layout) t
  val kind : ('a, 'b, 'c) t -> ('a, 'b) kind
  val layout : ('a, 'b, 'c) t -> 'c layout
  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  val size_in_bytes : ('a, 'b, 'c) t -> int
  val blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit
  val fill : ('a, 'b, 'c) t -> 'a -> unit
end

module Array0 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> ('a, 'b, 'c) t
  val init : ('a, 'b) kind -> 'c layout -> 'a -> ('a, 'b, 'c) t
  val of_value : ('a, 'b) kind -> 'c layout -> 'a -> ('a, 'b, 'c) t
  val get : ('a, 'b, 'c) t -> 'a
  val set : ('a, 'b, 'c) t -> 'a -> unit
  val kind : ('a, 'b, 'c) t -> ('a, 'b) kind
  val layout : ('a, 'b, 'c) t -> 'c layout
  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  val size_in_bytes : ('a, 'b, 'c) t -> int
  val blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit
  val fill : ('a, 'b, 'c) t -> 'a -> unit
end

module Array1 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> ('a, 'b, 'c) t
  val init : ('a, 'b) kind -> 'c layout -> int -> (int -> 'a) -> ('a, 'b, 'c) t
  val of_array : ('a, 'b) kind -> 'c layout -> 'a array -> ('a, 'b, 'c) t
  val dim : ('a, 'b, 'c) t -> int
  val get : ('a, 'b, 'c) t -> int -> 'a
  val set : ('a, 'b, 'c) t -> int -> 'a -> unit
  val unsafe_get : ('a, 'b, 'c) t -> int -> 'a
  val unsafe_set : ('a, 'b, 'c) t -> int -> 'a -> unit
  val sub : ('a, 'b, 'c) t -> int -> int -> ('a, 'b, 'c) t
  val slice : ('a, 'b, 'c) t -> int -> ('a, 'b, 'c) Array0.t
  val kind : ('a, 'b, 'c) t -> ('a, 'b) kind
  val layout : ('a, 'b, 'c) t -> 'c layout
  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  val size_in_bytes : ('a, 'b, 'c) t -> int
  val blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit
  val fill : ('a, 'b, 'c) t -> 'a -> unit
end

module Array2 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> int -> ('a, 'b, 'c) t
  val init : ('a, 'b) kind -> 'c layout -> int -> int -> (int -> int -> 'a) -> ('a, 'b, 'c) t
  val of_array : ('a, 'b) kind -> 'c layout -> 'a array array -> ('a, 'b, 'c) t
  val dim1 : ('a, 'b, 'c) t -> int
  val dim2 : ('a, 'b, 'c) t -> int
  val get : ('a, 'b, 'c) t -> int -> int -> 'a
  val set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit
  val unsafe_get : ('a, 'b, 'c) t -> int -> int -> 'a
  val unsafe_set : ('a, 'b, 'c) t -> int -> int -> 'a -> unit
  val sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t
  val sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
  val slice_left : ('a, 'b, c_layout) t -> int -> ('a, 'b, c_layout) Array1.t
  val slice_right : ('a, 'b, fortran_layout) t -> int -> ('a, 'b, fortran_layout) Array1.t
  val kind : ('a, 'b, 'c) t -> ('a, 'b) kind
  val layout : ('a, 'b, 'c) t -> 'c layout
  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  val size_in_bytes : ('a, 'b, 'c) t -> int
  val blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit
  val fill : ('a, 'b, 'c) t -> 'a -> unit
end

module Array3 : sig
  type (!'a, !'b, !'c) t

  val create : ('a, 'b) kind -> 'c layout -> int -> int -> int -> ('a, 'b, 'c) t
  val init : ('a, 'b) kind -> 'c layout -> int -> int -> int -> (int -> int -> int -> 'a) -> ('a, 'b, 'c) t
  val of_array : ('a, 'b) kind -> 'c layout -> 'a array array array -> ('a, 'b, 'c) t
  val dim1 : ('a, 'b, 'c) t -> int
  val dim2 : ('a, 'b, 'c) t -> int
  val dim3 : ('a, 'b, 'c) t -> int
  val get : ('a, 'b, 'c) t -> int -> int -> int -> 'a
  val set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit
  val unsafe_get : ('a, 'b, 'c) t -> int -> int -> int -> 'a
  val unsafe_set : ('a, 'b, 'c) t -> int -> int -> int -> 'a -> unit
  val sub_left : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) t
  val sub_right : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) t
  val slice_left_1 : ('a, 'b, c_layout) t -> int -> int -> ('a, 'b, c_layout) Array1.t
  val slice_right_1 : ('a, 'b, fortran_layout) t -> int -> int -> ('a, 'b, fortran_layout) Array1.t
  val slice_left_2 : ('a, 'b, c_layout) t -> int -> ('a, 'b, c_layout) Array2.t
  val slice_right_2 : ('a, 'b, fortran_layout) t -> int -> ('a, 'b, fortran_layout) Array2.t
  val kind : ('a, 'b, 'c) t -> ('a, 'b) kind
  val layout : ('a, 'b, 'c) t -> 'c layout
  val change_layout : ('a, 'b, 'c) t -> 'd layout -> ('a, 'b, 'd) t
  val size_in_bytes : ('a, 'b, 'c) t -> int
  val blit : ('a, 'b, 'c) t -> ('a, 'b, 'c) t -> unit
  val fill : ('a, 'b, 'c) t -> 'a -> unit
end

val reshape : ('a, 'b, 'c) Genarray.t -> int array -> ('a, 'b, 'c) Genarray.t
val reshape_0 : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array0.t
val array0_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array0.t
val genarray_of_array0 : ('a, 'b, 'c) Array0.t -> ('a, 'b, 'c) Genarray.t
val reshape_1 : ('a, 'b, 'c) Genarray.t -> int -> ('a, 'b, 'c) Array1.t
val array1_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array1.t
val genarray_of_array1 : ('a, 'b, 'c) Array1.t -> ('a, 'b, 'c) Genarray.t
val reshape_2 : ('a, 'b, 'c) Genarray.t -> int -> int -> ('a, 'b, 'c) Array2.t
val array2_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array2.t
val genarray_of_array2 : ('a, 'b, 'c) Array2.t -> ('a, 'b, 'c) Genarray.t
val reshape_3 : ('a, 'b, 'c) Genarray.t -> int -> int -> int -> ('a, 'b, 'c) Array3.t
val array3_of_genarray : ('a, 'b, 'c) Genarray.t -> ('a, 'b, 'c) Array3.t
val genarray_of_array3 : ('a, 'b, 'c) Array3.t -> ('a, 'b, 'c) Genarray.t
