package retype

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// callOnCopies keeps a call of C that takes arrays with boxed elements, and reports whether it could.
// C gets plain copies, which are written back afterwards.
func (r *retyper) callOnCopies(val *xml.Val, call *xml.Prim) bool {
	type pair struct {
		boxed, plain xml.VarID
		slot, scalar classID
	}
	var pairs []pair
	operands := slices.Clone(call.Args)
	for i, arg := range call.Args {
		if !r.hasBoxes(arg) {
			continue
		}
		node := r.classOf(arg)
		static := r.all[node].static
		if r.headOf(node).kind != xml.Array || !r.table[r.headOfType(r.partType(static, element))].single {
			return false
		}
		p := pair{arg, r.Prim(static, prim.ArrayNew, r.Prim(r.index, prim.Length, arg)), r.part(node, element), r.fresh(r.partType(static, element))}
		r.copyElements(p.boxed, p.plain, p.slot, p.scalar)
		operands[i], pairs = p.plain, append(pairs, p)
	}
	call.Args = operands
	result := r.Emit(r.TypeOf(val.Var), call)
	for _, p := range pairs {
		r.copyElements(p.plain, p.boxed, p.scalar, p.slot)
	}
	r.rename(val.Var, result)
	return true
}

// copyElements emits a loop that fills one array from another, whose elements are of the given classes.
func (r *retyper) copyElements(source, target xml.VarID, from, to classID) {
	unit, length := r.Types.Tuple(), r.Prim(r.index, prim.Length, source)
	again, i := r.NewVar("loop", r.Types.Arrow(r.index, unit)), r.NewVar("", r.index)
	done := func() xml.VarID { return r.Tuple() }
	step := func() xml.VarID {
		r.Prim(unit, prim.ArraySet, target, i, r.convert(r.Prim(r.get(from).typ, prim.ArrayGet, source, i), from, to))
		return r.Call(again, r.Prim(r.index, prim.Add, i, r.Emit(r.index, &xml.Scalar{Bits: 1})))
	}
	body := r.Block(func() xml.VarID { return r.If(r.Test(prim.LtS, i, length), step, done) })
	r.Code = append(r.Code, &xml.Fun{Vars: []xml.VarID{again}, Lambdas: []*xml.Lambda{{Param: i, Body: body, Origin: r.Origin}}})
	r.Call(again, r.Emit(r.index, &xml.Scalar{}))
}
