package closureconv

import (
	"fmt"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
	"basalt/ssa/ir"
)

func (b *builder) prim(val *xml.Val, rhs *xml.Prim) {
	s := ir.Stmt{Op: rhs.Op, Args: b.operands(val)}
	switch rhs.Op {
	case prim.Unreachable:
		b.exit(ir.Exit{Kind: ir.Unreachable})
		return
	case prim.Cast:
		if b.f.TypeOf(s.Args[0]) != b.storedType(b.flow.Var(val.Var)) {
			from, to := b.source.TypeOf(rhs.Args[0]), b.source.TypeOf(val.Var)
			panic(fmt.Sprintf("cannot cast %s to %s", b.source.TypeString(from), b.source.TypeString(to)))
		}
		b.bind(val.Var, s.Args[0])
		return
	case prim.Opaque:
		if !b.f.TypeOf(s.Args[0]).IsScalar() {
			b.emit(ir.Stmt{Op: prim.Keep, Args: s.Args})
			b.bind(val.Var, s.Args[0])
			return
		}
	case prim.CCall:
		b.cCall(val.Var, rhs, s.Args)
		return
	case prim.Entry:
		s = ir.Stmt{Op: prim.Address, Index: b.entry(b.flow.SetOf(b.flow.ValueOf(rhs.Args[0])), s.Args[0])}
	case prim.Address:
		s.Index = b.foreignOf(rhs.Foreign)
	}
	if rhs.Op.Info().Result == prim.None {
		b.emit(s)
		return
	}
	s.Result = b.newVar(val.Var)
	b.bind(val.Var, b.emit(s))
}

// cCall follows C's conventions: the caller widens a narrow argument, and a bool is an int both ways.
func (b *builder) cCall(result xml.VarID, rhs *xml.Prim, args []ir.Var) {
	s := ir.Stmt{Op: prim.CCall, Index: b.foreignOf(rhs.Foreign)}
	for i, arg := range args {
		switch t := b.f.TypeOf(arg); {
		case t == b.unit:
			continue
		case !t.IsWord() || t.Bits() >= 32:
		case b.source.TyconOf(b.source.TypeOf(rhs.Args[i])).Kind == xml.Int:
			arg = b.compute(ir.Word32, prim.ResizeS, arg)
		default:
			arg = b.compute(ir.Word32, prim.ResizeU, arg)
		}
		s.Args = append(s.Args, arg)
	}
	switch b.storedType(b.flow.Var(result)) {
	case b.unit:
		b.emit(s)
	case ir.Bool:
		s.Result = b.f.NewVar(ir.Word32, "")
		b.bind(result, b.compute(ir.Bool, prim.LtU, b.word(ir.Word32, 0), b.emit(s)))
	default:
		s.Result = b.newVar(result)
		b.bind(result, b.emit(s))
	}
}

func (c *converter) foreignOf(foreign *prim.Foreign) int32 {
	index, ok := c.foreigns[*foreign]
	if !ok {
		index = int32(len(c.target.Foreigns))
		c.foreigns[*foreign], c.target.Foreigns = index, append(c.target.Foreigns, *foreign)
	}
	return index
}
