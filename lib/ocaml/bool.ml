type t = bool = false | true

include Scalar_.Make (struct type t = bool end)

external not : bool -> bool = "%boolnot"
external ( && ) : bool -> bool -> bool = "%sequand"
external ( || ) : bool -> bool -> bool = "%sequor"

let to_int b = if b then 1 else 0
let to_float b = if b then 1. else 0.
let to_string = string_of_bool
