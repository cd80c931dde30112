type ('a, 'b) t = 'a * 'b

let make a b = (a, b)
let fst = fst
let snd = snd
let swap (a, b) = (b, a)
let fold f (a, b) = f a b
let map f g (a, b) = let a = f a in (a, g b)
let map_fst f (a, b) = (f a, b)
let map_snd g (a, b) = (a, g b)
let iter f g (a, b) = f a; g b
let equal first second (a, b) (c, d) = first a c && second b d
let compare first second (a, b) (c, d) = match first a c with 0 -> second b d | order -> order
