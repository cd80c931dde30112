(* The compiler's primitives, which check nothing. A type variable stands for any word or any sequence. *)

external add : 'w -> 'w -> 'w = "%prim add"
external sub : 'w -> 'w -> 'w = "%prim sub"
external mul : 'w -> 'w -> 'w = "%prim mul"
external quot : 'w -> 'w -> 'w = "%prim quotS"
external rem : 'w -> 'w -> 'w = "%prim remS"
external unsigned_quot : 'w -> 'w -> 'w = "%prim quotU"
external unsigned_rem : 'w -> 'w -> 'w = "%prim remU"
external logand : 'w -> 'w -> 'w = "%prim and"
external logor : 'w -> 'w -> 'w = "%prim or"
external logxor : 'w -> 'w -> 'w = "%prim xor"
external shift_left : 'w -> int -> 'w = "%prim shl"
external shift_right : 'w -> int -> 'w = "%prim shrS"
external shift_right_logical : 'w -> int -> 'w = "%prim shrU"
external byte_swap : 'w -> 'w = "%prim byteSwap"
external eq : 'w -> 'w -> bool = "%prim eq"
external less : 'w -> 'w -> bool = "%prim ltS"
external unsigned_less : 'w -> 'w -> bool = "%prim ltU"
external unsigned_at_most : 'w -> 'w -> bool = "%prim leU"
external choose : bool -> 'w -> 'w -> 'w = "%prim choose"

(* Between widths. A result of type int must fit 63 bits, or be wrapped at once. *)
external resize : 'w -> 'v = "%prim resizeS"
external unsigned_resize : 'w -> 'v = "%prim resizeU"
external wrap63 : 'w -> 'w = "%prim wrap63"

external word_to_float : 'w -> float = "%prim wordToRealS"
external float_to_word : float -> 'w = "%prim realToWordS"
external float_to_bits : float -> int64 = "%prim realToBits"
external bits_to_float : int64 -> float = "%prim bitsToReal"

(* Each element must be written before it is read. *)
external new_array : int -> 'a array = "%prim arrayNew"
external new_bytes : int -> bytes = "%prim arrayNew"
external length : 's -> int = "%prim length"
external get : 'a array -> int -> 'a = "%prim arrayGet"
external set : 'a array -> int -> 'a -> unit = "%prim arraySet"
external bytes_get : bytes -> int -> char = "%prim arrayGet"
external bytes_set : bytes -> int -> char -> unit = "%prim arraySet"
external string_get : string -> int -> char = "%prim vectorGet"

(* copy target at source from count; the ranges may overlap. *)
external copy : 't -> int -> 's -> int -> int -> unit = "%prim arrayCopy"

(* Without a copy. After freeze_first, the bytes are not used again. *)
external freeze : bytes -> string = "%prim freeze"
external freeze_first : bytes -> int -> string = "%prim freezeFirst"
external thaw : string -> bytes = "%prim cast"

(* A word at a byte offset, or in C's memory, in the machine's order. *)
external load : 's -> int -> 'w = "%prim bytesGet"
external store : bytes -> int -> 'w -> unit = "%prim bytesSet"
external peek : int64 -> 'w = "%prim peek"
external poke : int64 -> 'w -> unit = "%prim poke"

(* Physical equality that leaves values unboxed: it goes part by part through those that have no identity. *)
external identical : 'a -> 'a -> bool = "%prim identical"
external hash : int -> int -> int -> 'a -> int = "%prim boundedHash"
external exn_name : exn -> string = "%prim exnName"
external exn_parts : exn -> (int -> unit) -> (string -> unit) -> (float -> unit) -> (unit -> unit) -> unit
  = "%prim exnParts"
external touch : 'a -> unit = "%prim touch"
external poll_signals : unit -> unit = "%prim poll"
external unreachable : unit -> 'a = "%prim unreachable"
