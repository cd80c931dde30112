type 'a t = 'a option = None | Some of 'a

let none = None
let some x = Some x
let value o ~default = match o with Some x -> x | None -> default
let get = function Some x -> x | None -> invalid_arg "option is None"
let bind o f = match o with Some x -> f x | None -> None
let join o = bind o (fun inner -> inner)
let map f o = bind o (fun x -> Some (f x))
let fold ~none ~some = function Some x -> some x | None -> none
let iter f o = fold ~none:() ~some:f o
let is_some = function Some _ -> true | None -> false
let is_none o = not (is_some o)

let equal same (a : 'a option) (b : 'a option) =
  match a, b with Some x, Some y -> same x y | None, None -> true | _ -> false

let compare order (a : 'a option) (b : 'a option) =
  match a, b with Some x, Some y -> order x y | None, None -> 0 | None, Some _ -> -1 | Some _, None -> 1

let to_result ~none = function Some x -> Ok x | None -> Error none
let to_list = function Some x -> [ x ] | None -> []
let to_seq = function Some x -> Seq.return x | None -> Seq.empty
