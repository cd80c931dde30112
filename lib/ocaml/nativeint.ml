include Word_.Make (struct
  type t = nativeint

  let name = "Nativeint"
  let bits = 64
end)

external of_int32 : int32 -> nativeint = "%prim resizeS"
external to_int32 : nativeint -> int32 = "%prim resizeS"

let size = 64
