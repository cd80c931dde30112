(* memory SHAPES MEGABYTES: keeps about so much alive in each shape in turn, while it makes garbage.
   The sizes are basalt's: a list cell takes 16 bytes. *)
val (shapes, megabytes) =
  case CommandLine.arguments () of
    [shapes, size] => (String.tokens (fn c => c = #",") shapes, valOf (Real.fromString size))
  | _ => raise Fail "usage"
val bytes = Real.floor (megabytes * 1048576.0)

fun expect (got : int, wanted) = if got = wanted then () else raise Fail (Int.toString got)
fun repeat (n, f) = if n = 0 then () else (f n : unit; repeat (n - 1, f))
fun cells (n, rest) : int list = if n = 0 then rest else cells (n - 1, n :: rest)

fun sum l = foldl (fn (x, n) => n + x mod 2) 0 l

(* Garbage that lives long enough to be promoted. *)
val recent : int list array = Array.array (16, [])
fun churn () =
  ( repeat (1000, fn i => Array.update (recent, i mod 16, cells (bytes div 16 div 500, [])))
  ; expect (Int.sign (Array.foldl (fn (l, n) => n + sum l) 1 recent), 1)
  ; Array.modify (fn _ => []) recent )

fun list () = let val l = cells (bytes div 16, []) in churn (); expect (sum l, (bytes div 16 + 1) div 2) end

fun array () =
  let val a = Word8Array.tabulate (bytes, fn i => Word8.fromInt (i mod 2))
  in churn (); expect (Word8Array.foldl (fn (x, n) => n + Word8.toInt x) 0 a, bytes div 2) end

(* The last step holds a third and two thirds. *)
fun buffer () =
  let
    fun grow size =
      if size < 1000 then CharArray.array (size, #"x")
      else
        let val (old, new) = (grow (size div 2), CharArray.array (size, #"y"))
        in CharArray.copy {src = old, dst = new, di = 0}; new end
  in
    expect (ord (CharArray.sub (grow (bytes div 3 * 2), 0)), ord #"x")
  end

fun strings () =
  let val all = List.tabulate (bytes div 1024, fn i => CharVector.tabulate (1000, fn j => chr ((i + j) mod 2)))
  in churn (); expect (foldl (fn (s, n) => CharVector.foldl (fn (c, n) => n + ord c) n s) 0 all, bytes div 1024 * 500) end

(* Marking must put off a value for each level of it. *)
datatype comb = Tip | Tooth of comb * comb
fun comb () =
  let
    fun teeth (n, Tooth (c, Tooth _)) = teeth (n + 1, c)
      | teeth (n, _) = n
    fun grow (0, c) = c
      | grow (n, c) = grow (n - 1, Tooth (c, Tooth (if n < 0 then c else Tip, Tip)))
    val c = grow (bytes div 32, Tip)
  in
    churn (); expect (teeth (0, c), bytes div 32)
  end

(* Marking must put off each of these. *)
fun rows () =
  let val all = Array.tabulate (bytes div 24, fn _ => Array.array (1, [] : int list))
  in
    Array.update (Array.sub (all, 0), 0, [1]);
    churn ();
    expect (Array.foldl (fn (row, n) => n + sum (Array.sub (row, 0))) 0 all, 1)
  end

(* Each level has a frame of 16 bytes. *)
fun stack () =
  let fun down n = if n = 0 then (churn (); 0) else Int.max (down (n - 1), 0) + 1
  in expect (down (bytes div 16), bytes div 16) end

(* Each level has 16 bytes on each stack, and a cell. *)
fun roots () =
  let
    fun down (0, _) = (churn (); 0)
      | down (n, l) = down (n - 1, n :: l) + (if n < 0 then sum l else 1)
  in
    expect (down (bytes div 48, []), bytes div 48)
  end

(* Young values go to scattered old slots, with no allocation between. *)
fun remembered () =
  let
    val n = bytes div 8
    val a : int list array = Array.array (n, [])
    val young = cells (Int.sign n, [])
  in
    repeat (n div 2, fn i => Array.update (a, 2 * i - 1, young));
    expect (Array.foldl (fn (l, total) => total + sum l) 0 a, n div 2)
  end

(* These are only for running out of memory. *)
fun square n = square (n * n : IntInf.int) + 1
fun double s = if String.sub (s, size s - 1) = #"\000" then () else double (s ^ s)

fun threads () =
  let
    open MLton.Thread
    fun nest n : unit =
      if n = 0 then ()
      else switch (fn parent => prepare (new (fn () => (nest (n - 1); switch (fn _ => prepare (parent, ())))), ()))
  in
    nest (bytes div 64)
  end

fun marshal n = (expect (sum (Basalt.unmarshal (Basalt.marshal (cells (2 * n, [])))), n); marshal (2 * n))

fun formatAtDepth n = size (Real.toString (real n) ^ IntInf.toString (IntInf.pow (Int.toLarge n, 9))) + formatAtDepth (n + 1) div 2

(* Prints the most kilobytes that have been resident. *)
fun peak () =
  let
    fun find ("VmHWM:" :: kilobytes :: _) = print (kilobytes ^ "\n")
      | find words = find (tl words)
  in
    find (String.tokens Char.isSpace (TextIO.inputAll (TextIO.openIn "/proc/self/status")))
  end

fun run shape =
  case shape of
    "list" => list () | "array" => array () | "buffer" => buffer () | "strings" => strings () | "comb" => comb ()
  | "rows" => rows () | "stack" => stack () | "roots" => roots () | "remembered" => remembered ()
  | "square" => print (IntInf.toString (square 3))
  | "double" => double (CommandLine.name ())
  | "threads" => threads ()
  | "marshal" => marshal 1
  | "format" => print (Int.toString (formatAtDepth 0))
  | "peak" => peak ()
  | _ => raise Fail shape

val () = TextIO.output (TextIO.stdOut, "started\n")
val () = app run shapes
val () = TextIO.output (TextIO.stdOut, "finished\n")
