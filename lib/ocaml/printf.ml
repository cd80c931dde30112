open Format_

let channel_sink oc = Print_.plain (fun s -> output_string oc s) (fun () -> flush oc)
let buffer_sink buffer = Print_.plain (fun s -> Buffer.add_string buffer s) ignore

let kfprintf k oc format = format.print (fun output -> output (channel_sink oc, oc, ignore); k oc)
let kbprintf k buffer format = format.print (fun output -> output (buffer_sink buffer, buffer, ignore); k buffer)
let ikfprintf k target format = format.print (fun _ -> k target)
let ikbprintf = ikfprintf

(* A buffer is kept from one string to the next. A fresh one would also tempt the inliner to copy Buffer's
   code to every use. *)
let spare = ref None

let rec borrow () =
  match !spare with
  | Some buffer -> spare := None; buffer
  | None -> spare := Some (Buffer.create 256); borrow ()

let give_back buffer =
  let text = Buffer.contents buffer in
  Buffer.reset buffer;
  spare := Some buffer;
  text

let ksprintf k format =
  format.print (fun output ->
    let buffer = borrow () in
    output (buffer_sink buffer, (), fun s -> Buffer.add_string buffer s);
    k (give_back buffer))

let kprintf = ksprintf

(* Each use gets a copy of these, in which the sink is known. *)
let fprintf oc format = format.print (fun output -> output (channel_sink oc, oc, ignore))
let printf format = fprintf stdout format
let eprintf format = fprintf stderr format
let bprintf buffer format = kbprintf ignore buffer format
let sprintf format = ksprintf (fun s -> s) format
let ifprintf _ format = format.print (fun _ -> ())
let ibprintf = ifprintf
