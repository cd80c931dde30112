(* Integers of a fixed size. The operators are apart from the rest, as nearly every program needs them. *)

signature INT_OPS_ =
sig
  eqtype int

  val bits : int64
  val toInt64 : int -> int64
  val fromInt64 : int64 -> int (* raises Overflow *)

  val + : int * int -> int
  val - : int * int -> int
  val * : int * int -> int
  val div : int * int -> int
  val mod : int * int -> int
  val quot : int * int -> int
  val rem : int * int -> int
  val ~ : int -> int
  val abs : int -> int
  val < : int * int -> bool
  val <= : int * int -> bool
  val > : int * int -> bool
  val >= : int * int -> bool
end

(* For the machine's sizes: 8, 16, 32 and 64 bits. *)
functor IntOps_ (eqtype int val bits : int64) : INT_OPS_ =
struct
  open Prim_

  type int = int
  val bits = bits

  fun toInt64 (a : int) : int64 = resizeS a
  fun fromInt64 n : int = if eq (toInt64 (resizeS n), n) then resizeS n else raise Overflow

  fun op < (a : int, b) = ltS (a, b)
  fun op <= (a : int, b) = leS (a, b)
  fun op > (a : int, b) = ltS (b, a)
  fun op >= (a : int, b) = leS (b, a)

  fun op + (a : int, b) = if addOverflows (a, b) then raise Overflow else add (a, b)
  fun op - (a : int, b) = if subOverflows (a, b) then raise Overflow else sub (a, b)
  fun op * (a : int, b) = if mulOverflows (a, b) then raise Overflow else mul (a, b)
  fun ~ a = constant 0 - a
  fun abs a = if a < constant 0 then ~ a else a

  (* The machine traps on the divisors 0 and, for the least dividend, ~1. *)
  fun isSafeDivisor (b : int) = ltU (constant 1, add (b, constant 1))
  fun isZero (b : int) = eq (b, constant 0)

  fun quot (a, b) = if isSafeDivisor b then quotS (a, b) else if isZero b then raise Div else ~ a
  fun rem (a, b) = if isSafeDivisor b then remS (a, b) else if isZero b then raise Div else constant 0

  fun divByNonPositive (a, b) = if rem (a, b) > constant 0 then sub (quot (a, b), constant 1) else quot (a, b)
  fun modByNonPositive (a, b) = let val r = rem (a, b) in if r > constant 0 then add (r, b) else r end

  fun isPowerOfTwo b = isZero (andb (b, sub (b, constant 1)))

  (* Only the divisor is tested, so a constant one leaves no branch. Complementing a negative
     dividend, and then the quotient, rounds down. *)
  fun op div (a, b) =
    if b <= constant 0 then divByNonPositive (a, b)
    else if isPowerOfTwo b then shrS (a, resizeU (ctz b))
    else let val sign = shrS (a, sub (bits, 1)) in xorb (quotU (xorb (a, sign), b), sign) end

  (* An unsigned remainder is the shorter code, and coming last it shows the optimizer the result's range. *)
  fun op mod (a, b) =
    if b <= constant 0 then modByNonPositive (a, b)
    else if isPowerOfTwo b then andb (a, sub (b, constant 1))
    else remU (if a < constant 0 then add (remS (a, b), b) else a, b)
end

(* For other sizes, all under 32 bits: they compute in 64 bits, and check the result. *)
functor NarrowIntOps_ (eqtype int val bits : int64) : INT_OPS_ =
struct
  structure Wide = Int64Ops_

  type int = int
  val bits = bits

  fun toInt64 (a : int) : int64 = Prim_.resizeS a
  fun fromInt64 n : int =
    if Wide.>= (n, Limits_.minSigned bits) andalso Wide.<= (n, Limits_.maxSigned bits) then Prim_.resizeS n
    else raise Overflow

  fun widened f (a, b) = f (toInt64 a, toInt64 b)
  fun arithmetic f operands = fromInt64 (widened f operands)

  fun op + operands = arithmetic Prim_.add operands
  fun op - operands = arithmetic Prim_.sub operands
  fun op * operands = arithmetic Prim_.mul operands
  fun op div operands = arithmetic Wide.div operands
  fun op mod operands = arithmetic Wide.mod operands
  fun quot operands = arithmetic Wide.quot operands
  fun rem operands = arithmetic Wide.rem operands
  fun ~ a = fromInt64 (Wide.~ (toInt64 a))
  fun abs a = fromInt64 (Wide.abs (toInt64 a))
  fun op < operands = widened Wide.< operands
  fun op <= operands = widened Wide.<= operands
  fun op > operands = widened Wide.> operands
  fun op >= operands = widened Wide.>= operands
end

functor Integer_ (Ops : INT_OPS_) : INTEGER =
struct
  open Ops

  val precision = SOME (DefaultInt_.fromIndex bits)
  val minInt : int option = SOME (Prim_.resizeS (Limits_.minSigned bits))
  val maxInt : int option = SOME (Prim_.resizeS (Limits_.maxSigned bits))

  fun toLarge a = Large_.fromSigned (toInt64 a, bits)
  fun fromLarge n = fromInt64 (Large_.toInt64 n)
  fun toInt a = Index_.signedToInt (toInt64 a, bits)
  fun fromInt n =
    if Prim_.leS (DefaultInt_.bits, bits) andalso DefaultInt_.isFixed then Prim_.resizeS (DefaultInt_.toIndex n)
    else fromInt64 (DefaultInt_.toInt64 n)

  fun compare (a, b) = if a < b then LESS else if a > b then GREATER else EQUAL
  fun min (a, b) = Prim_.choose (a < b, a, b)
  fun max (a, b) = Prim_.choose (a < b, b, a)
  fun sign a : Default_.int = if a < Prim_.constant 0 then ~1 else if a > Prim_.constant 0 then 1 else 0
  fun sameSign (a, b) = sign a = sign b

  fun fmt radix a = Digits_.signed (radix, toInt64 a)
  fun toString a = Digits_.signedDecimal (toInt64 a)

  fun scan radix getc source =
    case Scan_.int64 radix getc source of
      SOME (n, rest) => SOME (fromInt64 n, rest)
    | NONE => NONE

  fun fromString s = StringCvt.scanString (scan StringCvt.DEC) s
end
