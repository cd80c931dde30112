(* The part of Marshal that Stdlib needs. docs/run-time-types.md specifies the format. *)
open Core_

external to_string : 'a -> string = "%sml OCamlMarshal_.write"
external read : (string -> 'a) * string -> 'a = "%sml OCamlMarshal_.read"
external header_size : int = "%sml OCamlMarshal_.headerBytes"
external body_bytes : (string -> int) * string -> int = "%sml OCamlMarshal_.bodyBytes"

let of_string name message = read ((fun why -> failwith (name ^ ": " ^ why)), message)
let data_size name header = body_bytes ((fun _ -> failwith (name ^ ": bad object")), header)

(* The header may lie about the length, so memory is only taken in proportion to what has arrived. *)
let input_message ic =
  let truncated () = failwith "input_value: truncated object" in
  let rec extend message total =
    let have = Prim_.length message in
    if have = total then Prim_.freeze message
    else begin
      let size = min total (max 0x10_0000 (8 * have)) in
      let longer = Prim_.new_bytes size in
      Prim_.copy longer 0 message 0 have;
      if Channel_.input_fully ic longer have (size - have) < size - have then truncated () else extend longer total
    end
  in
  let header = Prim_.new_bytes header_size in
  match Channel_.input_fully ic header 0 header_size with
  | 0 -> raise End_of_file
  | count when count < header_size -> truncated ()
  | _ -> extend header (header_size + data_size "input_value" (Prim_.freeze (unsafe_sub header 0 header_size)))

let from_channel ic = of_string "input_value" (input_message ic)
