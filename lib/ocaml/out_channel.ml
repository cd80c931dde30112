type t = out_channel

type open_flag = Stdlib.open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl | Open_binary | Open_text
  | Open_nonblock

let stdout = stdout
let stderr = stderr
let open_bin = open_out_bin
let open_text = open_out
let open_gen = open_out_gen
let close = close_out
let close_noerr = close_out_noerr
let using oc work = Fun.protect ~finally:(fun () -> close_noerr oc) (fun () -> work oc)
let with_open_bin path work = using (open_bin path) work
let with_open_text path work = using (open_text path) work
let with_open_gen flags permissions path work = using (open_gen flags permissions path) work
let seek = LargeFile.seek_out
let pos = LargeFile.pos_out
let length = LargeFile.out_channel_length
let set_binary_mode = set_binary_mode_out
let is_binary_mode (_ : t) = true
let set_buffered = Channel_.set_buffered
let is_buffered = Channel_.is_buffered
let isatty oc = Channel_.isatty (Channel_.out_descriptor oc)

let flush = flush
let flush_all = flush_all
let output_char = output_char
let output_byte = output_byte
let output_string = output_string
let output_bytes = output_bytes
let output = output
let output_substring = output_substring

let output_bigarray oc (source : (_, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t) from count =
  Core_.check_range "output_bigarray" (Bigarray.Array1.dim source) from count;
  output_bytes oc (Bytes_view_.load source from count)
