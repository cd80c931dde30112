package cfa

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// solver unifies each operand with the place that it flows to. A known function is no value until it
// escapes: a call of it joins only the argument and the result, and each other use of it puts it in the
// set of that one place. So two sets may share a member and still be two.
type solver struct {
	*Analysis
	escapes []escape
	callees []Value // of the calls of unknown functions
}

type escape struct {
	function *Func
	into     Value
}

type membership struct {
	function *Func
	set      *Set
}

func (a *Analysis) solveFlow() {
	s := &solver{Analysis: a}
	for _, f := range a.Funcs {
		f.Result = a.fresh(a.Program.Types.Get(a.Program.TypeOf(f.Var)).Args[ResultPart])
	}
	for _, f := range slices.Concat(a.Pieces, a.Funcs) {
		f.eachStep(s.dec, func(e *xml.Exp, val *xml.Val) { s.flow(e.Result, a.ValueOf(val.Var)) })
		if f.Lambda != nil {
			s.flow(f.Lambda.Body.Result, f.Result)
		}
	}
	if uncaught := a.Program.Uncaught; a.Var(uncaught).Func == nil {
		s.callees = append(s.callees, a.ValueOf(uncaught))
	}
	a.solved = true
	s.gatherSets()
}

// ValueOf gives the class of a variable. A known function or a Fieldless constant takes the class
// of each place where it is used, which Operands gives.
func (a *Analysis) ValueOf(v xml.VarID) Value { return a.held(&a.Var(v).value, a.Program.TypeOf(v)) }

// Operands visits the operands of a step, each with the class of the place that it flows to.
// They do not include a Jump's label, nor a known function that is called.
func (a *Analysis) Operands(val *xml.Val, visit func(v xml.VarID, into Value)) {
	itself := func(v *xml.VarID) { visit(*v, a.ValueOf(*v)) }
	switch rhs := val.Rhs.(type) {
	case *xml.Instance:
	case *xml.App:
		if f := a.Var(rhs.Func).Func; f != nil {
			visit(rhs.Arg, a.ValueOf(f.Lambda.Param))
		} else {
			itself(&rhs.Func)
			visit(rhs.Arg, a.Part(a.ValueOf(rhs.Func), ArgumentPart))
		}
	case *xml.Record:
		for i, field := range rhs.Fields {
			visit(field, a.Part(a.ValueOf(val.Var), i))
		}
	case *xml.MakeVector:
		for _, element := range rhs.Elements {
			visit(element, a.Part(a.ValueOf(val.Var), 0))
		}
	case *xml.Construct:
		for i, field := range rhs.Fields {
			visit(field, a.Field(a.ValueOf(val.Var), rhs.Con, i))
		}
	case *xml.SetField:
		itself(&rhs.Object)
		visit(rhs.Value, a.Field(a.ValueOf(rhs.Object), rhs.Con, rhs.Index))
	case *xml.Jump:
		for i, param := range a.Var(rhs.Label).Def.Rhs.(*xml.Join).Params {
			visit(rhs.Args[i], a.ValueOf(param))
		}
	case *xml.Prim:
		for i, arg := range rhs.Args {
			visit(arg, a.primOperand(rhs, i, val.Var))
		}
	default:
		xml.Operands(rhs, itself)
	}
}

func (a *Analysis) primOperand(rhs *xml.Prim, i int, result xml.VarID) Value {
	arg := rhs.Args[i]
	switch {
	case rhs.Op == prim.ArraySet && i == 2:
		return a.Part(a.ValueOf(rhs.Args[0]), 0)
	case rhs.Op == prim.WeakNew:
		return a.Part(a.ValueOf(result), 0)
	case rhs.Op == prim.Same:
		return a.ValueOf(rhs.Args[0])
	case rhs.Op == prim.Opaque, rhs.Op == prim.Cast && a.Program.TypeOf(arg) == a.Program.TypeOf(result):
		return a.ValueOf(result)
	}
	return a.ValueOf(arg)
}

func (s *solver) dec(dec xml.Dec) {
	val, ok := dec.(*xml.Val)
	if !ok {
		return
	}
	s.Operands(val, s.flow)
	switch rhs := val.Rhs.(type) {
	case *xml.App:
		if f := s.Var(rhs.Func).Func; f != nil {
			s.define(val.Var, f.Result)
		} else {
			s.callees = append(s.callees, s.ValueOf(rhs.Func))
			s.define(val.Var, s.Part(s.ValueOf(rhs.Func), ResultPart))
		}
	case *xml.Select:
		s.define(val.Var, s.Part(s.ValueOf(rhs.Record), rhs.Index))
	case *xml.GetField:
		s.define(val.Var, s.Field(s.ValueOf(rhs.Object), rhs.Con, rhs.Index))
	case *xml.Prim:
		s.prim(rhs, val.Var)
	}
}

func (s *solver) prim(rhs *xml.Prim, result xml.VarID) {
	switch rhs.Op {
	case prim.ArrayGet, prim.VectorGet, prim.WeakGet:
		s.define(result, s.Part(s.ValueOf(rhs.Args[0]), 0))
	case prim.Capture:
		s.captures = true
	case prim.Entry:
		s.callees = append(s.callees, s.ValueOf(rhs.Args[0]))
	case prim.ArrayCopy:
		s.shareElements(rhs.Args[0], rhs.Args[2])
	case prim.Freeze, prim.FreezeFirst, prim.Cast:
		s.shareElements(rhs.Args[0], result)
	}
}

// shareElements joins the elements of two arrays or vectors, if they are of one type.
func (s *solver) shareElements(a, b xml.VarID) {
	p := s.Program
	if p.TyconOf(p.TypeOf(a)).IsSequence() && p.TyconOf(p.TypeOf(b)).IsSequence() {
		if a, b := s.Part(s.ValueOf(a), 0), s.Part(s.ValueOf(b), 0); s.TypeOf(a) == s.TypeOf(b) {
			s.unify(a, b)
		}
	}
}

// define gives a class to a variable. None of its uses has been seen, so it has none yet.
func (s *solver) define(v xml.VarID, value Value) { s.Var(v).value = value }

func (s *solver) flow(id xml.VarID, into Value) {
	switch v := s.Var(id); {
	case !s.shapes[s.TypeOf(into)].split, v.Fieldless:
	case v.Func != nil:
		s.escapes = append(s.escapes, escape{v.Func, into})
		s.unify(s.Part(into, ArgumentPart), s.ValueOf(v.Func.Lambda.Param))
		s.unify(s.Part(into, ResultPart), v.Func.Result)
	default:
		s.unify(s.ValueOf(id), into)
	}
}

func (s *solver) gatherSets() {
	s.variants = make(map[membership]int32, len(s.escapes))
	for _, e := range s.escapes {
		set := s.SetOf(e.into)
		key := membership{e.function, set}
		if _, known := s.variants[key]; !known {
			s.variants[key] = int32(len(set.Funcs))
			e.function.Group.Escapes = append(e.function.Group.Escapes, Escape{set, s.variants[key]})
			set.Funcs = append(set.Funcs, e.function)
		}
	}
	for _, callee := range s.callees {
		s.SetOf(callee).Calls++
	}
	for _, f := range s.Funcs {
		f.Result = s.find(f.Result)
	}
}

// SetOf gives the functions in a class of function type.
func (a *Analysis) SetOf(v Value) *Set {
	v = a.find(v)
	if a.nodes[v].set == nil {
		a.nodes[v].set = &Set{Index: len(a.Sets), Value: v}
		a.Sets = append(a.Sets, a.nodes[v].set)
	}
	return a.nodes[v].set
}

// Variant gives the index of a function in a set that it is a member of.
func (a *Analysis) Variant(f *Func, set *Set) int32 {
	variant, ok := a.variants[membership{f, set}]
	if !ok {
		panic(a.Name(f) + " flows where the analysis did not see it")
	}
	return variant
}
