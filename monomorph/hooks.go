package monomorph

import (
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// hooks is the record through which generated code calls a library: a field named state, and functions
// that each take a tuple of that state and their other operands. The generated code knows only the
// shape of a type. Syntax, encodings, buffers and errors are the library's, so each language has its own.
type hooks struct {
	*expander
	record xml.VarID
}

func (h hooks) field(label string) xml.VarID {
	index := slices.Index(h.Types.Get(h.TypeOf(h.record)).Labels, label)
	if index < 0 {
		panic(fmt.Sprintf("the library gives no hook named %s", label))
	}
	return h.Select(h.record, index)
}

func (h hooks) call(label string, args ...xml.VarID) xml.VarID {
	arg := h.field("state")
	if len(args) > 0 {
		arg = h.Tuple(append([]xml.VarID{arg}, args...)...)
	}
	return h.Call(h.field(label), arg)
}

func (x *expander) unit() xml.VarID         { return x.Tuple() }
func (x *expander) number(n int) xml.VarID  { return x.scalar(x.types.integer(64), n) }
func (x *expander) text(s string) xml.VarID { return x.Emit(x.stringType(), &xml.Bytes{Data: s}) }

func (x *expander) stringType() xml.TypeID { return x.types.text() }

// widened gives an integer as an int64, and a word or a character as a word64.
func (x *expander) widened(v xml.VarID) xml.VarID {
	if x.TyconOf(x.TypeOf(v)).Kind == xml.Int {
		return x.Prim(x.types.integer(64), prim.ResizeS, v)
	}
	return x.Prim(x.types.word64(), prim.ResizeU, v)
}

func (x *expander) length(sequence xml.VarID) xml.VarID {
	return x.Prim(x.types.integer(64), prim.Length, sequence)
}

func (x *expander) locate(object xml.VarID) xml.VarID {
	return x.Prim(x.types.integer(64), prim.Locate, object)
}

func (x *expander) elementType(sequence xml.TypeID) xml.TypeID { return x.Types.Get(sequence).Args[0] }

func (x *expander) element(sequence, i xml.VarID) xml.VarID {
	t := x.TypeOf(sequence)
	if x.TyconOf(t).Kind == xml.Array {
		return x.Prim(x.elementType(t), prim.ArrayGet, sequence, i)
	}
	return x.Prim(x.elementType(t), prim.VectorGet, sequence, i)
}

func (x *expander) lambda(param xml.TypeID, body func(xml.VarID) xml.VarID) *xml.Lambda {
	v := x.NewVar("", param)
	return &xml.Lambda{Param: v, Body: x.Block(func() xml.VarID { return body(v) }), Origin: x.Origin}
}

// procedure emits a function that gives unit.
func (x *expander) procedure(param xml.TypeID, body func(xml.VarID) xml.VarID) xml.VarID {
	return x.Emit(x.Types.Arrow(param, x.Types.Tuple()), x.lambda(param, body))
}

// loop emits and calls a function that gives unit, and whose body is given the function itself.
func (x *expander) loop(start xml.VarID, body func(again, param xml.VarID) xml.VarID) xml.VarID {
	return x.loopTo(x.Types.Tuple(), start, body)
}

// loopTo is loop for any type of result.
func (x *expander) loopTo(result xml.TypeID, start xml.VarID, body func(again, param xml.VarID) xml.VarID) xml.VarID {
	again := x.NewVar("loop", x.Types.Arrow(x.TypeOf(start), result))
	lambda := x.lambda(x.TypeOf(start), func(param xml.VarID) xml.VarID { return body(again, param) })
	x.Code = append(x.Code, &xml.Fun{Vars: []xml.VarID{again}, Lambdas: []*xml.Lambda{lambda}})
	return x.Call(again, start)
}

func (x *expander) successor(i xml.VarID) xml.VarID {
	return x.Prim(x.TypeOf(i), prim.Add, i, x.number(1))
}

// eachIndex emits a loop over the indices of an array or vector.
func (x *expander) eachIndex(sequence xml.VarID, body func(i xml.VarID)) xml.VarID {
	length := x.length(sequence)
	return x.loop(x.number(0), func(again, i xml.VarID) xml.VarID {
		return x.If(x.Test(prim.LtS, i, length), func() xml.VarID {
			body(i)
			return x.Call(again, x.successor(i))
		}, x.unit)
	})
}

// byConstructor emits a case over the constructors of v, whose arms give unit.
func (x *expander) byConstructor(v xml.VarID, arm func(index int, con *xml.Con) xml.VarID) xml.VarID {
	return x.caseOf(x.Types.Tuple(), v, arm)
}

// caseOf is byConstructor for any type of result.
func (x *expander) caseOf(result xml.TypeID, v xml.VarID, arm func(index int, con *xml.Con) xml.VarID) xml.VarID {
	cons := x.ConsOf(x.TypeOf(v))
	if len(cons) == 0 {
		return x.Prim(result, prim.Unreachable)
	}
	cases := &xml.Case{Test: v}
	for i := range cons {
		cases.Arms = append(cases.Arms, xml.Arm{Key: uint64(i), Body: x.Block(func() xml.VarID { return arm(i, &cons[i]) })})
	}
	return x.Emit(result, cases)
}
