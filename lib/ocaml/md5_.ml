(* MD5, as RFC 1321 specifies it. *)
open Stdlib

external rotate : int32 -> int -> int32 = "%prim rol"

type state = int32 array

let length = 16
let block_size = 64
let start () : state = [| 0x67452301l; 0xEFCDAB89l; 0x98BADCFEl; 0x10325476l |]

(* Step i adds the whole part of 2^32 |sin (i + 1)|. *)
let sines = Array.init 64 (fun i -> Int64.to_int32 (Int64.of_float (0x1p32 *. abs_float (sin (float (i + 1))))))

let ( + ) = Prim_.add
let ( * ) = Prim_.mul
let ( &: ) = Int32.logand
let ( |: ) = Int32.logor
let ( ^: ) = Int32.logxor

let compress (state : state) (text : string) (at : int) =
  let a = ref (Prim_.get state 0) and b = ref (Prim_.get state 1) in
  let c = ref (Prim_.get state 2) and d = ref (Prim_.get state 3) in
  (* What step i adds that does not depend on the state, where a round reads every stride-th word from the first. *)
  let input first stride i = Prim_.get sines i + Prim_.load text (at + (4 * ((first + (stride * i)) land 15))) in
  let round mix first stride from s0 s1 s2 s3 =
    for group = 0 to 3 do
      let i = from + (4 * group) in
      a := !b + rotate (!a + input first stride i + mix !b !c !d) s0;
      d := !a + rotate (!d + input first stride (i + 1) + mix !a !b !c) s1;
      c := !d + rotate (!c + input first stride (i + 2) + mix !d !a !b) s2;
      b := !c + rotate (!b + input first stride (i + 3) + mix !c !d !a) s3
    done
  in
  round (fun b c d -> d ^: (b &: (c ^: d))) 0 1 0 7 12 17 22;
  round (fun b c d -> (c &: Int32.lognot d) + (b &: d)) 1 5 16 5 9 14 20;
  round (fun b c d -> b ^: c ^: d) 5 3 32 4 11 16 23;
  round (fun b c d -> c ^: (b |: Int32.lognot d)) 0 7 48 6 10 15 21;
  let add i word = Prim_.set state i (Prim_.get state i + word) in
  add 0 !a; add 1 !b; add 2 !c; add 3 !d

let absorb state text at (_ : int) = compress state text at

(* The padding is a one bit, zeros, and the length in bits. *)
let finish state text at count total =
  let size = if count < block_size - 8 then block_size else 2 * block_size in
  let tail = Bytes.make size '\000' in
  Bytes.blit_string text at tail 0 count;
  Bytes.set tail count '\x80';
  Bytes.set_int64_le tail (size - 8) (Int64.shift_left (Int64.of_int total) 3);
  let tail = Bytes.unsafe_to_string tail in
  for block = 0 to (size / block_size) - 1 do compress state tail (block * block_size) done;
  let digest = Bytes.create length in
  Array.iteri (fun i word -> Bytes.set_int32_le digest (4 * i) word) state;
  Bytes.unsafe_to_string digest
