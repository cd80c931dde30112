type extern_flags = No_sharing | Closures | Compat_32

let header_size = Marshal_.header_size
let to_string x (_ : extern_flags list) = Marshal_.to_string x
let to_bytes x flags = Bytes.unsafe_of_string (to_string x flags)
let to_channel oc x flags = output_string oc (to_string x flags)

let to_buffer buffer at room x flags =
  Core_.check_range "Marshal.to_buffer: substring out of bounds" (Bytes.length buffer) at room;
  let message = to_string x flags in
  let size = String.length message in
  if size > room then failwith "Marshal.to_buffer: buffer overflow";
  Prim_.copy buffer at message 0 size;
  size

let part name text at count =
  Core_.check_range name (Prim_.length text) at count;
  Prim_.freeze (Core_.unsafe_sub text at count)

let size_at name text at = Marshal_.data_size "Marshal.data_size" (part name text at header_size)
let data_size (buffer : bytes) at = size_at "Marshal.data_size" buffer at
let total_size buffer at = header_size + data_size buffer at
let from_channel = Marshal_.from_channel

let from_string text at =
  let name = "Marshal.from_bytes" in
  let size = header_size + size_at name text at in
  Marshal_.of_string name (if at = 0 && size = String.length text then text else part name text at size)

let from_bytes (buffer : bytes) at =
  let name = "Marshal.from_bytes" in
  Marshal_.of_string name (part name buffer at (header_size + size_at name buffer at))
