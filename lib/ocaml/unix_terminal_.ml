(* The control of terminals. *)
open Stdlib
open Unix_types_
open Unix_error_
open Native_

external c_get : int32 -> int array -> bytes -> int32 = "%c basalt_get_terminal"
external c_set : int32 -> int32 -> int array -> bytes -> int32 = "%c basalt_set_terminal"
external c_send_break : int32 -> int32 -> int32 = "%c tcsendbreak"
external c_drain : int32 -> int32 = "%c tcdrain"
external c_flush : int32 -> int32 -> int32 = "%c tcflush"
external c_flow : int32 -> int32 -> int32 = "%c tcflow"

(* The fields of runtime/c/sys_terminal.c. *)
let input = 0 and output = 1 and control = 2 and local = 3 and input_speed = 4 and output_speed = 5

let speeds =
  [ 0; 50; 75; 110; 134; 150; 200; 300; 600; 1200; 1800; 2400; 4800; 9600; 19200; 38400; 57600; 115200; 230400; 460800;
    921600 ]

let numbered prefix n = constant (prefix ^ string_of_int n)

let attributes call fd =
  let flags = fields 6 and characters = Bytes.create (constant "NCCS") in
  on_descriptor call (fun fd -> c_get fd flags characters) fd;
  (flags, characters)

let tcgetattr fd =
  let flags, characters = attributes "tcgetattr" fd in
  let has word name = flags.(word) land constant name <> 0 and key name = Bytes.get characters (constant name) in
  let speed word = Option.value (List.find_opt (fun n -> numbered "B" n = flags.(word)) speeds) ~default:9600 in
  { c_ignbrk = has input "IGNBRK"; c_brkint = has input "BRKINT"; c_ignpar = has input "IGNPAR";
    c_parmrk = has input "PARMRK"; c_inpck = has input "INPCK"; c_istrip = has input "ISTRIP";
    c_inlcr = has input "INLCR"; c_igncr = has input "IGNCR"; c_icrnl = has input "ICRNL"; c_ixon = has input "IXON";
    c_ixoff = has input "IXOFF"; c_opost = has output "OPOST"; c_obaud = speed output_speed;
    c_ibaud = speed input_speed;
    c_csize = List.find (fun n -> numbered "CS" n = flags.(control) land constant "CSIZE") [ 5; 6; 7; 8 ];
    c_cstopb = (if has control "CSTOPB" then 2 else 1); c_cread = has control "CREAD";
    c_parenb = has control "PARENB"; c_parodd = has control "PARODD"; c_hupcl = has control "HUPCL";
    c_clocal = has control "CLOCAL"; c_isig = has local "ISIG"; c_icanon = has local "ICANON";
    c_noflsh = has local "NOFLSH"; c_echo = has local "ECHO"; c_echoe = has local "ECHOE";
    c_echok = has local "ECHOK"; c_echonl = has local "ECHONL"; c_vintr = key "VINTR"; c_vquit = key "VQUIT";
    c_verase = key "VERASE"; c_vkill = key "VKILL"; c_veof = key "VEOF"; c_veol = key "VEOL";
    c_vmin = Char.code (key "VMIN"); c_vtime = Char.code (key "VTIME"); c_vstart = key "VSTART";
    c_vstop = key "VSTOP" }

let tcsetattr fd moment t =
  let flags, characters = attributes "tcsetattr" fd in
  let replace word name bits = flags.(word) <- flags.(word) land lnot (constant name) lor bits in
  let flag word name on = replace word name (if on then constant name else 0) in
  let key name c = Bytes.set characters (constant name) c in
  let code prefix n = match numbered prefix n with -1 -> fail_with EINVAL "tcsetattr" "" | code -> code in
  flag input "IGNBRK" t.c_ignbrk; flag input "BRKINT" t.c_brkint; flag input "IGNPAR" t.c_ignpar;
  flag input "PARMRK" t.c_parmrk; flag input "INPCK" t.c_inpck; flag input "ISTRIP" t.c_istrip;
  flag input "INLCR" t.c_inlcr; flag input "IGNCR" t.c_igncr; flag input "ICRNL" t.c_icrnl;
  flag input "IXON" t.c_ixon; flag input "IXOFF" t.c_ixoff; flag output "OPOST" t.c_opost;
  flags.(output_speed) <- code "B" t.c_obaud; flags.(input_speed) <- code "B" t.c_ibaud;
  replace control "CSIZE" (code "CS" t.c_csize); flag control "CSTOPB" (t.c_cstopb = 2);
  flag control "CREAD" t.c_cread; flag control "PARENB" t.c_parenb; flag control "PARODD" t.c_parodd;
  flag control "HUPCL" t.c_hupcl; flag control "CLOCAL" t.c_clocal; flag local "ISIG" t.c_isig;
  flag local "ICANON" t.c_icanon; flag local "NOFLSH" t.c_noflsh; flag local "ECHO" t.c_echo;
  flag local "ECHOE" t.c_echoe; flag local "ECHOK" t.c_echok; flag local "ECHONL" t.c_echonl; key "VINTR" t.c_vintr;
  key "VQUIT" t.c_vquit; key "VERASE" t.c_verase; key "VKILL" t.c_vkill; key "VEOF" t.c_veof; key "VEOL" t.c_veol;
  key "VMIN" (Char.unsafe_chr t.c_vmin); key "VTIME" (Char.unsafe_chr t.c_vtime); key "VSTART" t.c_vstart;
  key "VSTOP" t.c_vstop;
  let moment = match moment with TCSANOW -> "TCSANOW" | TCSADRAIN -> "TCSADRAIN" | TCSAFLUSH -> "TCSAFLUSH" in
  on_descriptor "tcsetattr" (fun fd -> c_set fd (c_int moment) flags characters) fd

let tcsendbreak fd duration = on_descriptor "tcsendbreak" (fun fd -> c_send_break fd (narrow duration)) fd
let tcdrain fd = on_descriptor "tcdrain" c_drain fd

let tcflush fd queue =
  let name = match queue with TCIFLUSH -> "TCIFLUSH" | TCOFLUSH -> "TCOFLUSH" | TCIOFLUSH -> "TCIOFLUSH" in
  on_descriptor "tcflush" (fun fd -> c_flush fd (c_int name)) fd

let tcflow fd action =
  let name = match action with TCOOFF -> "TCOOFF" | TCOON -> "TCOON" | TCIOFF -> "TCIOFF" | TCION -> "TCION" in
  on_descriptor "tcflow" (fun fd -> c_flow fd (c_int name)) fd
