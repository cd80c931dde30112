(* Functions that the compiler writes for each type at which a program uses them. See docs/run-time-types.md. *)
signature BASALT =
sig
  val show : 'a -> string
  val typeName : 'a -> string

  exception Unmarshal of string

  val marshal : 'a -> Word8Vector.vector
  val unmarshal : Word8Vector.vector -> 'a
  val marshalTo : BinIO.outstream * 'a -> unit
  val unmarshalFrom : BinIO.instream -> 'a
end

structure Basalt : BASALT =
struct
  open Index_

  val show = Show_.show

  val nameOfType = _prim "typeName" : 'a * 'names -> string;
  fun typeName x = nameOfType (x, {int = 0, word = 0w0, real = 0.0, char = #" ", string = ""})

  exception Unmarshal = MarshalFormat_.Unmarshal

  val marshal = MarshalWriter_.marshal
  val unmarshal = MarshalReader_.unmarshal

  fun marshalTo (stream, x) = BinIO.output (stream, marshal x)

  (* The header may lie about the length, so memory is only taken for bytes that have arrived. *)
  fun inputMessage stream =
    let
      val message = Buffer_.new 128
      fun inputUpTo stop =
        let val piece = BinIO.inputN (stream, fromIndex (smaller (stop - Buffer_.length message, smaller (16384, DefaultInt_.maxLen))))
        in
          Buffer_.addVector (message, piece);
          if Buffer_.length message < stop andalso Seq_.vectorLength piece > 0 then inputUpTo stop else ()
        end
      val () = inputUpTo MarshalFormat_.headerBytes
      val (header, count) = Buffer_.view message
    in
      inputUpTo (count + MarshalReader_.bodyBytes (Seq_.arrayPart (header, 0, count)));
      Buffer_.finish message
    end

  fun unmarshalFrom stream = unmarshal (inputMessage stream)
end
