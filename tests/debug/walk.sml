(* Spins in ML and in C's library while walk.c samples the stack from a signal. *)
val start = _import "start_sampling" : unit -> unit;
val enough = _import "has_enough_samples" : unit -> bool;
val report = _import "report_samples" : unit -> unit;
val sine = _import "sin" : real -> real;

fun spin (x, 0) = x
  | spin (x, n) = spin (sine x + 1.0, n - 1)

fun descend 0 = spin (1.0, 1000)
  | descend n = (descend (n - 1) handle Div => 0.0) / real (n div (n mod 7 + 1) + 1)

fun repeat sum = if enough () then sum else repeat (sum + descend 5)

val sum = (start (); repeat 0.0)
val () = if sum > 0.0 then report () else ()
