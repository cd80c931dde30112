(* Bytes in version 1 of the marshalling format. Every release must read them: never change them. *)
datatype 'a tree = Leaf | Node of {left : 'a tree, item : 'a, right : 'a tree}
datatype chain = End | Link of Int32.int * chain ref

type sample =
  { scalars : Int8.int * Int64.int * Word8.word * Word32.word * char * WideChar.char * Real32.real * Real64.real * bool * unit
  , big : IntInf.int list, text : string option vector, tree : Int32.int tree, ring : chain, twice : unit array * unit array }

fun fromHex text =
  Word8Vector.tabulate (size text div 2, fn i => valOf (Word8.fromString (String.substring (text, 2 * i, 2))))

val bytes = fromHex
  "42534C54016B7C7A7E23F24E5F542FDF0693442FEF070100000000000069859441B5AB61B500000200010101040106473031323334353637\
  \3839303132333435363738393031323334353637383930313233343536373839303132333435363738393031323334353637383930313233\
  \343536373839070280A4E80302809BEE02028092F4010280897A01010280897A0101028092F4010280897A01010280897A010102809BEE02\
  \028092F4010280897A01010280897A0101028092F4010280897A01010280897A010108030401010104000101000001010200000002000D02\
  \010401808080D084A9808A16958B210101020000FBFFE7888743C8EFFDB6F50D7AAC410000003F00000000000002C0010501000000010673\
  \686F72740100000280ADE2040000000000000000"

val sample : sample = Basalt.unmarshal bytes
val () = print (Basalt.show sample ^ "\n" ^ Basalt.show (op = (#twice sample)) ^ "\n")

(* And while it writes version 1, a release must write these very bytes, whatever its flags. *)
val () = print (Basalt.show (Basalt.marshal sample = bytes) ^ "\n")
