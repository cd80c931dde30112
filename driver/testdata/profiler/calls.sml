fun add3 a b c = a + b + c
fun once n = if n mod 4 = 0 then 1 else 2
fun times a b = a * b
val scalers = List.tabulate (10, times)
fun loop (0, s) = s
  | loop (n, s) = loop (n - 1, add3 s 1 (once n))
fun apart n = n + 1
val data = MLton.Profile.Data.malloc ()
val seven = MLton.Profile.withData (data, fn () => List.tabulate (7, apart))
val () = MLton.Profile.Data.write (data, "apart.pprof")
val () = print (Bool.toString MLton.Profile.isOn ^ " " ^ Int.toString (loop (1000, length seven) + foldl (fn (f, s) => f 2 + s) 0 scalers) ^ "\n")
