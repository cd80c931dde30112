(* The operations on floats that Stdlib and Float share. *)
open Core_

external ( +. ) : float -> float -> float = "%prim fAdd"
external ( -. ) : float -> float -> float = "%prim fSub"
external ( *. ) : float -> float -> float = "%prim fMul"
external ( /. ) : float -> float -> float = "%prim fDiv"
external ( ~-. ) : float -> float = "%prim fNeg"
external ( ~+. ) : float -> float = "%identity"
external abs_float : float -> float = "%prim fAbs"
external sqrt : float -> float = "%prim fSqrt"
external copysign : float -> float -> float = "%prim fCopySign"
external float : int -> float = "%prim wordToRealS"
external float_of_int : int -> float = "%prim wordToRealS"
external ( ** ) : float -> float -> float = "%c pure pow"
external mod_float : float -> float -> float = "%c pure fmod"
external atan2 : float -> float -> float = "%c pure atan2"
external hypot : float -> float -> float = "%c pure hypot"
external exp : float -> float = "%c pure exp"
external expm1 : float -> float = "%c pure expm1"
external log : float -> float = "%c pure log"
external log10 : float -> float = "%c pure log10"
external log1p : float -> float = "%c pure log1p"
external cos : float -> float = "%c pure cos"
external sin : float -> float = "%c pure sin"
external tan : float -> float = "%c pure tan"
external acos : float -> float = "%c pure acos"
external asin : float -> float = "%c pure asin"
external atan : float -> float = "%c pure atan"
external cosh : float -> float = "%c pure cosh"
external sinh : float -> float = "%c pure sinh"
external tanh : float -> float = "%c pure tanh"
external acosh : float -> float = "%c pure acosh"
external asinh : float -> float = "%c pure asinh"
external atanh : float -> float = "%c pure atanh"
external ceil : float -> float = "%c pure ceil"
external floor : float -> float = "%c pure floor"
external trunc : float -> float = "%c pure trunc"
external c_ldexp : float -> int32 -> float = "%c pure ldexp"
external c_ilogb : float -> int32 = "%c pure ilogb"
external c_print : bytes -> float -> int -> int = "%c basalt_real_print_g"
external c_read : string -> int -> float array -> bool = "%c basalt_real_read"

let infinity = Prim_.bits_to_float 0x7FF0_0000_0000_0000L
let neg_infinity = Prim_.bits_to_float 0xFFF0_0000_0000_0000L
let nan = Prim_.bits_to_float 0x7FF8_0000_0000_0001L
let max_float = 0x1.FFFF_FFFF_FFFF_Fp1023
let min_float = 0x1p-1022
let epsilon_float = 0x1p-52

(* The primitive is undefined out of range, where this gives the least word. *)
let to_int64 x : int64 = if abs_float x < 0x1p63 then Prim_.float_to_word x else -0x8000_0000_0000_0000L
let int_of_float x = int_of_word (to_int64 x)
let truncate = int_of_float

type fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

let classify_float x =
  let size = abs_float x in
  if size >= min_float then if size <= max_float then FP_normal else FP_infinite
  else if size > 0. then FP_subnormal
  else if size = 0. then FP_zero
  else FP_nan

let ldexp x (exponent : int) = c_ldexp x (Prim_.resize exponent)

let frexp x =
  match classify_float x with
  | FP_normal | FP_subnormal ->
    let exponent = Prim_.resize (c_ilogb x) + 1 in
    (ldexp x (0 - exponent), exponent)
  | _ -> (x, 0)

let modf x =
  let whole = trunc x in
  (copysign (if abs_float x = infinity then 0. else x -. whole) x, whole)

let valid_float_lexem text =
  let rec is_integer i =
    i = Prim_.length text || match Prim_.string_get text i with '0' .. '9' | '-' -> is_integer (i + 1) | _ -> false
  in
  if is_integer 0 then text ^ "." else text

let string_of_float x =
  let text = Prim_.new_bytes 32 in
  valid_float_lexem (Prim_.freeze_first text (c_print text x 12))

let float_of_string_opt text =
  let result = [| 0. |] in
  if c_read text (Prim_.length text) result then Some (Prim_.get result 0) else None

let float_of_string text = match float_of_string_opt text with Some x -> x | None -> failwith "float_of_string"
