(* What generated programs share. The zero is known only at run time. *)
val zeroString = getOpt (OS.Process.getEnv "GENERATED_PROGRAM_UNSET", "")
val zero = size zeroString
val trace = ref (0w0 : Word32.word)
fun mix (a, b) = Word32.+ (Word32.* (Word32.xorb (a, Word32.>> (a, 0w15)), 0w16777619), Word32.+ (b, 0w1))
fun note w = trace := mix (!trace, w)
fun report () = print (Word32.toString (!trace) ^ "\n")
fun section seed = (trace := 0w0; print ("program " ^ seed ^ "\n"))
fun caught e = note (case e of Overflow => 0w1 | Div => 0w2 | Subscript => 0w3 | Domain => 0w4 | _ => 0w5)

(* These keep values that double at each turn of a loop small. *)
fun clip xs =
  let fun take (x :: rest, n) = if n = 0 then [] else x :: take (rest, n - 1)
        | take ([], _) = []
  in take (xs, 6) end
fun join (a, b) = let val s = a ^ b in if size s > 40 then String.extract (s, size s - 17, NONE) else s end
val bigLimit = IntInf.pow (3, 150)
fun bigProduct (a, b) = IntInf.rem (IntInf.* (a, b), bigLimit)

fun digestBool b : Word32.word = if b then 0w1 else 0w0
fun digestIntInf n = Word32.fromLargeInt (IntInf.mod (n, 4294967291))
fun digestInt32 n = Word32.fromInt (Int32.toInt n)
fun digestWord8 w = Word32.fromInt (Word8.toInt w)
fun digestWord32 (w : Word32.word) = w
fun digestString s = CharVector.foldl (fn (c, h) => mix (h, Word32.fromInt (ord c))) 0w0 s
fun digestReal x =
  if Real.isNan x then 0w7 else Word8Vector.foldl (fn (b, h) => mix (h, digestWord8 b)) 0w0 (PackRealBig.toBytes x)
fun digestOption (x, f) = case x of NONE => 0w0 | SOME y => mix (0w1, f y)
fun digestList (xs, f) = List.foldl (fn (x, h) => mix (h, f x)) 0w0 xs
fun digestArray (xs, f) = Array.foldl (fn (x, h) => mix (h, f x)) 0w0 xs
fun digestVector (xs, f) = Vector.foldl (fn (x, h) => mix (h, f x)) 0w0 xs

val zeroInt32 = Int32.fromInt zero
val zeroIntInf = IntInf.fromInt zero
val zeroWord8 = Word8.fromInt zero
val zeroWord32 = Word32.fromInt zero
val zeroReal = Real.fromInt zero
