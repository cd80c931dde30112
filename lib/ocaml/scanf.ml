open Format_

exception Scan_failure of string

module Scanning = struct
  type in_channel = Format_.scanbuf
  type scanbuf = in_channel
  type file_name = string

  let of_channel name ic =
    let fill chunk = input ic chunk 0 (Bytes.length chunk) in
    Scan_.create name (Bytes.create 1024) 0 fill (fun () -> close_in ic)

  let stdin = of_channel "-" stdin
  let from_channel ic = of_channel "unnamed Stdlib input channel" ic
  let open_in name = if name = "-" then stdin else of_channel name (open_in name)
  let open_in_bin = open_in
  let from_file = open_in
  let from_file_bin = open_in
  let close_in ib = ib.close ()

  let from_string s =
    Scan_.create "unnamed character string" (Bytes.unsafe_of_string s) (String.length s) (fun _ -> 0) ignore

  let from_function next =
    let fill chunk = match next () with c -> Bytes.set chunk 0 c; 1 | exception End_of_file -> 0 in
    Scan_.create "unnamed function" (Bytes.create 1) 0 fill ignore

  let end_of_input = Scan_.is_ended
  let beginning_of_input ib = ib.chars = 0
  let name_of_input ib = ib.name
end

type ('a, 'b, 'c, 'd) scanner = ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6 -> 'c
type ('a, 'b, 'c, 'd) scanner_opt = ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd option, 'd) format6 -> 'c

(* What the error handler gets. Other exceptions pass by it. *)
let scanning_error text = function
  | Scan_.Mismatch message -> Scan_failure message
  | (Scan_failure _ | Failure _ | End_of_file) as e -> e
  | Invalid_argument message -> invalid_arg (message ^ " in format " ^ Print_.quote text)
  | e -> raise e

(* The receiver runs outside the handler, in tail position. *)
let scan ib ~failed ~received format =
  match format.scan with
  | No_scanner -> Scan_.wrong_type ()
  | Scanner with_readers ->
    with_readers (fun read receiver ->
      ib.token_length <- 0;
      match read (Direct ib, ib) with
      | give -> received give receiver
      | exception e -> failed ib (scanning_error (text format) e))

let bad_input ib = function
  | Scan_failure message | Failure message ->
    raise (Scan_failure ("scanf: bad input at char number " ^ string_of_int ib.chars ^ ": " ^ message))
  | e -> raise e

let kscanf ib failed format = scan ib ~failed ~received:(fun give receiver -> give receiver) format
let ksscanf s failed format = kscanf (Scanning.from_string s) failed format
let bscanf ib format = kscanf ib bad_input format
let sscanf s format = ksscanf s bad_input format
let scanf format = bscanf Scanning.stdin format
let bscanf_opt ib format = scan ib ~failed:(fun _ _ -> None) ~received:(fun give receiver -> Some (give receiver)) format
let sscanf_opt s format = bscanf_opt (Scanning.from_string s) format
let scanf_opt format = bscanf_opt Scanning.stdin format

let failing f = try f () with Scan_.Mismatch message -> raise (Scan_failure message)
let format_from_string text like = failing (fun () -> Recast_.recast text like)
let bscanf_format ib like receiver = receiver (failing (fun () -> Recast_.read_format (Direct ib) max_int like))
let sscanf_format s like receiver = bscanf_format (Scanning.from_string s) like receiver
let unescaped s = sscanf ("\"" ^ s ^ "\"") "%S%!" (fun s -> s)
