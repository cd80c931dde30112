type t = in_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

let stdin = stdin
let open_bin = open_in_bin
let open_text = open_in
let open_gen = open_in_gen
let close = close_in
let close_noerr = close_in_noerr
let using ic work = Fun.protect ~finally:(fun () -> close_noerr ic) (fun () -> work ic)
let with_open_bin path work = using (open_bin path) work
let with_open_text path work = using (open_text path) work
let with_open_gen flags permissions path work = using (open_gen flags permissions path) work
let seek = LargeFile.seek_in
let pos = LargeFile.pos_in
let length = LargeFile.in_channel_length
let set_binary_mode = set_binary_mode_in
let is_binary_mode (_ : t) = true
let isatty ic = Channel_.isatty (Channel_.in_descriptor ic)

let input_byte ic = let byte = Channel_.next_byte ic in if byte < 0 then None else Some byte
let input_char ic = Option.map Core_.unsafe_chr (input_byte ic)
let input_line = Channel_.next_line
let input = input
let unless_ended read = match read () with x -> Some x | exception End_of_file -> None
let really_input ic data at count = unless_ended (fun () -> really_input ic data at count)
let really_input_string ic count = unless_ended (fun () -> really_input_string ic count)

let fold_lines f init ic =
  let rec loop acc = match input_line ic with Some line -> loop (f acc line) | None -> acc in
  loop init

let rec input_lines ic = match input_line ic with Some line -> line :: input_lines ic | None -> []

(* A file's length is only a hint. One byte more shows that its end has come. *)
let input_all ic =
  let rec read data used =
    let used = used + Channel_.input_fully ic data used (Prim_.length data - used) in
    if used < Prim_.length data then Prim_.freeze_first data used else read (Core_.join data data) used
  in
  let expected = try in_channel_length ic - pos_in ic with Sys_error _ -> 0 in
  read (Prim_.new_bytes (max 4096 (min expected 0x4000_0000 + 1))) 0

let read_bigarray name read ic (target : (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t) at count =
  Core_.check_range name (Bigarray.Array1.dim target) at count;
  let data = Prim_.new_bytes count in
  let got = read ic data 0 count in
  Bytes_view_.store data got target at;
  got

let input_bigarray ic target at count = read_bigarray "input_bigarray" Channel_.input_part ic target at count

let really_input_bigarray ic target at count =
  if read_bigarray "really_input_bigarray" Channel_.input_fully ic target at count = count then Some () else None
