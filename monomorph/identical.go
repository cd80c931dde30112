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
	if x.isBox(t) {
		return 0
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
	if t := x.TypeOf(args[0]); x.isBox(t) && x.holdsItself(t) {
		return x.physicalEq(args[0], args[1])
	}
	return x.equalData(prim.Identical, args[0], args[1])
}

// physicalEq expands prim.PhysicalEq. Two boxes are equal if their contents are.
func (x *expander) physicalEq(a, b xml.VarID) xml.VarID {
	t := x.TypeOf(a)
	switch cons := x.TyconOf(t).Cons; {
	case t == x.Types.Tuple():
		return x.yes()
	case x.TyconOf(t).IsWord() || x.isEnum(t):
		return x.Test(prim.Eq, a, b)
	case t == x.ExnType():
		return x.ofTwo("physicalEq", x.BoolType(), a, b, x.sameException)
	case x.TyconOf(t).Kind == xml.Array && !x.IsText(t): // all empty ones are one object
		return x.If(x.Test(prim.Same, a, b), x.yes, func() xml.VarID {
			return x.Test(prim.Eq, x.Prim(x.int64Type(), prim.Or, x.length(a), x.length(b)), x.number(0))
		})
	case x.isBox(t) || len(cons) == 1 && cons[0].Form == xml.Transparent && !cons[0].IsMutable():
		return x.ofTwo("physicalEq", x.BoolType(), a, b, x.sameContents)
	}
	if v := x.equalsConstantConstructor(a, b); v != 0 {
		return v
	}
	return x.Test(prim.Same, a, b)
}

// sameException takes an exception without an argument to be one object, however often it is mentioned.
func (x *expander) sameException(a, b xml.VarID) xml.VarID {
	return x.If(x.Test(prim.Same, a, b), x.yes, func() xml.VarID {
		return x.see(x.BoolType(), a, func(s sight) xml.VarID {
			if s.sort != exceptionName {
				return x.no()
			}
			return x.ifBuiltBy(b, s.con, func() xml.VarID {
				if s.identity == nil {
					return x.yes()
				}
				return x.Test(prim.Same, s.identity(), x.sightOf(b, s.con).identity())
			})
		})
	})
}

func (x *expander) sameContents(a, b xml.VarID) xml.VarID {
	return x.alike(x.BoolType(), a, b, func(s, t sight) xml.VarID {
		if s.sort != forward {
			return x.yes()
		}
		return x.physicalEq(s.value, t.value)
	}, func(int) xml.VarID {
		return x.ofTwo("sameNumber", x.BoolType(), a, b, func(a, b xml.VarID) xml.VarID {
			rank := x.rank(a)
			return x.If(x.isNumber(rank), func() xml.VarID { return x.Test(prim.Eq, rank, x.rank(b)) }, x.no)
		})
	})
}

func (x *expander) isBox(t xml.TypeID) bool {
	cons := x.TyconOf(t).Cons
	return len(cons) > 0 && cons[0].Form == xml.Boxed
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
