(* The generator is L64X128 of Steele and Vigna's "LXM: better splittable pseudorandom number generators". *)

external rotate : int64 -> int -> int64 = "%prim rol"

module State = struct
  (* A congruential generator s with the odd addend a, and a xoroshiro128 whose state is not all zero. *)
  type t = { mutable a : int64; mutable s : int64; mutable x0 : int64; mutable x1 : int64 }

  let ( ^: ) = Int64.logxor

  let bits64 ({ a; s; x0; x1 } as state) =
    let fold z = z ^: Int64.shift_right_logical z 32 in
    let stir z = Int64.mul (fold z) 0xDABA0B6EB09322E3L in
    let x = x0 ^: x1 in
    state.s <- Int64.add (Int64.mul s 0xD1342543DE82EF95L) a;
    state.x0 <- rotate x0 24 ^: x ^: Int64.shift_left x 16;
    state.x1 <- rotate x 37;
    fold (stir (stir (Int64.add s x0)))

  let of_words word =
    let a = word 0 in
    let s = word 1 in
    let x0 = word 2 in
    let x1 = word 3 in
    { a = Int64.logor a 1L; s; x0 = (if x0 = 0L then 1L else x0); x1 = (if x1 = 0L then 2L else x1) }

  let of_bytes text = of_words (fun i -> String.get_int64_le text (8 * i))
  let split state = of_words (fun _ -> bits64 state)
  let copy state = { state with a = state.a }

  let to_bytes words =
    let data = Bytes.create (8 * Array.length words) in
    Array.iteri (fun i word -> Bytes.set_int64_le data (8 * i) word) words;
    Bytes.unsafe_to_string data

  let make seed =
    let text = to_bytes (Array.map Int64.of_int seed) in
    of_bytes (Digest.string (text ^ "\001") ^ Digest.string (text ^ "\002"))

  let make_self_init () = make (Array.init 5 (fun i -> if i = 0 then Native_.clock false else Table_.random_seed ()))
  let prefix = "lxm1:"
  let to_binary_string { a; s; x0; x1 } = prefix ^ to_bytes [| a; s; x0; x1 |]

  let of_binary_string text =
    if String.length text = String.length prefix + 32 && String.starts_with ~prefix text then
      of_bytes (String.sub text (String.length prefix) 32)
    else failwith "Random.State.of_binary_string: expected a format compatible with OCaml 5.3.0"

  (* Integers are drawn as int64, whatever their type. *)

  (* A uniform number below the bound, from draws of 0 to top. Those in the last, incomplete run are rejected. *)
  let[@inline] below draw top bound =
    let rec attempt () =
      let n = draw () in
      let rest = if top <= 0xFFFF_FFFFL then Prim_.unsigned_resize (Prim_.unsigned_rem (Int64.to_int32 n) (Int64.to_int32 bound))
        else Prim_.unsigned_rem n bound in
      if Int64.sub n rest > Int64.succ (Int64.sub top bound) then attempt () else rest
    in
    attempt ()

  let largest width = Int64.shift_right_logical (-1L) (65 - width)
  let signed width n = Int64.shift_right (Int64.shift_left n (64 - width)) (64 - width)

  (* An int takes the low bits of a word; a boxed integer drops the lowest. *)
  let low_bits width state bound = below (fun () -> Int64.logand (bits64 state) (largest width)) (largest width) bound

  let high_bits width state bound =
    below (fun () -> Int64.logand (Int64.shift_right_logical (bits64 state) 1) (largest width)) (largest width) bound

  (* A range of at least half of the signed numbers of the width takes whole draws, until one is inside. *)
  let between name below width state min max =
    if min > max then invalid_arg name;
    let rec inside () = let n = signed width (bits64 state) in if min <= n && n <= max then n else inside () in
    let gap = Int64.sub max min in
    if Prim_.unsigned_less gap (largest width) then Int64.add min (below width state (Int64.succ gap)) else inside ()

  (* Numbers that fit narrower platforms' int are drawn as they are there. *)
  let width_for magnitude = if magnitude < 1 lsl 30 then 31 else if magnitude < 1 lsl 31 then 32 else 63
  let bits state = Int64.to_int (bits64 state) land 0x3FFF_FFFF

  let int state bound =
    if bound <= 0 || bound >= 1 lsl 30 then invalid_arg "Random.int";
    Int64.to_int (low_bits 31 state (Int64.of_int bound))

  let full_int state bound =
    if bound <= 0 then invalid_arg "Random.full_int";
    Int64.to_int (low_bits (width_for bound) state (Int64.of_int bound))

  let int_in_range state ~min ~max =
    let width = width_for (Int.max (lnot min) max) in
    Int64.to_int (between "Random.int_in_range" low_bits width state (Int64.of_int min) (Int64.of_int max))

  let bits32 state = Int64.to_int32 (bits64 state)

  let int32 state bound =
    if bound <= 0l then invalid_arg "Random.int32" else Int64.to_int32 (high_bits 32 state (Int64.of_int32 bound))

  let int32_in_range state ~min ~max =
    Int64.to_int32 (between "Random.int32_in_range" high_bits 32 state (Int64.of_int32 min) (Int64.of_int32 max))

  let int64 state bound = if bound <= 0L then invalid_arg "Random.int64" else high_bits 64 state bound
  let int64_in_range state ~min ~max = between "Random.int64_in_range" high_bits 64 state min max
  let nativebits state = Int64.to_nativeint (bits64 state)
  let nativeint state bound = Int64.to_nativeint (int64 state (Int64.of_nativeint bound))

  let nativeint_in_range state ~min ~max =
    Int64.to_nativeint (int64_in_range state ~min:(Int64.of_nativeint min) ~max:(Int64.of_nativeint max))

  let bool state = bits64 state < 0L

  let float state scale =
    let rec fraction () =
      match Int64.shift_right_logical (bits64 state) 11 with 0L -> fraction () | n -> Int64.to_float n *. 0x1p-53
    in
    fraction () *. scale
end

(* This is State.make [| 314159265 |], which would cost every program a digest. *)
let current =
  { State.a = 0xAA0047AA8490D7F7L; s = 0x0823ED434F15BE25L; x0 = 0x88C5AE8A97BA9E31L; x1 = 0x58A8EA3793DB4C0CL }

let get_state () = State.copy current

let set_state { State.a; s; x0; x1 } =
  current.a <- a; current.s <- s; current.x0 <- x0; current.x1 <- x1

let full_init seed = set_state (State.make seed)
let init seed = full_init [| seed |]
let self_init () = set_state (State.make_self_init ())
let split () = State.split current
let bool () = State.bool current
let float bound = State.float current bound
let bits () = State.bits current
let int bound = State.int current bound
let full_int bound = State.full_int current bound
let int_in_range ~min ~max = State.int_in_range current ~min ~max
let bits32 () = State.bits32 current
let int32 bound = State.int32 current bound
let int32_in_range ~min ~max = State.int32_in_range current ~min ~max
let bits64 () = State.bits64 current
let int64 bound = State.int64 current bound
let int64_in_range ~min ~max = State.int64_in_range current ~min ~max
let nativebits () = State.nativebits current
let nativeint bound = State.nativeint current bound
let nativeint_in_range ~min ~max = State.nativeint_in_range current ~min ~max
