external id : 'a -> 'a = "%identity"

exception Finally_raised of exn

let () =
  Printexc.register_printer (function
    | Finally_raised e -> Some ("Fun.Finally_raised: " ^ Printexc.to_string e)
    | _ -> None)

let const x _ = x
let compose f g x = f (g x)
let flip f x y = f y x
let negate p x = not (p x)

let protect ~(finally : unit -> unit) work =
  let clean_up () = try finally () with e -> raise (Finally_raised e) in
  let result = try work () with e -> clean_up (); raise e in
  clean_up ();
  result
