open Format_

let channel_sink oc = Print_.plain (fun s -> output_string oc s) (fun () -> flush oc)
let buffer_sink buffer = Print_.plain (fun s -> Buffer.add_string buffer s) ignore
let stdout_sink = channel_sink stdout

let kfprintf k oc format = format.print (fun output -> output (channel_sink oc, oc, ignore); k oc)
let kbprintf k buffer format = format.print (fun output -> output (buffer_sink buffer, buffer, ignore); k buffer)
let ikfprintf k target format = format.print (fun _ -> k target)
let ikbprintf = ikfprintf

let ksprintf k format =
  format.print (fun output ->
    let buffer = Buffer.create 64 in
    output (buffer_sink buffer, (), fun s -> Buffer.add_string buffer s);
    k (Buffer.contents buffer))

let kprintf = ksprintf

(* Written out, as each use gets a copy. *)
let fprintf oc format = format.print (fun output -> output (channel_sink oc, oc, ignore))
let printf format = format.print (fun output -> output (stdout_sink, stdout, ignore))
let eprintf format = fprintf stderr format
let bprintf buffer format = kbprintf ignore buffer format
let sprintf format = ksprintf (fun s -> s) format
let ifprintf _ format = format.print (fun _ -> ())
let ibprintf = ifprintf
