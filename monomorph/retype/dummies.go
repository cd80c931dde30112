package retype

import (
	"math/big"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// Programs fill an array, or tie a knot, with a number that claims to be an object and that they never look into.
// To box that with the real objects would slow them all. Instead it becomes a dummy of their own type:
// one more constructor of a datatype, and for anything else one value that is made for the purpose.

// A program tells its dummy from the real values with ==, so it is not one that they are likely to include.
const (
	dummyText = "\xff\x00dummy\x00\xfe"
	dummyReal = 0x7ff8_d05a_17c3_e901 // a NaN
)

// readsDummy reports whether numbers, but no values of its own head, go from a class to a node that has no use for numbers.
func (r *retyper) readsDummy(from, to classID) bool {
	h := r.headOf(to)
	if h.hasNumbers || r.isSlot(from) && r.get(from).position(r.nodeKey(to)) >= 0 {
		return false
	}
	isNumber := func(node classID) bool {
		source := r.headOf(node)
		return source.number || source.kind == xml.Data && !slices.ContainsFunc(r.get(node).edges, edge.isPart)
	}
	if r.isSlot(from) {
		return slices.ContainsFunc(r.get(from).edges, func(e edge) bool { return isNumber(e.to) })
	}
	return isNumber(from)
}

// readDummy emits v as the dummy of a node, if it is a number.
func (r *retyper) readDummy(v xml.VarID, to classID) xml.VarID {
	t := r.get(to).typ
	arms := []xml.Arm{{Key: prim.NumberTag, Body: xml.Exp{Result: r.dummyOf(to)}}}
	return r.Emit(t, &xml.Case{Test: r.Prim(r.index, prim.TagOf, v), Arms: arms, Default: r.failure(t)})
}

// markDummies finds the datatypes that need a constructor for a dummy, or for a part of one.
func (r *retyper) markDummies() {
	var work []classID
	for _, reading := range r.readings {
		if r.readsDummy(reading.from, reading.to) {
			work = append(work, reading.to)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		id := r.find(work[0])
		c, h := &r.all[id], r.headOf(id)
		switch {
		case c.dummy || h.single:
		case c.boxed || r.boxedTarget(id) != 0 || h.kind == xml.Data:
			c.dummy, c.changed = true, true
		case r.isSlot(id) || h.form == xml.RecordType || h.kind == xml.Weak:
			c.dummy, c.changed = true, true
			for _, e := range c.edges {
				work = append(work, e.to)
			}
		}
	}
}

// dummyOf gives the one dummy of a class's type, so that a program can test for it by physical equality.
func (r *retyper) dummyOf(id classID) xml.VarID {
	code := r.Code
	r.Code = r.prologue
	v := r.dummy(r.get(id).typ)
	r.prologue, r.Code = r.Code, code
	return v
}

func (r *retyper) dummy(t xml.TypeID) xml.VarID {
	if r.dummies[t] == 0 {
		r.dummies[t] = r.Emit(t, r.buildDummy(t))
	}
	return r.dummies[t]
}

func (r *retyper) buildDummy(t xml.TypeID) xml.Rhs {
	shape := r.Types.Get(t)
	switch tycon := *r.TyconOf(t); {
	case shape.Kind == xml.ArrowType:
		return &xml.Lambda{Param: r.NewVar("", shape.Args[0]), Body: *r.failure(shape.Args[1]), Origin: r.Origin}
	case shape.Kind == xml.RecordType:
		record := &xml.Record{}
		for _, field := range shape.Args {
			record.Fields = append(record.Fields, r.dummy(field))
		}
		return record
	case tycon.Kind == xml.Data:
		for con, last := range slices.Backward(tycon.Cons) {
			if len(last.Fields) == 0 {
				return &xml.Construct{Con: con}
			}
		}
		r.TyconOf(t).Cons = append(tycon.Cons, xml.Con{Name: "dummy"}) // exn, or a type without values
		return &xml.Construct{Con: len(tycon.Cons)}
	case tycon.Kind == xml.Array:
		return &xml.Prim{Op: prim.ArrayNew, Args: []xml.VarID{r.Emit(r.index, &xml.Scalar{})}}
	case r.IsText(t):
		return &xml.Bytes{Data: dummyText}
	case tycon.Kind == xml.Real && tycon.Bits == 64:
		return &xml.Scalar{Bits: dummyReal}
	case tycon.Kind == xml.Vector:
		return &xml.MakeVector{}
	case tycon.Kind == xml.Weak:
		return &xml.Prim{Op: prim.WeakNew, Args: []xml.VarID{r.dummy(shape.Args[0])}}
	case tycon.Kind == xml.IntInf:
		return &xml.BigInt{Value: new(big.Int)}
	}
	return &xml.Scalar{}
}
