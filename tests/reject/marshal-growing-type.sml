datatype 'a nest = One of 'a | Deeper of ('a * 'a) nest
fun load bytes = Basalt.unmarshal bytes (* ERROR *)
val nest : int nest = load (Word8Vector.fromList [])
