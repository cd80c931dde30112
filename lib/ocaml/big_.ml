(* Big arrays of any rank. One type serves all, so a change of rank costs nothing. *)
open Stdlib
open Big_kinds_

(* Elements as comparison sees them: a block at a time, so that it need not copy those after a difference. *)
type 'a blocks = { view_ : unit -> ('a array * 'a blocks) option; hash_ : unit -> int }

type ('a, 'b, 'c) t = {
  view_ : unit -> int * int array * 'a blocks;
  hash_ : unit -> int;
  kind : ('a, 'b) kind;
  layout : 'c layout;
  store : Big_store_.t;
  first : int; (* the store's index of the first element *)
  dims : int array;
  dim1 : int; (* the first three again, so that indexing reads no array *)
  dim2 : int;
  dim3 : int;
}

let most_dims = 16
let product dims = Array.fold_left ( * ) 1 dims
let count t = product t.dims

let elements kind store from count = Array.init count (fun i -> Big_store_.get kind store (Prim_.add from i))

let rec blocks kind store from left size : _ blocks =
  let count = min left size in
  let next () = (elements kind store from count, blocks kind store (from + count) (left - count) (2 * size)) in
  { view_ = (fun () -> if count = 0 then None else Some (next ())); hash_ = (fun () -> 0) }

let make kind layout store first dims =
  let dim i = if i < Array.length dims then dims.(i) else 0 in
  { view_ = (fun () -> (-Array.length dims, dims, blocks kind store first (product dims) 16));
    hash_ = (fun () -> Prim_.hash 64 256 0 (Array.to_list (elements kind store first (min 64 (product dims)))));
    kind; layout; store; first; dims; dim1 = dim 0; dim2 = dim 1; dim3 = dim 2 }

(* The lowest index. In Fortran's layout the first dimension also varies fastest. *)
let origin (type c) : c layout -> int = function C_layout -> 0 | Fortran_layout -> 1
let is_fortran t = origin t.layout = 1

(* The number of elements, or max_int if no machine has room for them. *)
let checked_count name dims =
  if Array.length dims > most_dims then invalid_arg (name ^ ": bad number of dimensions");
  if Array.exists (fun dim -> dim < 0) dims then invalid_arg (name ^ ": negative dimension");
  Array.fold_left (fun count dim -> if dim > 0 && count > (1 lsl 48) / dim then max_int else count * dim) 1 dims

let create kind layout dims =
  let count = checked_count "Bigarray.create" dims in
  if count = max_int then raise Out_of_memory;
  make kind layout (Big_store_.create kind count) 0 (Array.copy dims)

(* Elements *)

let[@inline] load t position = Big_store_.get t.kind t.store (Prim_.add t.first position)
let[@inline] save t position x = Big_store_.set t.kind t.store (Prim_.add t.first position) x
let[@inline] unchecked t (_ : int) i = Prim_.sub i (origin t.layout)
let[@inline] checked t dim i = let i = unchecked t dim i in Core_.check_index dim i; i

(* The d-th of n things, from that whose index varies slowest. *)
let from_major t n d = if is_fortran t then n - 1 - d else d

(* The position of the part that these indices of the slowest dimensions select, in units of such parts. *)
let position t indices =
  let n = Array.length indices and sum = ref 0 in
  for d = 0 to n - 1 do
    let dim = t.dims.(from_major t (Array.length t.dims) d) in
    sum := (!sum * dim) + checked t dim indices.(from_major t n d)
  done;
  !sum

let element name t indices =
  if Array.length indices <> Array.length t.dims then invalid_arg (name ^ ": wrong number of indices");
  position t indices

(* Parts *)

let part t offset dims = make t.kind t.layout t.store (t.first + offset) dims

let slice t indices =
  let fixed = Array.length indices in
  let rank = Array.length t.dims - fixed in
  if rank < 0 then invalid_arg "Bigarray.slice: too many indices";
  let dims = Array.sub t.dims (if is_fortran t then 0 else fixed) rank in
  part t (position t indices * product dims) dims

let sub t from length =
  let major = from_major t (Array.length t.dims) 0 and from = unchecked t 0 from and dims = Array.copy t.dims in
  if Array.length dims = 0 || not (Core_.within dims.(major) from length) then invalid_arg "Bigarray.sub: bad sub-array";
  dims.(major) <- 1;
  let stride = product dims in
  dims.(major) <- length;
  part t (from * stride) dims

let reshape t dims =
  if checked_count "Bigarray.reshape" dims <> count t then invalid_arg "Bigarray.reshape: size mismatch";
  part t 0 (Array.copy dims)

(* What every rank offers. *)
module Common = struct
  type nonrec ('a, 'b, 'c) t = ('a, 'b, 'c) t

  let kind t = t.kind
  let layout t = t.layout
  let size_in_bytes t = count t * kind_size_in_bytes t.kind

  (* Past the first few elements, what is filled is copied. *)
  let fill t x =
    let size = kind_size_in_bytes t.kind and count = count t in
    let rec double filled =
      let more = min (min filled (16384 / size)) (count - filled) in
      if more > 0 then begin
        Big_store_.copy t.store (size * t.first) t.store (size * (t.first + filled)) (size * more);
        double (filled + more)
      end
    in
    for i = 0 to min count 16 - 1 do save t i x done;
    double 16

  let change_layout t layout =
    let rank = Array.length t.dims in
    let dims = if origin layout = origin t.layout then t.dims else Array.init rank (fun d -> t.dims.(rank - 1 - d)) in
    make t.kind layout t.store t.first dims

  let blit source target =
    if source.dims <> target.dims then invalid_arg "Bigarray.blit: dimension mismatch";
    let size = kind_size_in_bytes source.kind in
    Big_store_.copy source.store (size * source.first) target.store (size * target.first) (size_in_bytes source)
end
