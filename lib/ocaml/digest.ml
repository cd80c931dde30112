module type S = Digest_sig_.S

module type Algorithm = sig
  type state

  val length : int
  val block_size : int
  val start : unit -> state

  (* Takes the block at an offset, which is not the last, and the length of the message up to that block's end. *)
  val absorb : state -> string -> int -> int -> unit

  (* Takes the offset and size of the rest, which is at most a block, and the length of the whole message. *)
  val finish : state -> string -> int -> int -> int -> string
end

let digit_value = function
  | '0' .. '9' as c -> Char.code c - Char.code '0'
  | ('a' .. 'f' | 'A' .. 'F') as c -> Char.code (Char.lowercase_ascii c) - Char.code 'a' + 10
  | _ -> invalid_arg "Digest.of_hex"

module Make (A : Algorithm) : S = struct
  type t = string

  let hash_length = A.length
  let compare = String.compare
  let equal = String.equal

  (* Absorbs blocks of text[at, stop) as long as more follows, and gives the offset of the rest. *)
  let rec absorb_all state text at stop earlier =
    let next = at + A.block_size in
    if next < stop then (A.absorb state text at (earlier + next); absorb_all state text next stop earlier) else at

  let part name text at count =
    Core_.check_range name (String.length text) at count;
    let state = A.start () in
    let rest = absorb_all state text at (at + count) (-at) in
    A.finish state text rest (at + count - rest) count

  let substring text at count = part "Digest.substring" text at count
  let subbytes data at count = part "Digest.subbytes" (Bytes.unsafe_to_string data) at count
  let string text = substring text 0 (String.length text)
  let bytes data = subbytes data 0 (Bytes.length data)

  let channel ic wanted =
    let limit = if wanted < 0 then max_int else wanted in
    let state = A.start () and buffer = Bytes.create 16384 in
    let rec read held absorbed =
      let count = input ic buffer held (min (Bytes.length buffer - held) (limit - absorbed - held)) in
      let text = Bytes.sub_string buffer 0 (held + count) in
      if count > 0 then begin
        let rest = absorb_all state text 0 (held + count) absorbed in
        Bytes.blit_string text rest buffer 0 (held + count - rest);
        read (held + count - rest) (absorbed + rest)
      end
      else if absorbed + held < wanted then raise End_of_file
      else A.finish state text 0 held (absorbed + held)
    in
    read 0 0

  let file name =
    let ic = open_in_bin name in
    match channel ic (-1) with digest -> close_in ic; digest | exception e -> close_in_noerr ic; raise e

  let input ic = really_input_string ic hash_length
  let output = output_string

  let to_hex digest =
    if String.length digest <> hash_length then invalid_arg "Digest.to_hex";
    String.init (2 * hash_length) (fun i -> "0123456789abcdef".[(Char.code digest.[i / 2] lsr (4 - (4 * (i land 1)))) land 15])

  let of_hex text =
    if String.length text <> 2 * hash_length then invalid_arg "Digest.of_hex";
    String.init hash_length (fun i -> Char.chr ((16 * digit_value text.[2 * i]) + digit_value text.[(2 * i) + 1]))
end

module MD5 = Make (Md5_)
module BLAKE128 = Make (Blake2_.Make (struct let length = 16 end))
module BLAKE256 = Make (Blake2_.Make (struct let length = 32 end))
module BLAKE512 = Make (Blake2_.Make (struct let length = 64 end))
include MD5

let from_hex text = if String.length text <> 2 * hash_length then invalid_arg "Digest.from_hex" else of_hex text
let of_hex = from_hex
