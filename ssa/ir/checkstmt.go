package ir

import "basalt/internal/prim"

func (c *funcChecker) stmt(s *Stmt) {
	c.use(s.Args)
	var results []Var
	if s.Result != 0 {
		results = []Var{s.Result}
	}
	if s.Op == 0 || s.Op.IsTypeDirected() || s.Op == prim.Cast || s.Op == prim.Unreachable || s.Op == prim.Entry {
		violate("this primitive does not belong in SSA")
	}
	switch s.Op {
	case prim.New:
		fields := c.fields(c.typeAt(results, 0), DataKind, s.Variant)
		types := make([]TypeID, len(fields))
		for i, field := range fields {
			types[i] = field.Type
		}
		c.match("operand", s.Args, types...)
	case prim.Get:
		c.match("result", results, c.field(s, DataKind).Type)
		c.match("further operand", s.Args[1:])
	case prim.Set:
		field := c.field(s, DataKind)
		if !field.Mutable {
			violate("the field is not mutable")
		}
		c.match("result", results)
		c.match("further operand", s.Args[1:], field.Type)
	case prim.GlobalGet:
		c.match("result", results, indexed("global", c.p.Globals, s.Index).Type)
		c.match("operand", s.Args)
	case prim.GlobalSet:
		c.match("result", results)
		c.match("operand", s.Args, indexed("global", c.p.Globals, s.Index).Type)
	case prim.Guard:
		c.match("result", results)
		c.match("operand", s.Args, Bool, c.p.Exn)
	case prim.CCall:
		if indexed("foreign", c.p.Foreigns, s.Index).Symbol == "" {
			c.p.checkSameType("the address", c.typeAt(s.Args, 0), Word64)
		}
	case prim.Frame:
		c.match("result", results)
	case prim.Address:
		indexed("foreign", c.p.Foreigns, s.Index)
		c.shapes(s, results)
	case prim.WeakNew:
		c.match("operand", s.Args, c.fields(c.typeAt(results, 0), WeakKind, 0)[0].Type)
	case prim.WeakGet:
		c.match("result", results, c.field(s, WeakKind).Type)
	case prim.WeakAlive:
		c.field(s, WeakKind)
		c.shapes(s, results)
	case prim.RealToBits, prim.BitsToReal:
		if c.shapes(s, results); c.f.TypeOf(s.Result).Bits() != c.f.TypeOf(s.Args[0]).Bits() {
			violate("the widths differ")
		}
	default:
		c.shapes(s, results)
	}
}

func indexed[T any](what string, list []T, index int32) T {
	if index < 0 || int(index) >= len(list) {
		violate("there is no %s %d", what, index)
	}
	return list[index]
}

func (c *funcChecker) typeAt(vars []Var, i int32) TypeID {
	return c.f.TypeOf(indexed("operand or result", vars, i))
}

func (c *funcChecker) fields(t TypeID, kind Kind, variant int32) []Field {
	if c.p.kindOf(t) != kind {
		violate("%s is the wrong kind of type", c.p.Types[t].Name)
	}
	return indexed("variant", c.p.Types[t].Variants, variant).Fields
}

// field gives the field of its first operand that a statement names.
func (c *funcChecker) field(s *Stmt, kind Kind) Field {
	return indexed("field", c.fields(c.typeAt(s.Args, 0), kind, s.Variant), s.Index)
}

// shapes checks a statement against its row of the table of primitives.
func (c *funcChecker) shapes(s *Stmt, results []Var) {
	info := s.Op.Info()
	if len(s.Args) != len(info.Params) {
		violate("%d operands are there, not %d", len(s.Args), len(info.Params))
	}
	var bound [prim.Special + 1]TypeID
	bind := func(what string, v Var, shape prim.Shape) {
		t := c.f.TypeOf(v)
		switch {
		case shape == prim.Element:
			c.p.checkSameType(what, t, c.field(s, ArrayKind).Type)
		case bound[shape] != 0:
			c.p.checkSameType(what, t, bound[shape])
		case !c.p.fits(t, shape):
			violate("%s cannot have type %s", what, c.p.Types[t].Name)
		case shape == prim.Sequence2: // arrays and vectors are one type here
			c.p.checkSameType(what, t, bound[prim.Sequence])
		}
		bound[shape] = t
	}
	for i, v := range s.Args {
		bind("an operand", v, info.Params[i])
	}
	if info.Result == prim.None {
		c.match("result", results)
	} else {
		bind("the result", indexed("result", results, 0), info.Result)
	}
}

func (p *Program) fits(t TypeID, shape prim.Shape) bool {
	switch shape {
	case prim.Word, prim.Word2:
		return t.IsWord()
	case prim.Real, prim.Real2:
		return t.IsReal()
	case prim.Scalar:
		return t.IsScalar()
	case prim.Bool:
		return t == Bool
	case prim.Index:
		return t == Word64
	case prim.IntInf:
		return t == IntInf
	case prim.Sequence, prim.Sequence2:
		return p.kindOf(t) == ArrayKind
	}
	return true
}
