package closureconv

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// exp writes an expression, and sends its value to a label.
func (b *builder) exp(e *xml.Exp, to *label) {
	if tail := e.Tail(); tail != nil && isControl(tail.Rhs) {
		if b.decs(e.Decs[:len(e.Decs)-1], tail); !b.ended {
			b.control(tail, to)
		}
		return
	}
	if b.decs(e.Decs, nil); b.ended {
		return
	}
	into := b.scope.Result
	if to != nil {
		into = b.flow.ValueOf(to.vars[0])
	}
	b.jump(to, b.operand(e.Result, into))
}

// decs writes declarations, which the step last may follow, until they end or control does.
func (b *builder) decs(decs []xml.Dec, last *xml.Val) {
	for i, dec := range decs {
		if b.ended {
			return
		}
		next := last
		if i+1 < len(decs) {
			next, _ = decs[i+1].(*xml.Val)
		}
		switch dec := dec.(type) {
		case *xml.Fun:
			if len(dec.Vars) > 0 {
				b.origin = dec.Lambdas[0].Origin
				b.makeEnvironment(b.flow.Var(dec.Vars[0]).Func.Group)
			}
		case *xml.Val:
			if isControl(dec.Rhs) {
				after := &label{vars: []xml.VarID{dec.Var}}
				b.control(dec, after)
				b.enter(after)
			} else if !b.isOnlySpread(dec, next) {
				b.step(dec)
			}
		}
	}
}

// isOnlySpread reports whether a step builds a record for nothing but the next step, a call that takes its fields.
func (b *builder) isOnlySpread(val, next *xml.Val) bool {
	if next == nil {
		return false
	}
	app, ok := next.Rhs.(*xml.App)
	return ok && b.flow.Var(val.Var).Uses == 1 && b.spreadRecord(app) == val
}

// step writes a step that is straight-line code.
func (b *builder) step(val *xml.Val) {
	b.origin = val.Origin
	v := b.flow.Var(val.Var)
	switch rhs := val.Rhs.(type) {
	case *xml.Instance, *xml.Scalar, *xml.BigInt, *xml.Bytes:
	case *xml.Lambda:
		b.makeEnvironment(v.Func.Group)
	case *xml.Record, *xml.Construct:
		if !v.Constant {
			b.bind(v.ID, b.allocate(b.newVar(v.ID), variantOf(v), b.operands(val)))
		}
	case *xml.MakeVector:
		if !v.Constant {
			b.bind(v.ID, b.vector(b.storedType(v), b.operands(val)))
		}
	case *xml.Select:
		field, ok := b.spreadField(rhs.Record, rhs.Index)
		if !ok {
			field = b.get(b.newVar(v.ID), b.operands(val)[0], 0, rhs.Index)
		} else if name := &b.f.Vars[field].Name; *name == "" {
			*name = b.source.Vars[v.ID].Name
		}
		b.bind(v.ID, field)
	case *xml.GetField:
		b.bind(v.ID, b.get(b.newVar(v.ID), b.operands(val)[0], int32(rhs.Con), rhs.Index))
	case *xml.SetField:
		b.emit(ir.Stmt{Op: prim.Set, Variant: int32(rhs.Con), Index: int32(rhs.Index), Args: b.operands(val)})
	case *xml.Prim:
		b.prim(val, rhs)
	}
}

func (b *builder) vector(t ir.TypeID, elements []ir.Var) ir.Var {
	array := b.compute(t, prim.ArrayNew, b.word(ir.Word64, uint64(len(elements))))
	for i, element := range elements {
		b.emit(ir.Stmt{Op: prim.ArraySet, Args: []ir.Var{array, b.word(ir.Word64, uint64(i)), element}})
	}
	return b.compute(t, prim.Freeze, array)
}

// isControl reports whether a step ends its block.
func isControl(rhs xml.Rhs) bool {
	switch rhs.(type) {
	case *xml.App, *xml.Case, *xml.Join, *xml.Jump, *xml.Raise, *xml.Handle:
		return true
	}
	return false
}

// control writes a step that ends its block, and sends its value to a label.
func (b *builder) control(val *xml.Val, to *label) {
	b.origin = val.Origin
	switch rhs := val.Rhs.(type) {
	case *xml.App:
		b.app(val, rhs, to)
	case *xml.Case:
		b.branch(rhs, b.operands(val)[0], to)
	case *xml.Join:
		join := &label{vars: rhs.Params}
		if b.joins == nil {
			b.joins = map[xml.VarID]*label{}
		}
		b.joins[rhs.Label] = join
		if b.exp(&rhs.Body, to); b.enter(join) {
			b.exp(&rhs.Target, to)
		}
	case *xml.Jump:
		b.jump(b.joins[rhs.Label], b.operands(val)...)
	case *xml.Raise:
		if b.handler != nil {
			b.target.NoteRaise(&b.f.Blocks[b.block], val.Origin)
			b.jump(b.handler, b.operands(val)...)
		} else {
			b.exit(ir.Exit{Kind: ir.Raise, Args: b.operands(val)})
		}
	case *xml.Handle:
		b.handle(val.Var, rhs, to)
	}
}

func (b *builder) handle(result xml.VarID, rhs *xml.Handle, to *label) {
	afterBody := to
	if to == nil { // a call under a handler is no tail call
		afterBody = &label{vars: []xml.VarID{result}}
	}
	outer, handler := b.handler, &label{vars: []xml.VarID{rhs.Exn}}
	b.handler = handler
	b.exp(&rhs.Body, afterBody)
	b.handler = outer
	if b.enter(handler) {
		b.exp(&rhs.Handler, to)
	}
	if to == nil && b.enter(afterBody) {
		b.jump(nil, b.locals[result].is)
	}
}

func (b *builder) branch(rhs *xml.Case, test ir.Var, to *label) {
	exit := ir.Exit{Kind: ir.Switch, Args: []ir.Var{test}, Cases: make([]ir.Case, len(rhs.Arms))}
	for i, arm := range rhs.Arms {
		exit.Cases[i] = ir.Case{Key: arm.Key, Target: b.f.NewBlock()}
	}
	if rhs.Default != nil {
		exit.Target = b.f.NewBlock()
	}
	switch {
	case len(rhs.Arms) > 0:
		b.exit(exit)
	case rhs.Default != nil:
		b.exit(ir.Exit{Kind: ir.Goto, Target: exit.Target})
	default:
		b.exit(ir.Exit{Kind: ir.Unreachable})
	}
	for i := range rhs.Arms {
		b.start(exit.Cases[i].Target)
		b.exp(&rhs.Arms[i].Body, to)
	}
	if rhs.Default != nil {
		b.start(exit.Target)
		b.exp(rhs.Default, to)
	}
}
