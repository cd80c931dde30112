open Core_

external c_open : string -> int -> int -> int -> int = "%c basalt_channel_open"
external c_read : int32 -> bytes -> int -> int -> int = "%c basalt_read"
external c_close : int32 -> int32 = "%c close"
external c_tell : int32 -> int = "%c basalt_tell"
external c_seek : int32 -> int -> int = "%c basalt_seek"
external c_length : int32 -> int = "%c basalt_channel_length"
external c_isatty : int32 -> int32 = "%c isatty"
external c_error_text : bytes -> int -> int = "%c basalt_error_text"
external interrupted : unit -> bool = "%c basalt_interrupted"
external would_block : unit -> bool = "%c basalt_would_block"
external find_newline : bytes -> int -> int -> int = "%c basalt_find_newline"
external new_buffer : int32 -> int -> int64 = "%c basalt_output_new"
external closed_buffer : unit -> int64 = "%c pure basalt_output_none"
external free_buffer : int64 -> unit = "%c basalt_output_free"
external add_to_buffer : int64 -> string -> int -> int -> unit = "%c basalt_output_add"
external flush_buffer : int64 -> int32 = "%c basalt_output_flush"

let capacity = 65536

let fail prefix =
  if would_block () then raise Sys_blocked_io;
  let text = Prim_.new_bytes 128 in
  raise (Sys_error (prefix ^ Prim_.freeze_first text (c_error_text text 128)))

let check result = if result < 0 then fail "" else result
let isatty (fd : int) = c_isatty (Prim_.resize fd) = 1l

let open_file path flags permissions =
  let fd = c_open (path ^ "\000") (Prim_.length path) flags permissions in
  if fd < 0 then fail (path ^ ": ") else fd

(* Channels compare and hash as their serial numbers. *)
let serials = ref 0
let next_serial () = incr serials; !serials

(* Output. The buffer lies in C's memory, so that the runtime can flush it when no ML can run. *)

type out_channel = {
  seen_as_ : int;
  mutable out_fd : int32;
  mutable buffer : int64;
  mutable flushed : int; (* the position in the file of the buffer's start *)
  mutable buffered : bool;
}

(* The first members of the struct in runtime/c/sys_output.c. *)
let cursor oc : int64 = Prim_.peek oc.buffer
let limit oc : int64 = Prim_.peek (Prim_.add oc.buffer 8L)
let start oc : int64 = Prim_.peek (Prim_.add oc.buffer 16L)
let room oc : int = Prim_.resize (Prim_.sub (limit oc) (cursor oc))
let pos_out oc = oc.flushed + Prim_.resize (Prim_.sub (cursor oc) (start oc))

let make_out fd =
  let buffer = new_buffer fd capacity in
  if buffer = closed_buffer () then raise Out_of_memory;
  Prim_.poke (Prim_.add buffer 8L) (Prim_.add (Prim_.peek buffer : int64) (Prim_.resize capacity)); (* the limit *)
  { seen_as_ = next_serial (); out_fd = fd; buffer; flushed = c_tell fd; buffered = true }

(* In this order, since the runtime flushes the newest buffer first. *)
let stderr = make_out 2l
let stdout = make_out 1l
let open_outputs : out_channel list ref = ref []

let out_of_descriptor (fd : int) =
  let oc = make_out (Prim_.resize fd) in
  open_outputs := oc :: !open_outputs;
  oc

let out_descriptor oc : int = Prim_.resize oc.out_fd

let flush oc =
  if cursor oc <> start oc then begin
    oc.flushed <- pos_out oc;
    if flush_buffer oc.buffer < 0l then fail ""
  end

let flush_all () =
  let attempt oc = try flush oc with Sys_error _ -> () in
  let rec oldest_first = function [] -> () | oc :: older -> oldest_first older; attempt oc in
  attempt stdout;
  attempt stderr;
  oldest_first !open_outputs

let make_room oc = if oc.out_fd < 0l then raise (Sys_error "Bad file descriptor") else flush oc

let output_char oc (c : char) =
  if cursor oc >= limit oc then make_room oc;
  let at = cursor oc in
  Prim_.poke at c;
  Prim_.poke oc.buffer (Prim_.add at 1L);
  if not oc.buffered then flush oc

let rec output_long oc text from count =
  let part = min count (room oc) in
  if part > 0 then add_to_buffer oc.buffer text from part;
  if part < count || (part > 0 && room oc = 0) then (make_room oc; output_long oc text (from + part) (count - part))

let output_part oc text from count =
  if count < room oc then add_to_buffer oc.buffer text from count else output_long oc text from count;
  if not oc.buffered then flush oc

let set_buffered oc buffered = oc.buffered <- buffered; if not buffered then flush oc
let is_buffered oc = oc.buffered
let seek_out oc position = flush oc; oc.flushed <- check (c_seek oc.out_fd position)
let out_channel_length oc = check (c_length oc.out_fd)

let release oc =
  let rec without = function [] -> [] | other :: rest -> if other == oc then rest else other :: without rest in
  let fd = oc.out_fd in
  if fd >= 0l then begin
    open_outputs := without !open_outputs;
    free_buffer oc.buffer;
    oc.buffer <- closed_buffer ();
    oc.out_fd <- -1l;
    if c_close fd < 0l then fail ""
  end

let close_out oc = flush oc; release oc
let close_out_noerr oc = (try flush oc with _ -> ()); try release oc with _ -> ()

(* Input *)

type in_channel = {
  seen_as_ : int;
  mutable in_fd : int32;
  data : bytes;
  mutable next : int;
  mutable stop : int;
  mutable fetched : int; (* the position in the file of stop *)
}

let in_of_descriptor (fd : int) =
  let in_fd : int32 = Prim_.resize fd in
  { seen_as_ = next_serial (); in_fd; data = Prim_.new_bytes capacity; next = 0; stop = 0; fetched = c_tell in_fd }

let stdin = in_of_descriptor 0
let in_descriptor ic : int = Prim_.resize ic.in_fd

(* Replaces the spent contents of the buffer, and gives whether there are any. *)
let rec refill ic =
  let count = c_read ic.in_fd ic.data 0 capacity in
  if count < 0 && interrupted () then (Core_.poll_signals (); ic.next < ic.stop || refill ic)
  else begin
    ic.stop <- check count;
    ic.next <- 0;
    ic.fetched <- ic.fetched + count;
    count > 0
  end

let has_more ic = ic.next < ic.stop || refill ic

let next_byte ic =
  if has_more ic then begin
    let at = ic.next in
    ic.next <- at + 1;
    int_of_char (Prim_.bytes_get ic.data at)
  end
  else -1

let input_part ic (target : bytes) at count =
  if count > 0 && has_more ic then begin
    let count = min count (ic.stop - ic.next) in
    Prim_.copy target at ic.data ic.next count;
    ic.next <- ic.next + count;
    count
  end
  else 0

let input_fully ic target at count =
  let rec loop got = match input_part ic target (at + got) (count - got) with 0 -> got | more -> loop (got + more) in
  loop 0

(* Joins pieces, the last first, whose lengths add up to length. *)
let assemble (pieces : bytes list) length =
  let line = Prim_.new_bytes length in
  let rec fill stop = function
    | [] -> line
    | piece :: earlier ->
      let start = stop - Prim_.length piece in
      Prim_.copy line start piece 0 (Prim_.length piece);
      fill start earlier
  in
  match pieces with [ only ] -> only | _ -> fill length pieces

let next_line ic =
  let rec gather pieces length =
    let newline = find_newline ic.data ic.next ic.stop in
    let count = newline - ic.next and ended = newline < ic.stop in
    let pieces = unsafe_sub ic.data ic.next count :: pieces in
    ic.next <- (if ended then newline + 1 else newline);
    if ended || not (refill ic) then assemble pieces (length + count) else gather pieces (length + count)
  in
  if has_more ic then Some (Prim_.freeze (gather [] 0)) else None

let pos_in ic = ic.fetched - (ic.stop - ic.next)

let seek_in ic position =
  if ic.in_fd >= 0l && position <= ic.fetched && position >= ic.fetched - ic.stop then
    ic.next <- ic.stop - (ic.fetched - position)
  else begin
    ic.fetched <- check (c_seek ic.in_fd position);
    ic.next <- 0;
    ic.stop <- 0
  end

let in_channel_length ic = check (c_length ic.in_fd)

let close_in ic =
  let fd = ic.in_fd in
  ic.in_fd <- -1l;
  ic.next <- ic.stop;
  if fd >= 0l && c_close fd < 0l then fail ""
