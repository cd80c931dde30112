type 'a t = 'a lazy_t

exception Undefined = Core_.Undefined

external suspension : 'a t -> 'a Core_.suspension = "%identity"
external of_suspension : 'a Core_.suspension -> 'a t = "%identity"

let force l = Core_.force (suspension l)
let force_val = force
let is_val l = Core_.is_forced (suspension l)
let from_fun f = of_suspension (Core_.delay f)
let from_val x = of_suspension (Core_.ready x)
let map f l = from_fun (fun () -> f (force l))
let map_val f l = if is_val l then from_val (f (force l)) else map f l
