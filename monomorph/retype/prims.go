package retype

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

func (r *retyper) prim(val *xml.Val, rhs *xml.Prim) {
	own, args := r.classOf(val.Var), rhs.Args
	for _, arg := range args {
		r.classOf(arg)
	}
	switch op := rhs.Op; {
	case op == prim.Coerce:
		r.rename(val.Var, r.move(args[0], r.classOf(args[0]), own))
		return
	case op == prim.ArrayGet || op == prim.VectorGet:
		r.take(val, r.part(r.classOf(args[0]), element))
		return
	case op == prim.WeakNew || op == prim.WeakAlive || op == prim.WeakGet:
		r.weak(val, rhs)
		return
	case op == prim.FieldOf:
		r.fieldOf(val, rhs)
		return
	case op == prim.Opaque || op == prim.Duplicate:
		r.unify(r.classOf(args[0]), own)
	case op == prim.ArraySet:
		r.give(&args[2], r.part(r.classOf(args[0]), element))
	case op == prim.ArrayCopy:
		r.joinElements(r.classOf(args[0]), r.classOf(args[2]))
	case op == prim.Freeze || op == prim.FreezeFirst:
		r.joinElements(r.classOf(args[0]), own)
	case op == prim.Show || op == prim.Entry:
		r.pin(args[len(args)-1])
	case op == prim.Marshal: // what is written at a type and what is read at it get one form
		r.pin(args[0])
		r.pin(args[1])
	case op == prim.Unmarshal:
		r.pin(args[0])
		r.pin(val.Var)
	case op.Has(prim.Raw) || op == prim.Cast:
		if r.solved && op == prim.CCall && slices.ContainsFunc(args, r.hasBoxes) && r.callOnCopies(val, rhs) {
			return
		}
		r.raw(val, rhs)
	case slices.Equal(op.Info().Params, []prim.Shape{prim.Value, prim.Value}):
		r.unify(r.classOf(args[0]), r.classOf(args[1]))
		if op == prim.Same && r.get(r.classOf(args[0])).boxed {
			rhs.Op = prim.PhysicalEq
		}
	case (op == prim.Touch || op == prim.Locate) && r.get(r.classOf(args[0])).boxed:
		val.Rhs = r.eachHead(args[0], r.classOf(args[0]), func(_ int, inner xml.VarID) xml.VarID {
			return r.Prim(r.TypeOf(val.Var), op, inner)
		})
	}
	r.emit(val, own)
}

// joinElements also notes their static types, or else nothing might say what the slot holds.
func (r *retyper) joinElements(a, b classID) {
	if r.solved {
		return
	}
	r.unify(r.part(a, element), r.part(b, element))
	for _, node := range []classID{a, b} {
		if slot := r.part(node, element); len(r.get(slot).edges) == 0 {
			if static := r.fresh(r.Types.Get(r.all[node].static).Args[0]); !r.isSlot(static) {
				r.link(slot, edge{key: r.kindKey(static), to: static})
			}
		}
	}
}

// exposeBytes notes that the array, vector or ref v gets scalars from outside, and reports whether it
// holds them as they are. A value of any other type does.
func (r *retyper) exposeBytes(v xml.VarID) bool {
	node := r.classOf(v)
	h := r.headOf(node)
	if !h.isSequence() && (h.kind != xml.Data || len(h.cons) != 1 || len(h.cons[0].Fields) != 1) {
		return true
	}
	if !r.solved {
		r.flow(r.fresh(r.partType(r.TypeOf(v), element)), r.part(node, element))
	}
	return !r.get(r.part(node, element)).boxed && (h.isSequence() || !r.get(node).dummy)
}

func (r *retyper) hasBoxes(v xml.VarID) bool { return !r.exposeBytes(v) }

// raw handles an operation that depends on the layout of its operands, and so fails if one has boxes inside.
func (r *retyper) raw(val *xml.Val, rhs *xml.Prim) {
	own := r.classOf(val.Var)
	if rhs.Op == prim.Cast && !r.solved {
		from, to := r.TypeOf(rhs.Args[0]), r.TypeOf(val.Var)
		if from == to {
			r.unify(r.classOf(rhs.Args[0]), own)
		} else if r.TyconOf(from).IsSequence() && r.partType(from, element) == r.partType(to, element) {
			r.joinElements(r.classOf(rhs.Args[0]), own)
		}
	}
	if rhs.Op == prim.Cast && r.sameLayout(r.classOf(rhs.Args[0]), own) {
		return
	}
	plain := r.exposeBytes(val.Var)
	for _, arg := range rhs.Args {
		plain = r.exposeBytes(arg) && plain
	}
	if !plain {
		val.Rhs = r.failing()
	}
}

func (r *retyper) sameLayout(a, b classID) bool {
	return r.find(a) == r.find(b) ||
		r.headOf(a).isSequence() && r.headOf(b).isSequence() && r.find(r.part(a, element)) == r.find(r.part(b, element))
}

// weak handles weak pointers. One to a box would die with the box, so it becomes a box of one to the contents.
func (r *retyper) weak(val *xml.Val, rhs *xml.Prim) {
	own := r.classOf(val.Var)
	pointer := r.classOf(rhs.Args[0])
	if rhs.Op == prim.WeakNew {
		pointer = own
		r.give(&rhs.Args[0], r.part(pointer, element))
	}
	slot := r.part(pointer, element)
	if r.get(slot).boxed {
		val.Rhs = r.eachHead(rhs.Args[0], slot, func(con int, inner xml.VarID) xml.VarID {
			box := r.get(slot).typ
			switch rhs.Op {
			case prim.WeakAlive:
				return r.Test(rhs.Op, inner)
			case prim.WeakNew:
				box = r.get(pointer).typ
			}
			return r.Emit(box, &xml.Construct{Con: con, Fields: []xml.VarID{r.Prim(r.FieldType(box, con, 0), rhs.Op, inner)}})
		})
	}
	if rhs.Op == prim.WeakGet {
		r.take(val, slot)
	} else {
		r.emit(val, own)
	}
}

// fieldOf leaves the operation, but with a result of the type that all the fields then have.
func (r *retyper) fieldOf(val *xml.Val, rhs *xml.Prim) {
	if !r.solved {
		r.opened[val] = r.add(class{})
		r.openings = append(r.openings, flow{r.classOf(rhs.Args[0]), r.opened[val]})
	}
	r.take(val, r.opened[val])
}
