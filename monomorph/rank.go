package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// The rank of a block is above that of any number. It has the tag and, in the bits below that, sight.among.
const (
	firstBlockRank = 1 << 62
	rankTagShift   = 48
)

func (s sight) rank() int64 { return firstBlockRank + int64(s.tag)<<rankTagShift + s.among }

// rank emits an int64 that orders values as far as it can be done without their contents. That of a number is the number.
func (x *expander) rank(v xml.VarID) xml.VarID {
	inPlace := func(v xml.VarID) xml.VarID {
		return x.see(x.int64Type(), v, func(s sight) xml.VarID {
			switch s.sort {
			case number:
				return s.value
			case forward:
				return x.rank(s.value)
			}
			return x.blockRank(s)
		})
	}
	if t := x.TypeOf(v); x.TyconOf(t).Kind != xml.Data || x.isCounted(t) {
		return inPlace(v)
	}
	return x.ofOne("rank", x.int64Type(), v, inPlace)
}

func (x *expander) blockRank(s sight) xml.VarID {
	plain := func() xml.VarID { return x.number(int(s.rank())) }
	if s.sort == sequence {
		return x.ifReals(s.value, func() xml.VarID { return x.blockRank(sight{sort: reals, tag: realsTag}) }, plain)
	}
	return plain()
}

// ifReals emits a choice by whether the first element of a sequence is a real.
func (x *expander) ifReals(sequence xml.VarID, then, otherwise func() xml.VarID) xml.VarID {
	isReal := func(t xml.TypeID) bool { return x.TyconOf(t).Kind == xml.Real }
	element := x.elementType(x.TypeOf(sequence))
	if !isReal(element) && (!x.isBox(element) || !slices.ContainsFunc(x.allPartTypes(element), isReal)) {
		return otherwise()
	}
	return x.If(x.If(x.Test(prim.Eq, x.length(sequence), x.number(0)), x.no, func() xml.VarID {
		return x.Test(prim.Eq, x.tagOf(x.element(sequence, x.number(0))), x.number(floatTag))
	}), then, otherwise)
}

func (x *expander) isNumber(rank xml.VarID) xml.VarID {
	return x.Test(prim.LtS, rank, x.number(firstBlockRank))
}
