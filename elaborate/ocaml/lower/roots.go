package lower

import (
	"basalt/elaborate/coreml"
	"basalt/internal/prim"
)

// weakPointers is the structure of the Standard ML library that makes them.
const weakPointers = "OCamlWeak_"

// keepTopLevel keeps the user's top-level values alive up to here, as OCaml does, if a weak pointer could tell.
func (s *site) keepTopLevel() {
	if !s.hasWeakPointers {
		return
	}
	for _, dec := range s.user.appendTo(nil) {
		if val, ok := dec.(*coreml.Val); ok && len(val.Tyvars) == 0 {
			if named, ok := val.Pat.(*coreml.VarPat); ok && s.Var(named.Var).Name != "" {
				s.run(primitive(prim.Touch, s.unitType, s.useVar(named.Var)))
			}
		}
	}
}
