type (_, _) eq = Equal : ('a, 'a) eq

module Id = struct
  type _ witness = ..
  type !'a t = { uid : int; witness : 'a witness; matches : 'b. 'b witness -> ('a, 'b) eq option }

  let count = ref 0

  let make (type a) () : a t =
    let module Fresh = struct type _ witness += Witness : a witness end in
    let matches : type b. b witness -> (a, b) eq option = function Fresh.Witness -> Some Equal | _ -> None in
    incr count;
    { uid = !count; witness = Fresh.Witness; matches }

  let uid id = id.uid
  let provably_equal a b = a.matches b.witness
end
