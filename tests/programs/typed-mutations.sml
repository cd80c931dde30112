(* The reader on damaged bytes. Each is given the right length and checksum again, so that it gets past the
   header: the reader must then raise Unmarshal, or give a value that can be used.
   With the arguments SEED SECONDS, it goes on to fuzz for that long. *)
datatype t =
  Nil | Small of Int3.int * Word5.word * WideChar.char | Real of real * Real32.real | Big of IntInf.int
| Text of substring | Cell of t ref | Many of t list | Row of t array | Units of unit vector | Grid of order Array2.array

fun sample () =
  let
    val (cell, row) = (ref Nil, Array.array (3, Nil))
    val long = Many (List.tabulate (30, fn i => Big (IntInf.fromInt i)))
  in
    cell := Row row;
    Array.update (row, 1, Cell cell);
    Many [ Small (~4, 0w31, #"\u0394"), Real (1.5, 2.5), Big (IntInf.pow (~3, 51)), Big (IntInf.pow (2, 62)), Cell cell, long, long
         , Text (Substring.substring ("abcdef", 1, 3)), Units (Vector.fromList [(), ()]), Grid (Array2.array (2, 3, LESS)), Row row ]
  end

fun bytesOf w = List.tabulate (8, fn i => Word8.fromLarge (Word64.>> (w, Word.fromInt (8 * i))))

(* As docs/run-time-types.md has it. *)
fun checksum body =
  let
    fun word bytes = foldr (fn (b, w) => Word64.<< (w, 0w8) + Word8.toLarge b) 0w0 bytes
    fun mix (state, w) = Word64.xorb (Word64.<< (state, 0w23) + Word64.>> (state, 0w41), w) * 0wx9E3779B97F4A7C15
    fun loop (state, rest, left) =
      if left < 8 then mix (state, word rest) else loop (mix (state, word (List.take (rest, 8))), List.drop (rest, 8), left - 8)
  in
    loop (Word64.fromInt (length body), body, length body)
  end

fun toList v = Word8Vector.foldr op :: [] v
fun sealed (like, body) =
  Word8Vector.fromList (List.take (toList like, 21) @ bytesOf (Word64.fromInt (length body)) @ bytesOf (checksum body) @ body)

val good = Basalt.marshal (sample ())
val body = List.drop (toList good, 37)

(* Indexes and computes with all that a value holds, down to a depth. *)
fun use (0, _) = true
  | use (depth, value) =
      case value of
        Big n => IntInf.fromString (IntInf.toString n) = SOME n
      | Small (i, w, c) => Int3.toInt i >= ~4 andalso Int3.toInt i < 4 andalso Word5.toInt w < 32 andalso WideChar.ord c <= WideChar.maxOrd
      | Text s => let val (base, from, count) = Substring.base s in from >= 0 andalso String.substring (base, from, count) = Substring.string s end
      | Grid g => Array2.fold Array2.RowMajor (fn (_, n) => n + 1) 0 g = Array2.nRows g * Array2.nCols g
      | Cell r => use (depth - 1, !r)
      | Many values => List.all (fn v => use (depth - 1, v)) values
      | Row values => Array.all (fn v => use (depth - 1, v)) values
      | _ => true

fun outcome bytes =
  let
    val value : t = Basalt.unmarshal bytes
    val again = Basalt.marshal value
  in
    if use (4, value) andalso Basalt.marshal (Basalt.unmarshal again : t) = again then "read" else "BROKEN"
  end
  handle Basalt.Unmarshal reason => reason

fun tally (title, count, make) =
  let
    fun add (key, []) = [(key, 1)]
      | add (key, (k, n) :: rest) = if k = key then (k, n + 1) :: rest else (k, n) :: add (key, rest)
    fun loop (i, seen) = if i = count then seen else loop (i + 1, add (outcome (make i), seen))
  in
    print (title ^ ": " ^ Basalt.show (loop (0, [])) ^ "\n")
  end

val size = Word8Vector.length good
val () = tally ("resealed", 1, fn _ => sealed (good, body))
val () = tally ("each prefix", size, fn n => Word8Vector.tabulate (n, fn i => Word8Vector.sub (good, i)))
val () = tally ("each bit", 8 * size, fn n =>
  Word8Vector.update (good, n div 8, Word8.xorb (Word8Vector.sub (good, n div 8), Word8.<< (0w1, Word.fromInt (n mod 8)))))
val () = tally ("each prefix, resealed", length body, fn n => sealed (good, List.take (body, n)))

val seed = ref (0w1 : Word64.word)
fun random n =
  (seed := !seed * 0w6364136223846793005 + 0w1442695040888963407; Word64.toInt (Word64.>> (!seed, 0w34)) mod n)

fun mutate body =
  let
    val at = random (length body)
    val (front, back) = (List.take (body, at), List.drop (body, at))
  in
    case random 6 of
      0 => front @ tl back
    | 1 => front @ Word8.fromInt (random 256) :: tl back
    | 2 => front @ Word8.fromInt (random 12) :: back
    | 3 => front @ List.tabulate (1 + random 9, fn _ => 0wxFF) @ back
    | 4 => front @ List.take (back, random (length back)) @ back
    | _ => front @ Word8.fromInt (random 12) :: tl back
  end
val () = tally ("mutated", 10000, fn i => sealed (good, if i mod 3 = 0 then mutate (mutate body) else mutate body))

fun attempt (like : 'a, title, body) =
  print (title ^ ": " ^ ((Basalt.unmarshal (sealed (Basalt.marshal like, body)) : 'a; "read") handle Basalt.Unmarshal reason => reason) ^ "\n")

val billion : Word8.word list = [0wx80, 0wx94, 0wxEB, 0wxDC, 0wx03]
fun nested n : Word8.word list = [0w0, 0w0] @ List.tabulate (n, fn _ => 0w2) @ [0w1]
val () = attempt (Vector.fromList [()], "two units", [0w0, 0w0, 0w3, 0w0, 0w0])
val () = attempt (Vector.fromList [()], "a billion units", [0w0, 0w0] @ billion)
val () = attempt (Array.array (1, 0.0), "a billion reals", [0w1, 0w2] @ billion @ [0w0, 0w0, 0w0])
val () = attempt (ref 0, "a billion definitions", billion @ [0w0, 0w0, 0w0])
val () = attempt (ref true, "a ref", [0w1, 0w2, 0w1, 0w1, 0w1, 0w0, 0w0, 0w0])
val () = attempt (ref true, "a ref without contents", [0w1, 0w2, 0w1, 0w0, 0w0, 0w0])
val () = attempt ([()], "a list that holds itself", [0w1, 0w2, 0w2, 0w0, 0w0, 0w0, 0w0, 0w0])
val () = attempt ([()], "nested 64 deep", nested 64)
val () = attempt ([()], "nested 65 deep", nested 65)

(* Mutants that can be read join the pool and are mutated again, so the values drift far from the sample. *)
fun fuzz seconds =
  let
    val pool = Array.array (256, body)
    val deadline = Time.+ (Time.now (), Time.fromSeconds (Int.toLarge seconds))
    fun damage (0, bytes) = bytes
      | damage (_, []) = []
      | damage (n, bytes) = damage (n - 1, mutate bytes)
    fun loop (tried, read) =
      if Time.> (Time.now (), deadline) then print (Basalt.show {tried = tried, read = read} ^ "\n")
      else
        let val mutant = damage (1 + random 3, Array.sub (pool, random 256))
        in
          case outcome (sealed (good, mutant)) of
            "malformed" => loop (tried + 1, read)
          | "read" => (if length mutant < 2000 then Array.update (pool, 1 + random 255, mutant) else (); loop (tried + 1, read + 1))
          | other => raise Fail (other ^ ": " ^ String.concatWith " " (map Word8.toString mutant))
        end
  in
    loop (0, 0)
  end

val () =
  case map Int.fromString (CommandLine.arguments ()) of
    [SOME first, SOME seconds] => (seed := Word64.fromInt first; fuzz seconds)
  | _ => ()
