(* What Int32, Int64 and Nativeint share. *)
open Stdlib

module type S = sig
  type t

  val zero : t
  val one : t
  val minus_one : t
  val min_int : t
  val max_int : t
  val of_int : int -> t
  val to_int : t -> int
  val unsigned_to_int : t -> int option
  val of_float : float -> t
  val to_float : t -> float
  val of_string_opt : string -> t option
  val of_string : string -> t
  val to_string : t -> string
  val add : t -> t -> t
  val sub : t -> t -> t
  val mul : t -> t -> t
  val neg : t -> t
  val succ : t -> t
  val pred : t -> t
  val abs : t -> t
  val div : t -> t -> t
  val rem : t -> t -> t
  val unsigned_div : t -> t -> t
  val unsigned_rem : t -> t -> t
  val logand : t -> t -> t
  val logor : t -> t -> t
  val logxor : t -> t -> t
  val lognot : t -> t
  val shift_left : t -> int -> t
  val shift_right : t -> int -> t
  val shift_right_logical : t -> int -> t
  val compare : t -> t -> int
  val unsigned_compare : t -> t -> int
  val equal : t -> t -> bool
  val min : t -> t -> t
  val max : t -> t -> t
  val seeded_hash : int -> t -> int
  val hash : t -> int
end

module Make (Word : sig
  type t

  val name : string
  val bits : int
end) : S with type t = Word.t = struct
  type t = Word.t

  include Scalar_.Make (Word)

  let add = Prim_.add
  let sub = Prim_.sub
  let mul = Prim_.mul
  let logand = Prim_.logand
  let logor = Prim_.logor
  let logxor = Prim_.logxor
  let shift_left = Prim_.shift_left
  let shift_right = Prim_.shift_right
  let shift_right_logical = Prim_.shift_right_logical
  let of_int (n : int) : t = Prim_.resize n
  let to_int (n : t) : int = if Word.bits < 64 then Prim_.resize n else Core_.int_of_word n
  let zero = of_int 0
  let one = of_int 1
  let minus_one = of_int (-1)
  let min_int = shift_left one (Word.bits - 1)
  let max_int = sub min_int one
  let neg n = sub zero n
  let succ n = add n one
  let pred n = sub n one
  let abs n = if n < zero then neg n else n
  let lognot n = logxor n minus_one
  let min = min
  let max = max

  let nonzero n = if n = zero then raise Division_by_zero else n
  let div a b = if b = minus_one then neg a else Prim_.quot a (nonzero b)
  let rem a b = if b = minus_one then zero else Prim_.rem a (nonzero b)
  let unsigned_div a b = Prim_.unsigned_quot a (nonzero b)
  let unsigned_rem a b = Prim_.unsigned_rem a (nonzero b)
  let unsigned_compare a b = compare (sub a min_int) (sub b min_int)

  let unsigned_to_int (n : t) : int option =
    let wide : int64 = Prim_.unsigned_resize n in
    if Prim_.unsigned_less wide 0x4000_0000_0000_0000L then Some (Prim_.resize wide) else None

  let to_float (n : t) = Prim_.word_to_float n
  let of_float x : t = if abs_float x < -.to_float min_int then Prim_.float_to_word x else min_int
  let to_string (n : t) = Core_.decimal (Prim_.resize n)
  let of_string_opt text : t option = match Numeral_.parse Word.bits text with Some n -> Some (Prim_.resize n) | None -> None
  let of_string text = match of_string_opt text with Some n -> n | None -> failwith (Word.name ^ ".of_string")
end
