(* Marshalling for lib/ocaml, which passes a function that raises its own exception. *)
structure OCamlMarshal_ :
sig
  val write : 'a -> word8 vector
  val read : (string -> 'a) * word8 vector -> 'a
  val headerBytes : int64
  val bodyBytes : (string -> int64) * word8 vector -> int64
end =
struct
  val write = MarshalWriter_.marshal
  val headerBytes = MarshalFormat_.headerBytes
  fun read (fail, bytes) = MarshalReader_.unmarshal bytes handle MarshalFormat_.Unmarshal why => fail why
  fun bodyBytes (fail, header) = MarshalReader_.bodyBytes header handle MarshalFormat_.Unmarshal why => fail why
end
