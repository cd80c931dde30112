(* Plain char is signed on x86-64. *)
structure C_Char = struct open Int8 type t = int end
