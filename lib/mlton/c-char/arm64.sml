(* Plain char is unsigned on arm64 Linux. *)
structure C_Char = struct open Word8 type t = word end
