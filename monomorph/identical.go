package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// identicalRule expands prim.Identical. A tuple or a non-recursive datatype is compared part by part,
// in bounded time, so that it need not be an object; nothing could tell two with the same parts apart.
// Anything else is an object already, or a scalar.
type identicalRule struct{}

func (identicalRule) inline(x *expander, args []xml.VarID) xml.VarID {
	t := x.TypeOf(args[0])
	if op := x.equalityPrimitive(t); op != 0 {
		return x.Test(op, args...)
	}
	if kind := x.TyconOf(t).Kind; kind == xml.Vector || kind == xml.IntInf || t == x.ExnType() || x.holdsItself(t) {
		return x.Test(prim.Same, args...)
	}
	return 0
}

func (identicalRule) define(x *expander, args []xml.VarID, _ xml.TypeID) xml.VarID {
	if t := x.TypeOf(args[0]); x.Types.Get(t).Kind == xml.RecordType {
		return x.equalParts(prim.Identical, args[0], args[1], x.Types.Get(t).Args, x.Select)
	}
	return x.equalData(prim.Identical, args[0], args[1])
}

// holdsItself reports whether t is a datatype that is among the parts of its parts.
func (x *expander) holdsItself(t xml.TypeID) bool {
	return x.TyconOf(t).Kind == xml.Data && x.reachesItself(t, x.partTypes)
}

func (x *expander) reachesItself(t xml.TypeID, parts func(xml.TypeID) []xml.TypeID) bool {
	seen := map[xml.TypeID]bool{}
	for work := parts(t); len(work) > 0 && !seen[t]; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]] = true
			work = append(work, parts(work[0])...)
		}
	}
	return seen[t]
}

// partTypes gives the types of a tuple's fields, or of those of a datatype's immutable constructors.
func (x *expander) partTypes(t xml.TypeID) (parts []xml.TypeID) {
	if x.Types.Get(t).Kind == xml.RecordType {
		return slices.Clone(x.Types.Get(t).Args)
	}
	for _, con := range x.TyconOf(t).Cons {
		for _, field := range con.Fields {
			if !con.IsMutable() {
				parts = append(parts, field.Type)
			}
		}
	}
	return parts
}
