(* Sockets and their addresses. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_socket : int32 -> int32 -> int32 -> int32 = "%c socket"
external c_socketpair : int32 -> int32 -> int32 -> int32 array -> int32 = "%c socketpair"
external c_bind : int32 -> bytes -> int32 -> int32 = "%c bind"
external c_connect : int32 -> bytes -> int32 -> int32 = "%c connect"
external c_listen : int32 -> int32 -> int32 = "%c listen"
external c_shutdown : int32 -> int32 -> int32 = "%c shutdown"
external c_accept : int32 -> bytes -> int32 array -> int32 = "%c accept"
external c_getsockname : int32 -> bytes -> int32 array -> int32 = "%c getsockname"
external c_getpeername : int32 -> bytes -> int32 array -> int32 = "%c getpeername"
external c_send : int32 -> string -> int -> int -> int32 -> bytes -> int32 -> int = "%c basalt_send"
external c_receive : int32 -> bytes -> int -> int -> int32 -> bytes -> int32 array -> int = "%c basalt_receive"
external c_parse : int32 -> string -> bytes -> int32 = "%c inet_pton"
external c_print : int32 -> string -> bytes -> int32 -> int64 = "%c inet_ntop"
external address_size : unit -> int = "%c pure basalt_address_size"
external path_offset : unit -> int = "%c pure basalt_unix_path_offset"
external c_family : bytes -> int32 = "%c basalt_address_family"
external c_unix_address : string -> int -> bytes -> int32 array -> int32 = "%c basalt_unix_address"
external c_ip_address : string -> int -> int32 -> bytes -> int32 array -> int32 = "%c basalt_ip_address"
external c_ip_host : bytes -> bytes -> int = "%c basalt_ip_host"
external c_port : bytes -> int32 = "%c basalt_inet_port"

(* Addresses *)

let family = function PF_UNIX -> c_int "AF_UNIX" | PF_INET -> c_int "AF_INET" | PF_INET6 -> c_int "AF_INET6"
let domain_of_family n = if n = family PF_INET then PF_INET else if n = family PF_INET6 then PF_INET6 else PF_UNIX
let inet_addr_any = { address_ = "\000\000\000\000" }
let inet_addr_loopback = { address_ = "\127\000\000\001" }
let inet6_addr_any = { address_ = String.make 16 '\000' }
let inet6_addr_loopback = { address_ = String.make 15 '\000' ^ "\001" }
let is_inet6_addr host = String.length host.address_ = 16
let domain_of_host host = if is_inet6_addr host then PF_INET6 else PF_INET
let domain_of_sockaddr = function ADDR_UNIX _ -> PF_UNIX | ADDR_INET (host, _) -> domain_of_host host

let inet_addr_of_string text =
  let host = Bytes.create 16 in
  let parses domain = c_parse (family domain) (path text) host = 1l in
  let size = if parses PF_INET then 4 else if parses PF_INET6 then 16 else failwith "inet_addr_of_string" in
  { address_ = Bytes.sub_string host 0 size }

let before_nul text = match String.index_opt text '\000' with Some stop -> String.sub text 0 stop | None -> text
let written buffer = before_nul (Bytes.to_string buffer)

let string_of_inet_addr host =
  let text = Bytes.make 64 '\000' in
  ignore (c_print (family (domain_of_host host)) host.address_ text 64l);
  written text

(* Room for a struct, and its size. *)
let blank () = (Bytes.make (address_size ()) '\000', [| narrow (address_size ()) |])

let encode call address =
  let data, size = blank () in
  (match address with
   | ADDR_INET ({ address_ }, port) -> ignore (c_ip_address address_ (String.length address_) (narrow port) data size)
   | ADDR_UNIX name ->
     if has_nul name && name.[0] <> '\000' then fail_with ENOENT call name;
     check call name (c_unix_address name (String.length name) data size));
  (data, size.(0))

let decode data size =
  if widen size <= path_offset () then ADDR_UNIX ""
  else if domain_of_family (c_family data) = PF_UNIX then
    let name = Bytes.sub_string data (path_offset ()) (widen size - path_offset ()) in
    ADDR_UNIX (if name.[0] = '\000' then name else before_nul name)
  else
    let host = Bytes.create 16 in
    ADDR_INET ({ address_ = Bytes.sub_string host 0 (c_ip_host data host) }, widen (c_port data))

(* Gives a call's result, and the address that it wrote. *)
let with_address call =
  let data, size = blank () in
  let result = call data size in
  (result, decode data size.(0))

(* Sockets *)

let style = function
  | SOCK_STREAM -> c_int "SOCK_STREAM" | SOCK_DGRAM -> c_int "SOCK_DGRAM" | SOCK_RAW -> c_int "SOCK_RAW"
  | SOCK_SEQPACKET -> c_int "SOCK_SEQPACKET"

let socket ?cloexec domain kind protocol = Unix_io_.made "socket" cloexec (c_socket (family domain) (style kind) (narrow protocol))

let socketpair ?cloexec domain kind protocol =
  Unix_io_.made_pair "socketpair" cloexec (c_socketpair (family domain) (style kind) (narrow protocol))

let to_address call f fd address = let data, size = encode call address in on_descriptor call (fun fd -> f fd data size) fd
let bind fd address = to_address "bind" c_bind fd address
let connect fd address = to_address "connect" c_connect fd address
let listen fd backlog = on_descriptor "listen" (fun fd -> c_listen fd (narrow backlog)) fd
let accept ?cloexec fd = with_address (fun data size -> Unix_io_.made "accept" cloexec (c_accept (narrow fd) data size))
let name_of call f fd = snd (with_address (fun data size -> check call "" (f (narrow fd) data size)))
let getsockname fd = name_of "getsockname" c_getsockname fd
let getpeername fd = name_of "getpeername" c_getpeername fd

let shutdown fd command =
  let how = match command with SHUTDOWN_RECEIVE -> "SHUT_RD" | SHUTDOWN_SEND -> "SHUT_WR" | SHUTDOWN_ALL -> "SHUT_RDWR" in
  on_descriptor "shutdown" (fun fd -> c_shutdown fd (c_int how)) fd

let message_flags = union (function MSG_OOB -> "MSG_OOB" | MSG_DONTROUTE -> "MSG_DONTROUTE" | MSG_PEEK -> "MSG_PEEK")

let receive call fd target at length flags data size =
  if not (Core_.within (Bytes.length target) at length) then invalid_arg ("Unix." ^ call);
  count call "" (c_receive (narrow fd) target at length (message_flags flags) data size)

let recv fd target at length flags = let data, size = blank () in receive "recv" fd target at length flags data size
let recvfrom fd target at length flags = with_address (receive "recvfrom" fd target at length flags)

let transmit call fd text from length flags (data, size) =
  if not (Core_.within (String.length text) from length) then invalid_arg ("Unix." ^ call);
  count call "" (c_send (narrow fd) text from length (message_flags flags) data size)

let send_substring fd text from length flags = transmit "send" fd text from length flags (Bytes.empty, 0l)
let sendto_substring fd text from length flags address = transmit "sendto" fd text from length flags (encode "sendto" address)
let send fd data = send_substring fd (Bytes.unsafe_to_string data)
let sendto fd data = sendto_substring fd (Bytes.unsafe_to_string data)

(* Clients and servers *)

let stream_for address = socket ~cloexec:true (domain_of_sockaddr address) SOCK_STREAM 0
let channels fd = (Channel_.in_of_descriptor fd, Channel_.out_of_descriptor fd)

let open_connection address =
  let fd = stream_for address in
  match connect fd address with () -> channels fd | exception e -> Unix_io_.close fd; raise e

let shutdown_connection ic = shutdown (Unix_io_.descr_of_in_channel ic) SHUTDOWN_SEND

(* A grandchild serves each client, so that the server need not wait for it. *)
let establish_server serve address =
  let listener = stream_for address in
  Unix_option_.setsockopt listener SO_REUSEADDR true;
  bind listener address;
  listen listener 128;
  while true do
    match accept ~cloexec:true listener with
    | exception Unix_error (EINTR, _, _) -> ()
    | client, _ -> (
      match Unix_process_.fork () with
      | 0 ->
        if Unix_process_.fork () <> 0 then Unix_process_._exit 0;
        Unix_io_.close listener;
        let ic, oc = channels client in
        serve ic oc;
        exit 0
      | child -> Unix_io_.close client; ignore (Unix_process_.finish child))
  done
