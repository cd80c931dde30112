datatype job = Idle | Busy of {run : unit -> unit}
val bytes = Basalt.marshal [Idle] (* ERROR *)
