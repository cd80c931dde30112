type t = float

include Real_
include Scalar_.Make (struct type t = float end)

external fma : float -> float -> float -> float = "%prim fMulAdd"
external cbrt : float -> float = "%c pure cbrt"
external exp2 : float -> float = "%c pure exp2"
external log2 : float -> float = "%c pure log2"
external erf : float -> float = "%c pure erf"
external erfc : float -> float = "%c pure erfc"
external round : float -> float = "%c pure round"
external next_after : float -> float -> float = "%c pure nextafter"

let zero = 0.
let one = 1.
let minus_one = -1.
let pi = 3.14159265358979323846
let epsilon = epsilon_float
let quiet_nan = nan
let signaling_nan = Prim_.bits_to_float 0x7FF0_0000_0000_0001L
let neg = ( ~-. )
let add = ( +. )
let sub = ( -. )
let mul = ( *. )
let div = ( /. )
let rem = mod_float
let pow = ( ** )
let abs = abs_float
let copy_sign = copysign
let succ x = next_after x infinity
let pred x = next_after x neg_infinity
let of_int = float_of_int
let to_int = int_of_float
let of_string = float_of_string
let of_string_opt = float_of_string_opt
let to_string = string_of_float
let is_nan (x : float) = x <> x
let is_finite x = abs x < infinity
let is_infinite x = abs x = infinity
let is_integer x = is_finite x && trunc x = x
let sign_bit x = Prim_.float_to_bits x < 0L
let equal x y = x = y || (is_nan x && is_nan y)

(* Of two numbers; -0. comes before 0. *)
let before x y = x < y || (x = y && sign_bit x)
let min x y = if is_nan y then y else if is_nan x || before x y then x else y
let max x y = if is_nan x then x else if is_nan y || before x y then y else x
let min_max x y = if is_nan x || is_nan y then (nan, nan) else if before x y then (x, y) else (y, x)
let min_num x y = if is_nan x then y else if is_nan y then x else min x y
let max_num x y = if is_nan x then y else if is_nan y then x else max x y
let min_max_num x y = (min_num x y, max_num x y)

module Array = Float_array_
module ArrayLabels = Float_labels_
