(* Message digests. The functions at the top level are those of MD5. *)

module type S = Digest_sig_.S

module MD5 : S
module BLAKE128 : S
module BLAKE256 : S
module BLAKE512 : S

type t = string

val compare : t -> t -> int
val equal : t -> t -> bool
val string : string -> t
val substring : string -> int -> int -> t
val bytes : bytes -> t
val subbytes : bytes -> int -> int -> t
val channel : in_channel -> int -> t
val file : string -> t
val input : in_channel -> t
val output : out_channel -> t -> unit
val to_hex : t -> string
val of_hex : string -> t
val from_hex : string -> t
