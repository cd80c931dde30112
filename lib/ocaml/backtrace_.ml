(* With -g, an uncaught exception comes here before it goes to Core_. *)
open Core_

external keep : exn -> unit = "%sml History_.keep"
external report : exn -> string list option = "%sml History_.report"

let rec join_lines = function [] -> "" | line :: others -> line ^ "\n" ^ join_lines others

let uncaught e : unit =
  keep e;
  (match report e with Some lines -> uncaught_trace := join_lines lines | None -> ());
  uncaught e
