(* C's types, on a 64-bit system whose long has 64 bits. *)

structure C_SChar = struct open Int8 type t = int end
structure C_Short = struct open Int16 type t = int end
structure C_SShort = struct open Int16 type t = int end
structure C_Int = struct open Int32 type t = int end
structure C_SInt = struct open Int32 type t = int end
structure C_Long = struct open Int64 type t = int end
structure C_SLong = struct open Int64 type t = int end
structure C_LongLong = struct open Int64 type t = int end
structure C_SLongLong = struct open Int64 type t = int end
structure C_Ptrdiff = struct open Int64 type t = int end
structure C_Intmax = struct open Int64 type t = int end
structure C_Intptr = struct open Int64 type t = int end

structure C_UChar = struct open Word8 type t = word end
structure C_UShort = struct open Word16 type t = word end
structure C_UInt = struct open Word32 type t = word end
structure C_ULong = struct open Word64 type t = word end
structure C_ULongLong = struct open Word64 type t = word end
structure C_Size = struct open Word64 type t = word end
structure C_UIntmax = struct open Word64 type t = word end
structure C_UIntptr = struct open Word64 type t = word end

structure C_Float = struct open Real32 type t = real end
structure C_Double = struct open Real64 type t = real end

(* Of a value for each size, these choose the one for a C type. *)

signature BY_INT_SIZE_ =
sig
  type 'a t
  val fInt8 : int8 t
  val fInt16 : int16 t
  val fInt32 : int32 t
  val fInt64 : int64 t
end

functor C_SChar_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt8 end
functor C_SShort_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt16 end
functor C_SInt_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt32 end
functor C_SLong_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt64 end
functor C_SLongLong_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt64 end
functor C_Ptrdiff_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt64 end
functor C_Intmax_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt64 end
functor C_Intptr_ChooseIntN (A : BY_INT_SIZE_) = struct val f = A.fInt64 end

signature BY_WORD_SIZE_ =
sig
  type 'a t
  val fWord8 : word8 t
  val fWord16 : word16 t
  val fWord32 : word32 t
  val fWord64 : word64 t
end

functor C_UChar_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord8 end
functor C_UShort_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord16 end
functor C_UInt_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord32 end
functor C_ULong_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord64 end
functor C_ULongLong_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord64 end
functor C_Size_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord64 end
functor C_UIntmax_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord64 end
functor C_UIntptr_ChooseWordN (A : BY_WORD_SIZE_) = struct val f = A.fWord64 end

signature BY_REAL_SIZE_ =
sig
  type 'a t
  val fReal32 : real32 t
  val fReal64 : real64 t
end

functor C_Float_ChooseRealN (A : BY_REAL_SIZE_) = struct val f = A.fReal32 end
functor C_Double_ChooseRealN (A : BY_REAL_SIZE_) = struct val f = A.fReal64 end
