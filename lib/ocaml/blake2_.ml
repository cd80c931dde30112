(* BLAKE2b with no key, as RFC 7693 specifies it. *)
open Stdlib

external rotate : int64 -> int -> int64 = "%prim rol"

type state = int64 array

let block_size = 128

let initial =
  [| 0x6A09E667F3BCC908L; 0xBB67AE8584CAA73BL; 0x3C6EF372FE94F82BL; 0xA54FF53A5F1D36F1L;
     0x510E527FADE682D1L; 0x9B05688C2B3E6C1FL; 0x1F83D9ABFB41BD6BL; 0x5BE0CD19137E2179L |]

(* The order in which each round reads the words of a block, a hexadecimal digit each; and then as byte offsets. *)
let orders =
  [| 0x0123456789ABCDEFL; 0xEA489FD61C02B753L; 0xB8C052FDAE367194L; 0x7931DCBE265A40F8L; 0x905724AFE1BC683DL;
     0x2C6A0B834D75FE19L; 0xC51FED4A0763928BL; 0xDB7EC13950F4862AL; 0x6FE9B308C2D714A5L; 0xA2847615FB9E3CD0L |]

let schedule =
  String.init (12 * 16) (fun i ->
    Char.unsafe_chr (8 * (Int64.to_int (Int64.shift_right_logical orders.(i / 16 mod 10) (60 - (4 * (i mod 16)))) land 15)))

let ( +: ) = Int64.add
let ( ^: ) = Int64.logxor

let[@inline] mix (a, b, c, d) x y =
  let a = a +: x +: b in
  let d = rotate (d ^: a) 32 in
  let c = c +: d in
  let b = rotate (b ^: c) 40 in
  let a = a +: y +: b in
  let d = rotate (d ^: a) 48 in
  let c = c +: d in
  (a, rotate (b ^: c) 1, c, d)

(* The working vector is four rows of four words. A round mixes its columns, and then its diagonals. *)
let compress (state : state) (text : string) at total final =
  let rec rounds n (a0, a1, a2, a3) (b0, b1, b2, b3) (c0, c1, c2, c3) (d0, d1, d2, d3) =
    if n = 12 * 16 then begin
      let fold i low high = Prim_.set state i (Prim_.get state i ^: low ^: high) in
      fold 0 a0 c0; fold 1 a1 c1; fold 2 a2 c2; fold 3 a3 c3;
      fold 4 b0 d0; fold 5 b1 d1; fold 6 b2 d2; fold 7 b3 d3
    end
    else begin
      let word i : int64 = Prim_.load text (Prim_.add at (Char.code (Prim_.string_get schedule (Prim_.add n i)))) in
      let a0, b0, c0, d0 = mix (a0, b0, c0, d0) (word 0) (word 1) in
      let a1, b1, c1, d1 = mix (a1, b1, c1, d1) (word 2) (word 3) in
      let a2, b2, c2, d2 = mix (a2, b2, c2, d2) (word 4) (word 5) in
      let a3, b3, c3, d3 = mix (a3, b3, c3, d3) (word 6) (word 7) in
      let a0, b1, c2, d3 = mix (a0, b1, c2, d3) (word 8) (word 9) in
      let a1, b2, c3, d0 = mix (a1, b2, c3, d0) (word 10) (word 11) in
      let a2, b3, c0, d1 = mix (a2, b3, c0, d1) (word 12) (word 13) in
      let a3, b0, c1, d2 = mix (a3, b0, c1, d2) (word 14) (word 15) in
      rounds (Prim_.add n 16) (a0, a1, a2, a3) (b0, b1, b2, b3) (c0, c1, c2, c3) (d0, d1, d2, d3)
    end
  in
  let row (words : state) i = (words.(i), words.(i + 1), words.(i + 2), words.(i + 3)) in
  let d0, d1, d2, d3 = row initial 4 in
  rounds 0 (row state 0) (row state 4) (row initial 0) (d0 ^: Int64.of_int total, d1, d2 ^: final, d3)

module Make (Size : sig val length : int end) = struct
  type nonrec state = state

  let length = Size.length
  let block_size = block_size
  let start () = Array.mapi (fun i word -> if i = 0 then word ^: Int64.of_int (0x0101_0000 + length) else word) initial
  let absorb state text at total = compress state text at total 0L

  let finish state text at count total =
    let block = Bytes.make block_size '\000' and digest = Prim_.new_bytes length in
    Bytes.blit_string text at block 0 count;
    compress state (Prim_.freeze block) 0 total (-1L);
    for i = 0 to (length / 8) - 1 do Prim_.store digest (8 * i) state.(i) done;
    Prim_.freeze digest
end
