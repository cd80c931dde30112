(* What a port can get wrong. The first line names the processor; the rest is the same on all. *)
val one = 1 + length (CommandLine.arguments ())
fun say words = print (String.concatWith " " words ^ "\n")
val exact = Real.fmt StringCvt.EXACT

val () = say [MLton.Platform.Arch.toString MLton.Platform.Arch.host, Int.toString ((_import "plain_char" : unit -> int;) ())]

(* A tail call with more words and reals than there are registers takes no stack. *)
fun ping (0, a, b, c, d, e, f, g, h, i, j, k, l, r, s, t, u, v, w, x, y, z) =
      (a + 2 * b + 3 * c + d + e + f + g + h + i + j + k + l, r + 2.0 * s + t + u + v + w + x + y + z)
  | ping (n, a, b, c, d, e, f, g, h, i, j, k, l, r, s, t, u, v, w, x, y, z) =
      pong (n - 1, b, c, d, e, f, g, h, i, j, k, l, a, s, t, u, v, w, x, y, z, r)
and pong (n, a, b, c, d, e, f, g, h, i, j, k, l, r, s, t, u, v, w, x, y, z) =
  if n < 0 then (0, 0.0) else ping (n, a, b, c, d, e, f, g, h, i, j, k, l, r, s, t, u, v, w, x, y, z)
val () =
  let
    val (n, x) = ping (36 * 100000 + one, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0)
    val (m, _) = pong (one - 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0)
  in
    say [Int.toString n, Real.toString x, Int.toString m]
  end

(* Words and reals stay whole across a raise and a throw from frames that use the same registers. *)
fun dive (n, x, leave) = if n = 0 then leave () else let val y = dive (n - 1, x * 0.5, leave) in y * x + real n end
fun holding run =
  let
    val (a, b, x, y) = (one * 3, one * 5, real one * 1.5, real one * 2.5)
    val z = run ()
  in
    say [Int.toString (a * b + a), Real.toString (x * y + z)]
  end
val () = holding (fn () => dive (50 * one, 3.0, fn () => raise Div) handle Div => 1.0)
val () = holding (fn () => MLton.Cont.callcc (fn k => dive (50 * one, 3.0, fn () => MLton.Cont.throw (k, 2.0))))

(* A fused multiply-add would give 2^-54, as *+ does. *)
val near = real one + Real.fromManExp {man = 1.0, exp = ~27}
val square = real one + Real.fromManExp {man = 1.0, exp = ~26}
val () = say [Bool.toString (Real.== (near * near - square, 0.0)), Int.toString (#exp (Real.toManExp (Real.*+ (near, near, ~square))))]

fun tenth mode = (IEEEReal.setRoundingMode mode; real one / 10.0 before IEEEReal.setRoundingMode IEEEReal.TO_NEAREST)
val () = say (map (exact o tenth) [IEEEReal.TO_NEGINF, IEEEReal.TO_POSINF])

(* C gets arguments on the stack, calls back, and returns a real; and a variadic function finds its reals. *)
val () = (_export "scaled" : (int * real -> real) -> unit;) (fn (n, x) => real (length (List.tabulate (n, ignore))) * x)
val weigh = _import "weigh" reentrant : int * int * int * int * int * int * int * int * int * int * real -> real;
val count = _import "count" reentrant : int -> int;
val () = say [Real.toString (weigh (one, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5)), Int.toString (count 7)]
val format = _import "snprintf" reentrant : CharArray.array * Word64.word * string * int * real -> int;
val text = CharArray.array (16, #" ")
val () = say [CharArraySlice.vector (CharArraySlice.slice (text, 0, SOME (format (text, 0w16, "%d/%.2f\000", 4, 0.25))))]

val () = say [IntInf.toString (IntInf.pow (IntInf.fromInt (one + 1), 100))]
