package specialize

import (
	"slices"

	"basalt/defunctorize/xml"
)

// kinds tells which types are those of higher-order functions.
type kinds struct {
	program              *xml.Program
	higherOrder, carries []answer // by type
}

type answer uint8

const (
	unasked answer = iota
	no
	yes
)

func newKinds(p *xml.Program) *kinds {
	return &kinds{p, make([]answer, p.Types.Len()), make([]answer, p.Types.Len())}
}

// isHigherOrder reports whether t is a function with a function in one of its curried parameters or in its
// last result. Being curried does not count by itself: no caller passes anything that a copy could call directly.
func (k *kinds) isHigherOrder(t xml.TypeID) bool {
	if k.higherOrder[t] == unasked {
		k.higherOrder[t] = no
		if shape := k.program.Types.Get(t); shape.Kind == xml.ArrowType {
			param, result := shape.Args[0], shape.Args[1]
			curried := k.program.Types.Get(result).Kind == xml.ArrowType
			if k.carriesFunction(param) || k.isHigherOrder(result) || !curried && k.carriesFunction(result) {
				k.higherOrder[t] = yes
			}
		}
	}
	return k.higherOrder[t] == yes
}

// carriesFunction looks into records and into datatypes that only wrap, such as a parser or a format. Functions
// in other datatypes are stored data, whose sets meet whether or not the code that handles them is shared.
func (k *kinds) carriesFunction(t xml.TypeID) bool {
	if k.carries[t] == unasked {
		k.carries[t] = no // for a type that wraps itself
		shape, cons := k.program.Types.Get(t), k.program.TyconOf(t).Cons
		if shape.Kind == xml.ArrowType ||
			shape.Kind == xml.RecordType && slices.ContainsFunc(shape.Args, k.carriesFunction) ||
			len(cons) == 1 && k.wrapsFunction(&cons[0]) {
			k.carries[t] = yes
		}
	}
	return k.carries[t] == yes
}

func (k *kinds) wrapsFunction(con *xml.Con) bool {
	return (len(con.Fields) == 1 || con.Form == xml.Transparent) && !con.IsMutable() &&
		slices.ContainsFunc(con.Fields, func(f xml.Field) bool { return k.carriesFunction(f.Type) })
}
