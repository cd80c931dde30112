(* The 64-bit types, which not every compiler has. *)
fun digestWord64 w = mix (Word32.fromLarge (Word64.toLarge (Word64.>> (w, 0w32))), Word32.fromLarge (Word64.toLarge w))
fun digestInt64 n = digestWord64 (Word64.fromLargeInt (Int64.toLarge n))
val zeroInt64 = Int64.fromInt zero
val zeroWord64 = Word64.fromInt zero
