package retype

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// destination says where the value of an expression goes. Each branch converts for itself, so that a call stays last.
type destination struct {
	via, to  classID // first to the class of its static type, and then to that of the place
	function classID // whose tail this is, if any
}

// flow notes that values go from one class to another.
func (r *retyper) flow(from, to classID) {
	switch fromHead, toHead := r.all[from].head, r.all[to].head; {
	case fromHead == toHead:
		r.unify(from, to)
	case toHead == 0:
		r.link(to, edge{key: r.kindKey(from), to: from, written: true})
	default:
		if fromHead == 0 {
			r.link(from, edge{key: r.kindKey(to), to: to})
		}
		if !r.headOf(to).single {
			r.readings = append(r.readings, flow{from, to})
		}
	}
}

// move gives v, which is of the class from, as a value of the class to.
func (r *retyper) move(v xml.VarID, from, to classID) xml.VarID {
	if r.solved {
		return r.convert(v, from, to)
	}
	r.flow(from, to)
	return v
}

// give makes an operand fit the place that it goes to.
func (r *retyper) give(v *xml.VarID, place classID) { *v = r.move(*v, r.classOf(*v), place) }

// emit keeps a step, whose value is of the given class.
func (r *retyper) emit(val *xml.Val, of classID) xml.VarID {
	if r.solved {
		r.Vars[val.Var].Type = r.get(of).typ
		r.Code = append(r.Code, val)
	}
	return val.Var
}

// take keeps a step whose value comes out of a place.
func (r *retyper) take(val *xml.Val, place classID) {
	own := r.classOf(val.Var)
	if r.solved && r.get(place).typ != r.get(own).typ {
		r.rename(val.Var, r.convert(r.Emit(r.get(place).typ, val.Rhs), place, own))
		return
	}
	if r.emit(val, own); !r.solved {
		r.flow(place, own)
	}
}

// rename binds v to the value of another variable.
func (r *retyper) rename(v, value xml.VarID) {
	if r.solved {
		r.Code = append(r.Code, &xml.Val{Var: v, Rhs: &xml.Instance{Var: value}, Origin: r.Origin})
	}
}

func (r *retyper) decs(decs []xml.Dec) {
	for _, dec := range decs {
		switch dec := dec.(type) {
		case *xml.Val:
			r.val(dec)
		case *xml.Fun:
			for i, lambda := range dec.Lambdas {
				r.lambda(lambda, r.classOf(dec.Vars[i]))
			}
			if r.solved {
				r.Code = append(r.Code, dec)
			}
		}
	}
}

// block replaces e by what build emits, once the program is being rewritten.
func (r *retyper) block(e *xml.Exp, build func() xml.VarID) {
	outer := r.Origin
	if built := r.Block(build); r.solved {
		*e = built
	}
	r.Origin = outer
}

func (r *retyper) lambda(lambda *xml.Lambda, function classID) {
	r.block(&lambda.Body, func() xml.VarID {
		r.Origin = lambda.Origin
		slot, own := r.part(function, parameter), r.classOf(lambda.Param)
		if !r.solved {
			r.flow(slot, own)
		} else if t, param := r.get(slot).typ, lambda.Param; t != r.TypeOf(param) {
			lambda.Param = r.NewVar("", t)
			r.rename(param, r.convert(lambda.Param, slot, own))
		}
		return r.exp(&lambda.Body, destination{r.returned(lambda), r.part(function, result), function})
	})
}

// returned gives a class of a function's static result type. Its last variable may be one from outside, or go.
func (r *retyper) returned(lambda *xml.Lambda) classID {
	if !r.solved {
		r.returns[lambda] = r.fresh(r.TypeOf(lambda.Body.Result))
	}
	return r.returns[lambda]
}

func (r *retyper) exp(e *xml.Exp, d destination) xml.VarID {
	tail := e.Tail()
	for ; tail != nil && isCoercion(tail.Rhs); tail = e.Tail() { // the destination converts
		if !r.solved {
			r.noteRecast(r.TypeOf(tail.Rhs.(*xml.Prim).Args[0]), r.TypeOf(tail.Var))
		}
		e.Decs, e.Result = e.Decs[:len(e.Decs)-1], tail.Rhs.(*xml.Prim).Args[0]
	}
	if tail == nil {
		r.decs(e.Decs)
	} else if r.decs(e.Decs[:len(e.Decs)-1]); r.tail(tail, d) {
		return tail.Var
	}
	return r.move(r.move(e.Result, r.classOf(e.Result), d.via), d.via, d.to)
}

func isCoercion(rhs xml.Rhs) bool {
	step, ok := rhs.(*xml.Prim)
	return ok && step.Op == prim.Coerce
}

// tail handles the last step of an expression, and reports whether its value is at the destination.
func (r *retyper) tail(val *xml.Val, d destination) bool {
	r.Origin = val.Origin
	if call, ok := val.Rhs.(*xml.App); ok && d.function != 0 {
		callee := r.classOf(call.Func)
		if !r.solved {
			r.tailCalls = append(r.tailCalls, flow{d.function, callee})
		} else if r.find(r.part(callee, result)) == r.find(d.to) {
			r.give(&call.Arg, r.part(callee, parameter))
			r.emit(val, d.to)
			return true
		}
	}
	if r.control(val, d) {
		return true
	}
	r.val(val)
	return false
}

// control handles a step that passes on the value of others or has none, and reports whether val is one.
func (r *retyper) control(val *xml.Val, d destination) bool {
	branch := func(e *xml.Exp) { r.block(e, func() xml.VarID { return r.exp(e, d) }) }
	switch rhs := val.Rhs.(type) {
	case *xml.Case:
		r.classOf(rhs.Test)
		xml.Children(rhs, branch)
		if r.solved {
			r.fitArms(rhs, r.get(d.to).typ)
		}
	case *xml.Join:
		r.joins[rhs.Label] = rhs
		if r.solved {
			r.Vars[rhs.Label].Type = r.get(d.to).typ
		}
		for _, param := range rhs.Params {
			r.classOf(param)
		}
		xml.Children(rhs, branch)
	case *xml.Jump:
		for i, param := range r.joins[rhs.Label].Params {
			r.give(&rhs.Args[i], r.classOf(param))
		}
	case *xml.Handle:
		r.block(&rhs.Body, func() xml.VarID { return r.exp(&rhs.Body, destination{via: d.via, to: d.to}) })
		branch(&rhs.Handler)
	case *xml.Raise:
	default:
		return false
	}
	if !r.solved {
		r.flow(d.via, d.to)
	}
	r.emit(val, d.to)
	return true
}

func (r *retyper) val(val *xml.Val) {
	r.Origin = val.Origin
	own := r.classOf(val.Var)
	if !r.solved {
		r.noteComparison(val)
	}
	switch rhs := val.Rhs.(type) {
	case *xml.Instance:
		r.give(&rhs.Var, own)
	case *xml.Lambda:
		r.lambda(rhs, own)
	case *xml.App:
		r.give(&rhs.Arg, r.part(r.classOf(rhs.Func), parameter))
		r.take(val, r.part(r.classOf(rhs.Func), result))
		return
	case *xml.Record:
		r.giveFields(rhs.Fields, own, 0)
	case *xml.Select:
		r.take(val, r.part(r.classOf(rhs.Record), key{0, int32(rhs.Index)}))
		return
	case *xml.Bytes:
		r.exposeBytes(val.Var)
	case *xml.MakeVector:
		for i := range rhs.Elements {
			r.give(&rhs.Elements[i], r.part(own, element))
		}
	case *xml.Construct:
		r.construct(rhs, own)
	case *xml.GetField:
		slot := r.field(rhs.Object, &rhs.Con, rhs.Index)
		r.take(val, slot)
		return
	case *xml.SetField:
		r.give(&rhs.Value, r.field(rhs.Object, &rhs.Con, rhs.Index))
	case *xml.Prim:
		r.prim(val, rhs)
		return
	default:
		if r.control(val, destination{via: own, to: own}) {
			return
		}
	}
	r.emit(val, own)
}

func (r *retyper) giveFields(fields []xml.VarID, node classID, con int) {
	for i := range fields {
		r.give(&fields[i], r.part(node, key{int32(con), int32(i)}))
	}
}

func (r *retyper) construct(rhs *xml.Construct, node classID) {
	for _, field := range rhs.Fields {
		// Otherwise each cell of a long constant list might get a type of its own.
		if !r.solved && r.TypeOf(field) == r.all[node].static {
			r.unify(r.classOf(field), node)
		}
	}
	r.giveFields(rhs.Fields, node, rhs.Con)
	r.mention(node, &rhs.Con)
}

// mention notes that a node needs a constructor, and later gives its new number.
func (r *retyper) mention(node classID, con *int) {
	switch {
	case !r.headOf(node).hashed:
	case r.solved:
		*con, _ = slices.BinarySearch(r.kept[r.find(node)], *con)
	default:
		r.link(node, edge{key: key{int32(*con), mentioned}})
	}
}

// field gives the slot that a step reads or writes. A dummy has none.
func (r *retyper) field(object xml.VarID, con *int, index int) classID {
	node := r.classOf(object)
	slot := r.part(node, key{int32(*con), int32(index)})
	r.mention(node, con)
	if r.solved && r.get(node).dummy {
		unit := r.Types.Tuple()
		arms := []xml.Arm{{Key: uint64(*con), Body: r.Block(func() xml.VarID { return r.Tuple() })}}
		r.Emit(unit, &xml.Case{Test: object, Arms: arms, Default: r.failure(unit)})
	}
	return slot
}

// fitArms renumbers the arms of a Case of type t, and drops those for constructors that have gone.
func (r *retyper) fitArms(cases *xml.Case, t xml.TypeID) {
	node := r.classOf(cases.Test)
	if r.headOf(node).hashed {
		arms := cases.Arms[:0]
		for _, arm := range cases.Arms {
			if con, kept := slices.BinarySearch(r.kept[r.find(node)], int(arm.Key)); kept {
				arms = append(arms, xml.Arm{Key: uint64(con), Body: arm.Body})
			}
		}
		cases.Arms = arms
	}
	if cases.Default == nil && (r.get(node).dummy || len(cases.Arms) == 0) {
		cases.Default = r.failure(t)
	}
}
