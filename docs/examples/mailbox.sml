(* Searches a mailbox by its headers, many times, and reads few of the bodies. See docs/packing.md. *)
structure Mailbox =
struct
  datatype t = Empty | Message of {sender : int, day : int, body : string, older : t}

  fun deliver (box, sender, day, body) = Message {sender = sender, day = day, body = body, older = box}

  (* How many messages a sender has sent since a day. *)
  fun count (box, who, since) =
    let
      fun loop (Empty, n) = n
        | loop (Message {sender, day, older, ...}, n) = loop (older, if sender = who andalso day >= since then n + 1 else n)
    in
      loop (box, 0)
    end

  fun latest (Empty, _) = ""
    | latest (Message {sender, body, older, ...}, who) = if sender = who then body else latest (older, who)
end

val senders = 1000

fun compose i = CharVector.tabulate (200 + i * 37 mod 400, fn j => chr (ord #"a" + (i + j) mod 26))

fun receive (box, i, n) =
  if i = n then box else receive (Mailbox.deliver (box, i * 7919 mod senders, i div 100, compose i), i + 1, n)

val messages = case CommandLine.arguments () of [n] => valOf (Int.fromString n) | _ => 100000
val box = receive (Mailbox.Empty, 0, messages)

val vowels = CharVector.foldl (fn (c, n) => if Char.contains "aeiou" c then n + 1 else n) 0

fun summary (who, recent, found) =
  if who = senders then (recent, found)
  else summary (who + 1, recent + Mailbox.count (box, who, who div 2), found + vowels (Mailbox.latest (box, who)))

val (recent, found) = summary (0, 0, 0)
val () = print (Int.toString recent ^ " recent messages; " ^ Int.toString found ^ " vowels in the latest\n")
