(* MLton.Pointer, and the types of c-types.mlb. *)
open MLton.Pointer
fun line items = print (String.concatWith " " items ^ "\n")

val p = (_import "calloc" : C_Size.word * C_Size.word -> MLton.Pointer.t;) (0w8, 0w8)
val q = add (p, 0w16)

val () = line (map Bool.toString [p = null, sub (q, 0w16) = p, compare (p, q) = LESS, compare (q, p) = GREATER])
val () = line (map Word.toString [diff (q, p), sizeofPointer])

val () = setWord64 (p, 1, 0wx8877665544332211)
val () =
  line [ Word8.toString (getWord8 (p, 9)), Word16.toString (getWord16 (p, 5)), Word32.toString (getWord32 (q, ~1))
       , Int8.toString (getInt8 (p, 15)), Int16.toString (getInt16 (p, 7)), Int32.toString (getInt32 (p, 2))
       , Int64.toString (getInt64 (p, 1)) ]

val () = (setInt8 (p, 0, ~1); setWord8 (p, 1, 0w2); setInt16 (p, 1, 3); setWord16 (p, 2, 0w4); setInt32 (p, 2, 5))
val () = (setWord32 (p, 3, 0w6); setInt64 (p, 2, ~7); setReal32 (p, 6, 1.5); setReal64 (p, 4, ~2.25); setPointer (p, 5, q))
val () = line (List.tabulate (3, fn i => Word64.toString (getWord64 (p, i))))
val () = line [Real32.toString (getReal32 (p, 6)), Real.toString (getReal64 (p, 4)), Bool.toString (getPointer (p, 5) = q)]

val () = C_Pointer.setC_SShort (q, ~1, ~300)
val () =
  line [ C_Short.toString (C_Pointer.getC_SShort (p, 7)), C_Ptrdiff.toString (C_Pointer.diff (p, q))
       , Bool.toString (C_Pointer.isNull (C_Pointer.fromWord 0w0)), Bool.toString (C_Pointer.getC_Pointer (p, 5) = q) ]
val () = line (map (Int.toString o valOf) [C_SChar.precision, C_Int.precision, C_Long.precision, SOME C_UShort.wordSize])

structure Chosen =
  C_SInt_ChooseIntN (type 'a t = string val fInt8 = "8" val fInt16 = "16" val fInt32 = "32" val fInt64 = "64")
val () = line [Chosen.f]

val () = (_import "free" : MLton.Pointer.t -> unit;) p
