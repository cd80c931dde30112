(* The names of hosts, protocols and services. *)
open Stdlib
open Unix_types_
open Unix_error_
open Unix_socket_
open Native_

external c_hostname : bytes -> int -> int32 = "%c gethostname"
external host_by_name : string -> int64 = "%c gethostbyname"
external host_by_address : string -> int32 -> int32 -> int64 = "%c gethostbyaddr"
external protocol_by_name : string -> int64 = "%c getprotobyname"
external protocol_by_number : int32 -> int64 = "%c getprotobynumber"
external service_by_name : string -> string -> int64 = "%c basalt_service_by_name"
external service_by_port : int32 -> string -> int64 = "%c basalt_service_by_port"
external host_fields : int64 -> int array -> unit = "%c basalt_host_fields"
external protocol_fields : int64 -> int array -> unit = "%c basalt_protocol_fields"
external service_fields : int64 -> int array -> unit = "%c basalt_service_fields"
external address_fields : int64 -> int array -> unit = "%c basalt_address_fields"
external find_addresses : string -> string -> int32 array -> int64 = "%c basalt_find_addresses"
external free_addresses : int64 -> unit = "%c freeaddrinfo"
external c_name_info : bytes -> int32 -> bytes -> int32 -> bytes -> int32 -> int32 -> int32 = "%c getnameinfo"

let gethostname () =
  let name = Bytes.make 256 '\000' in
  check "gethostname" "" (c_hostname name (Bytes.length name));
  written name

let host entry =
  let f = unpack host_fields entry in
  let h_addrtype = domain_of_family (narrow f.(2)) in
  let address pointer = { address_ = bytes_at pointer (if h_addrtype = PF_INET6 then 16 else 4) } in
  { h_name = string_field f 0; h_aliases = strings_field f 1; h_addrtype; h_addr_list = vector_at address (Int64.of_int f.(3)) }

let protocol entry =
  let f = unpack protocol_fields entry in
  { p_name = string_field f 0; p_aliases = strings_field f 1; p_proto = f.(2) }

let service entry =
  let f = unpack service_fields entry in
  { s_name = string_field f 0; s_aliases = strings_field f 1; s_port = f.(2); s_proto = string_field f 3 }

let gethostbyname name = host (host_by_name (path name))
let gethostbyaddr a = host (host_by_address a.address_ (narrow (String.length a.address_)) (family (domain_of_host a)))
let getprotobyname name = protocol (protocol_by_name (path name))
let getprotobynumber n = protocol (protocol_by_number (narrow n))
let getservbyname name protocol = service (service_by_name (path name) (path protocol))
let getservbyport port protocol = service (service_by_port (narrow port) (path protocol))

let getaddrinfo node service options =
  let hints = [| 0l; c_int "AF_UNSPEC"; 0l; 0l |] in
  let flag name = hints.(0) <- Int32.logor hints.(0) (c_int name) in
  let apply = function
    | AI_FAMILY domain -> hints.(1) <- family domain
    | AI_SOCKTYPE kind -> hints.(2) <- style kind
    | AI_PROTOCOL n -> hints.(3) <- narrow n
    | AI_NUMERICHOST -> flag "AI_NUMERICHOST"
    | AI_CANONNAME -> flag "AI_CANONNAME"
    | AI_PASSIVE -> flag "AI_PASSIVE"
  in
  let rec from entry =
    if entry = 0L then []
    else
      let f = unpack address_fields entry in
      let kind = List.find_opt (fun kind -> style kind = narrow f.(1)) [ SOCK_DGRAM; SOCK_RAW; SOCK_SEQPACKET ] in
      { ai_family = domain_of_family (narrow f.(0)); ai_socktype = Option.value kind ~default:SOCK_STREAM;
        ai_protocol = f.(2); ai_addr = decode (Bytes.of_string (bytes_at (Int64.of_int f.(3)) f.(4))) (narrow f.(4));
        ai_canonname = string_field f 5 }
      :: from (Int64.of_int f.(6))
  in
  List.iter apply options;
  match if has_nul node || has_nul service then 0L else find_addresses (terminated node) (terminated service) hints with
  | 0L -> []
  | first -> let found = from first in free_addresses first; found

let getnameinfo address options =
  let name = function
    | NI_NOFQDN -> "NI_NOFQDN" | NI_NUMERICHOST -> "NI_NUMERICHOST" | NI_NAMEREQD -> "NI_NAMEREQD"
    | NI_NUMERICSERV -> "NI_NUMERICSERV" | NI_DGRAM -> "NI_DGRAM"
  in
  let data, size = encode "getnameinfo" address and host = Bytes.make 1025 '\000' and service = Bytes.make 1025 '\000' in
  if c_name_info data size host 1025l service 1025l (union name options) <> 0l then raise Not_found;
  { ni_hostname = written host; ni_service = written service }
