val save = Basalt.marshal
val all = map save [SOME Div] (* ERROR *)
