package defunctorize

import (
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/origin"
)

func (t *translator) block(e coreml.Exp) xml.Exp {
	return t.Block(func() xml.VarID { return t.exp(e) })
}

// exp emits the steps of e, and gives the variable that holds its value.
func (t *translator) exp(e coreml.Exp) xml.VarID {
	e = t.enter(e)
	result := t.typeOf(e.TypeOf())
	emit := func(from origin.ID, rhs xml.Rhs) xml.VarID {
		t.Origin = from
		return t.Emit(result, rhs)
	}
	switch e := e.(type) {
	case *coreml.Const:
		return t.constant(result, e.Value)
	case *coreml.Use:
		v := t.use(e.Var)
		if len(e.TypeArgs) > 0 {
			return t.Emit(result, &xml.Instance{Var: v, TypeArgs: mapped(e.TypeArgs, t.typeOf)})
		}
		if t.TypeOf(v) == 0 { // its declaration is not yet translated
			t.Vars[v].Type = result
		}
		return v
	case *coreml.Lambda:
		return emit(e.Origin, t.lambda(e))
	case *coreml.App:
		if lambda, ok := e.Func.(*coreml.Lambda); ok {
			t.bind(lambda.Param, t.exp(e.Arg))
			return t.exp(lambda.Body)
		}
		return emit(e.Origin, &xml.App{Func: t.exp(e.Func), Arg: t.exp(e.Arg)})
	case *coreml.Record:
		return emit(e.Origin, &xml.Record{Fields: t.exps(e.Fields)})
	case *coreml.Select:
		return t.Select(t.exp(e.Record), e.Index)
	case *coreml.MakeVector:
		return emit(e.Origin, &xml.MakeVector{Elements: t.exps(e.Elements)})
	case *coreml.Construct:
		con := t.con(e.Con)
		if con.spread {
			return emit(e.Origin, &xml.Construct{Con: con.number, Fields: t.recordFields(e.Fields[0])})
		}
		return emit(e.Origin, &xml.Construct{Con: con.number, Fields: t.exps(e.Fields)})
	case *coreml.List:
		return t.list(e, result)
	case *coreml.GetField:
		m := t.newMatcher(t.Origin, result)
		return m.fetch(m.conField(m.given(t.exp(e.Object)), t.con(e.Con), e.Index, result))
	case *coreml.SetField:
		set := &xml.SetField{Object: t.exp(e.Object), Con: t.con(e.Con).number, Index: e.Index, Value: t.exp(e.Value)}
		return t.Emit(result, set)
	case *coreml.If:
		test := t.exp(e.Test)
		arms := []xml.Arm{{Key: xml.True, Body: t.block(e.Then)}, {Key: xml.False, Body: t.block(e.Else)}}
		return emit(e.Origin, &xml.Case{Test: test, Arms: arms})
	case *coreml.Case:
		return t.cases(e, result)
	case *coreml.Raise:
		return emit(e.Origin, &xml.Raise{Exn: t.exp(e.Exn)})
	case *coreml.Handle:
		return emit(e.Origin, &xml.Handle{Body: t.block(e.Body), Exn: t.fresh(e.Exn), Handler: t.block(e.Handler)})
	case *coreml.Prim:
		return emit(e.Origin, &xml.Prim{Op: e.Op, Args: t.exps(e.Args), Foreign: e.Foreign})
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

func (t *translator) exps(list []coreml.Exp) []xml.VarID { return mapped(list, t.exp) }

// enter emits the declarations around e, and gives what is inside them.
func (t *translator) enter(e coreml.Exp) coreml.Exp {
	for {
		let, ok := e.(*coreml.Let)
		if !ok {
			return e
		}
		for _, dec := range let.Decs {
			t.localDec(dec)
		}
		e = let.Body
	}
}

func (t *translator) lambda(e *coreml.Lambda) *xml.Lambda {
	outer := t.Origin
	t.Origin = e.Origin
	lambda := &xml.Lambda{Param: t.fresh(e.Param), Body: t.block(e.Body), Origin: e.Origin}
	t.Origin = outer
	return lambda
}

func (t *translator) constant(result xml.TypeID, c coreml.Constant) xml.VarID {
	switch c.Kind {
	case coreml.BigInt:
		return t.Emit(result, &xml.BigInt{Value: c.Big})
	case coreml.Bytes:
		return t.Emit(result, &xml.Bytes{Data: c.Data})
	}
	return t.Emit(result, &xml.Scalar{Bits: c.Bits})
}

// recordFields gives the fields of a record, which is not built if it is written out.
func (t *translator) recordFields(e coreml.Exp) []xml.VarID {
	e = t.enter(e)
	if record, ok := e.(*coreml.Record); ok {
		return t.exps(record.Fields)
	}
	return t.SelectAll(t.exp(e))
}

// valueDepth bounds the search of isValue, which nested lists would make quadratic.
const valueDepth = 64

// isValue reports whether e, by its form, surely neither has an effect nor depends on one.
func isValue(e coreml.Exp) bool { return areValues(valueDepth, e) }

func areValues(depth int, list ...coreml.Exp) bool {
	return depth > 0 && !slices.ContainsFunc(list, func(e coreml.Exp) bool {
		switch e := e.(type) {
		case *coreml.Const, *coreml.Use, *coreml.Lambda:
			return false
		case *coreml.Record:
			return !areValues(depth-1, e.Fields...)
		case *coreml.Select:
			return !areValues(depth-1, e.Record)
		case *coreml.MakeVector:
			return !areValues(depth-1, e.Elements...)
		case *coreml.Construct:
			return !areValues(depth-1, e.Fields...)
		case *coreml.List:
			return !areValues(depth-1, e.Elements...) || !areValues(depth-1, e.Tail)
		}
		return true
	})
}
