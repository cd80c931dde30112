package monomorph

import (
	"basalt/defunctorize/xml"
	"basalt/internal/diag"
	"basalt/internal/prim"
)

// reportRefusals gives an error for each prim.Refuse that is left once unused code is dropped.
func (m *monomorphiser) reportRefusals() {
	DropUnused(m.Program)
	texts, reported := map[xml.VarID]string{}, map[string]bool{}
	var visit func(e *xml.Exp)
	visit = func(e *xml.Exp) {
		for _, dec := range e.Decs {
			xml.DecChildren(dec, visit)
			val, isVal := dec.(*xml.Val)
			if !isVal {
				continue
			}
			switch rhs := val.Rhs.(type) {
			case *xml.Bytes:
				texts[val.Var] = rhs.Data
			case *xml.Prim:
				if rhs.Op == prim.Refuse && !reported[texts[rhs.Args[0]]] {
					reported[texts[rhs.Args[0]]] = true
					m.diagnostics = append(m.diagnostics, diag.Errorf(m.Origins.Get(val.Origin).Span, "%s", texts[rhs.Args[0]]))
				}
			}
		}
	}
	visit(&xml.Exp{Decs: m.Decs})
}
