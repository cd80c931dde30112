package flow

import (
	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// Pin is a set of reasons why the values of a type must stay objects.
type Pin uint8

// The reasons.
const (
	// Compared objects reach Same or Locate.
	Compared Pin = 1 << iota
	// Watched objects reach WeakNew or Touch, so their lifetime can be observed.
	Watched
	// Raw objects have their bytes looked at, so they keep their fields exactly.
	Raw
	// Exception is Program.Exn.
	Exception
	// Inspected objects reach Size, Share or Keep, so all their fields count as read.
	Inspected

	// Identity is any way to tell an object from a copy of it.
	Identity = Compared | Watched
)

// Pins gives the pins of each type. Those of scalar types mean nothing.
func Pins(p *ir.Program) []Pin {
	pins := make([]Pin, len(p.Types))
	pins[p.Exn] = Exception
	pinLimbs := func(c ir.Const) {
		if c.Type == ir.IntInf && c.Static() != 0 {
			pins[p.Statics[c.Static()].Type] |= Raw
		}
	}
	for i := range p.Statics {
		for _, c := range p.Statics[i].Fields {
			pinLimbs(c)
		}
	}
	for t := range p.Types {
		if p.Types[t].Kind == ir.WeakKind {
			pins[p.Fields(ir.TypeID(t), 0)[0].Type] |= Watched
		}
	}
	for _, f := range p.Funcs {
		for v := range f.Vars {
			if c, ok := f.ConstOf(ir.Var(v)); ok {
				pinLimbs(c)
			}
		}
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				pinOperands(pins, f, &f.Blocks[b].Stmts[i])
			}
		}
	}
	return pins
}

func pinOperands(pins []Pin, f *ir.Func, s *ir.Stmt) {
	switch {
	case s.Op == prim.Same:
		pins[f.TypeOf(s.Args[0])] |= Compared
	case s.Op == prim.Locate:
		pins[f.TypeOf(s.Args[0])] |= Identity
	case s.Op == prim.Touch:
		pins[f.TypeOf(s.Args[0])] |= Watched
	case s.Op == prim.Keep:
		pins[f.TypeOf(s.Args[0])] |= Watched | Inspected
	case s.Op == prim.Size || s.Op == prim.Share:
		pins[f.TypeOf(s.Args[0])] |= Inspected
	case s.Op.Has(prim.Raw):
		pins[f.TypeOf(s.Result)] |= Raw
		for _, arg := range s.Args {
			pins[f.TypeOf(arg)] |= Raw
		}
	}
}
