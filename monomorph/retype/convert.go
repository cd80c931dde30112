package retype

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// convert emits v, which is of the class from, as a value of the class to.
func (r *retyper) convert(v xml.VarID, from, to classID) xml.VarID {
	source, target := r.get(from), r.get(to)
	switch {
	case source == target:
		return v
	case r.isSlot(to) && target.boxed:
		return r.Emit(target.typ, &xml.Construct{Con: target.position(r.nodeKey(from)), Fields: []xml.VarID{v}})
	case r.isSlot(to):
		return v
	}
	con := -1
	if r.isSlot(from) {
		con = source.position(r.nodeKey(to))
	}
	switch {
	case con >= 0 && !source.boxed:
		return v
	case target.typ == r.Types.Tuple():
		return r.Tuple()
	case con >= 0:
		unbox := r.Block(func() xml.VarID { return r.GetField(v, con, 0) })
		other := r.Block(func() xml.VarID { return r.Prim(target.typ, prim.Coerce, v) })
		return r.Emit(target.typ, &xml.Case{Test: v, Arms: []xml.Arm{{Key: uint64(con), Body: unbox}}, Default: &other})
	case r.readsDummy(from, to):
		return r.readDummy(v, to)
	case !source.boxed && r.castable(from, to) != 0:
		return r.Prim(target.typ, prim.Cast, v)
	}
	return r.Prim(target.typ, prim.Coerce, v)
}

// eachHead gives a Case on v, which has a constructor for each head of a boxed slot.
func (r *retyper) eachHead(v xml.VarID, slot classID, arm func(con int, inner xml.VarID) xml.VarID) xml.Rhs {
	cases := &xml.Case{Test: v}
	for con := range r.get(slot).edges {
		body := r.Block(func() xml.VarID { return arm(con, r.GetField(v, con, 0)) })
		cases.Arms = append(cases.Arms, xml.Arm{Key: uint64(con), Body: body})
	}
	if len(r.ConsOf(r.TypeOf(v))) > len(cases.Arms) {
		cases.Default = r.failure(r.TypeOf(cases.Arms[0].Body.Result))
	}
	return cases
}

// failing gives a step that fails at any type but its operand's, which nothing else has.
func (r *retyper) failing() xml.Rhs {
	if r.nothing == 0 {
		r.nothing = r.newDatatype("nothing")
		r.TyconOf(r.nothing).Cons = []xml.Con{{Name: "nothing", Spread: true}}
	}
	return &xml.Prim{Op: prim.Coerce, Args: []xml.VarID{r.Emit(r.nothing, &xml.Construct{})}}
}

func (r *retyper) failure(t xml.TypeID) *xml.Exp {
	return new(r.Block(func() xml.VarID { return r.Emit(t, r.failing()) }))
}
