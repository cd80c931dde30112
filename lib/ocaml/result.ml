type ('a, 'e) t = ('a, 'e) result = Ok of 'a | Error of 'e

let ok x = Ok x
let error e = Error e
let fold ~ok ~error = function Ok x -> ok x | Error e -> error e
let value r ~default = match r with Ok x -> x | Error _ -> default
let get_ok = function Ok x -> x | Error _ -> invalid_arg "result is Error _"
let get_error = function Ok _ -> invalid_arg "result is Ok _" | Error e -> e
let bind r f = fold ~ok:f ~error r
let join r = bind r (fun inner -> inner)
let map f r = bind r (fun x -> Ok (f x))
let map_error f r = fold ~ok ~error:(fun e -> Error (f e)) r
let iter f r = fold ~ok:f ~error:ignore r
let iter_error f r = fold ~ok:ignore ~error:f r
let is_ok = function Ok _ -> true | Error _ -> false
let is_error r = not (is_ok r)
let to_either r = fold ~ok:Either.left ~error:Either.right r
let equal ~ok ~error a b = Either.equal ~left:ok ~right:error (to_either a) (to_either b)
let compare ~ok ~error a b = Either.compare ~left:ok ~right:error (to_either a) (to_either b)
let to_option = function Ok x -> Some x | Error _ -> None
let to_list r = Option.to_list (to_option r)
let to_seq r = Option.to_seq (to_option r)
