type t = string

include Text_.Make (struct
  type t = string

  let unsafe_get = Prim_.string_get
  let of_fresh = Prim_.freeze
  let view s = s
  let unchanged s = s
end)

external length : string -> int = "%prim length"
external unsafe_get : string -> int -> char = "%prim vectorGet"

let get = Core_.string_get
let empty = ""
let to_bytes (s : string) = Core_.unsafe_sub s 0 (length s)
let of_bytes (b : bytes) = Prim_.freeze (Core_.unsafe_sub b 0 (Prim_.length b))
let unsafe_blit (source : string) from (target : bytes) at count = Prim_.copy target at source from count

let blit (source : string) from (target : bytes) at count =
  Core_.checked_copy "String.blit / Bytes.blit_string" source from target at count
