package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// An ordering is a way to compare two values from left to right, which gives -1, 0 or 1 as an int64.
// It names the functions that do so.
type ordering string

const (
	total    ordering = "compare"
	partial  ordering = "order"  // gives unordered at the first NaN
	equality ordering = "differ" // as partial, but all that matters is whether it gives 0
)

const unordered = 2

// isPlain reports whether prim.Equal sees all there is to the values of t, and none can be unordered or raise.
func (x *expander) isPlain(t xml.TypeID) bool {
	if plain, known := x.plain[t]; known {
		return plain
	}
	seen, work := map[xml.TypeID]bool{t: true}, []xml.TypeID{t}
	for i := 0; i < len(work); i++ {
		plain, known := x.plain[work[i]]
		if known && !plain || !x.hasPlainHead(work[i]) {
			x.plain[t] = false
			return false
		}
		for _, part := range x.allPartTypes(work[i]) {
			if !known && !seen[part] {
				seen[part], work = true, append(work, part)
			}
		}
	}
	for _, part := range work {
		x.plain[part] = true
	}
	return true
}

func (x *expander) hasPlainHead(t xml.TypeID) bool {
	tycon := x.TyconOf(t)
	if tycon.Kind == xml.Data && t != x.ExnType() {
		return !slices.ContainsFunc(tycon.Cons, func(con xml.Con) bool { return con.IsMutable() || con.Form > xml.Unseen })
	}
	return tycon.IsWord() || tycon.Kind == xml.Vector || tycon.Kind == xml.IntInf || x.Types.Get(t).Kind == xml.RecordType
}

func (x *expander) partialEq(a, b xml.VarID) xml.VarID {
	if t := x.TypeOf(a); x.isPlain(t) {
		return x.equal(a, b)
	} else if x.TyconOf(t).Kind == xml.Real {
		return x.Test(prim.FEq, a, b)
	}
	if v := x.equalsConstantConstructor(a, b); v != 0 {
		return v
	}
	return x.Test(prim.Eq, x.order(equality, a, b), x.number(0))
}

// equalsConstantConstructor gives zero unless one of the two is such a constant.
func (x *expander) equalsConstantConstructor(a, b xml.VarID) xml.VarID {
	for _, pair := range [][2]xml.VarID{{a, b}, {b, a}} {
		if rhs, ok := x.definition(pair[1]).(*xml.Construct); ok && len(rhs.Fields) == 0 && !x.forwards(x.TypeOf(a)) {
			return x.equalsConstant(pair[0], pair[1])
		}
	}
	return 0
}

func (x *expander) forwards(t xml.TypeID) bool {
	return slices.ContainsFunc(x.TyconOf(t).Cons, func(con xml.Con) bool { return con.Form == xml.Transparent || con.Form == xml.Boxed })
}

// below emits a < b, or a <= b.
func (x *expander) below(a, b xml.VarID, orEqual bool) xml.VarID {
	less, lessReal := prim.LtS, prim.FLt
	if orEqual {
		less, lessReal = prim.LeS, prim.FLe
	}
	switch t := x.TypeOf(a); {
	case x.TyconOf(t).Kind == xml.Real:
		return x.Test(lessReal, a, b)
	case x.isIntegral(t):
		return x.Test(less, x.signed(a), x.signed(b))
	}
	return x.Test(less, x.order(partial, a, b), x.number(0))
}

func (x *expander) isIntegral(t xml.TypeID) bool { return x.TyconOf(t).IsWord() || x.isCounted(t) }

// signed gives an integral value as one that is compared with a sign.
func (x *expander) signed(v xml.VarID) xml.VarID {
	if x.TyconOf(x.TypeOf(v)).Kind == xml.Int {
		return v
	}
	return x.widened(v)
}

func (x *expander) bit(op prim.Op, a, b xml.VarID) xml.VarID {
	return x.Prim(x.int64Type(), prim.ResizeU, x.Test(op, a, b))
}

// sign emits the order of two scalars by the primitive less, without a branch.
func (x *expander) sign(less prim.Op, a, b xml.VarID) xml.VarID {
	return x.Prim(x.int64Type(), prim.Sub, x.bit(less, b, a), x.bit(less, a, b))
}

func (x *expander) order(o ordering, a, b xml.VarID) xml.VarID {
	t := x.TypeOf(a)
	switch {
	case x.isIntegral(t):
		return x.sign(prim.LtS, x.signed(a), x.signed(b))
	case x.TyconOf(t).Kind == xml.Real:
		return x.orderReals(o, a, b)
	case t == x.Types.Tuple():
		return x.number(0)
	case x.isPlain(t) && o == equality:
		return x.Prim(x.int64Type(), prim.Choose, x.equal(a, b), x.number(0), x.number(1))
	case x.isPlain(t):
		o = total
	}
	return x.ofTwo(string(o), x.int64Type(), a, b, func(a, b xml.VarID) xml.VarID {
		contents := func() xml.VarID { return x.orderContents(o, a, b) }
		// A value equals itself, even if it is cyclic or a function. Other types need not be objects.
		if o == total && (x.Types.Get(t).Kind == xml.ArrowType || x.reachesItself(t, x.allPartTypes) && x.isObject(t)) {
			return x.If(x.Test(prim.Same, a, b), x.tie, contents)
		}
		return contents()
	})
}

func (x *expander) isObject(t xml.TypeID) bool {
	return x.TyconOf(t).Kind == xml.Data && !x.isBox(t) && (hasMutableCon(x.TyconOf(t)) || x.holdsItself(t))
}

func (x *expander) tie() xml.VarID { return x.number(0) }

func (x *expander) orderReals(o ordering, a, b xml.VarID) xml.VarID {
	t := x.int64Type()
	switch o {
	case equality:
		return x.Prim(t, prim.Choose, x.Test(prim.FEq, a, b), x.number(0), x.number(unordered))
	case partial:
		rest := x.Prim(t, prim.Choose, x.Test(prim.FLe, b, a), x.bit(prim.FLt, b, a), x.number(unordered))
		return x.Prim(t, prim.Choose, x.Test(prim.FLt, a, b), x.number(-1), rest)
	}
	return x.Prim(t, prim.Add, x.sign(prim.FLt, a, b), x.Prim(t, prim.Sub, x.bit(prim.FEq, a, a), x.bit(prim.FEq, b, b)))
}

// orderThen emits the order of a and b or, if they tie, what rest emits.
func (x *expander) orderThen(o ordering, a, b xml.VarID, rest func() xml.VarID) xml.VarID {
	if x.isIntegral(x.TypeOf(a)) {
		return x.If(x.Test(prim.Eq, a, b), rest, func() xml.VarID {
			return x.Prim(x.int64Type(), prim.Choose, x.below(a, b, false), x.number(-1), x.number(1))
		})
	}
	return x.unlessTied(x.order(o, a, b), rest)
}

func (x *expander) unlessTied(order xml.VarID, rest func() xml.VarID) xml.VarID {
	return x.If(x.Test(prim.Eq, order, x.number(0)), rest, func() xml.VarID { return order })
}

func (x *expander) orderContents(o ordering, a, b xml.VarID) xml.VarID {
	t := x.TypeOf(a)
	if x.isEnum(t) && t != x.ExnType() {
		return x.sign(prim.LtS, x.rank(a), x.rank(b))
	}
	return x.alike(x.int64Type(), a, b, func(s, t sight) xml.VarID { return x.orderSights(o, s, t) }, func(con int) xml.VarID {
		cons := x.ConsOf(t)
		switch {
		case x.forwards(t):
			return x.ofTwo("compareHeads", x.int64Type(), a, b, x.orderHeads)
		case o == equality:
			return x.number(1)
		case len(cons) == 2 && t != x.ExnType() && cons[0].IsConstant() != cons[1].IsConstant():
			if cons[con].IsConstant() {
				return x.number(-1)
			}
			return x.number(1)
		}
		return x.ofTwo("compareRanks", x.int64Type(), a, b, func(a, b xml.VarID) xml.VarID {
			return x.sign(prim.LtS, x.rank(a), x.rank(b))
		})
	})
}

// orderHeads compares values of different types. Two blocks with one tag and size go by their types alone.
func (x *expander) orderHeads(a, b xml.VarID) xml.VarID {
	index := func(v xml.VarID) xml.VarID {
		return x.caseOf(x.int64Type(), v, func(index int, _ *xml.Con) xml.VarID { return x.number(index) })
	}
	rank := x.rank(a)
	return x.orderThen(total, rank, x.rank(b), func() xml.VarID {
		return x.If(x.isNumber(rank), x.tie, func() xml.VarID {
			return x.If(x.Test(prim.Eq, rank, x.blockRank(sight{sort: function, tag: functionTag})), x.refuseFunction, func() xml.VarID {
				return x.orderThen(total, x.fieldCount(a), x.fieldCount(b), func() xml.VarID { return x.order(total, index(a), index(b)) })
			})
		})
	})
}

func (x *expander) refuseFunction() xml.VarID {
	return x.raise(x.int64Type(), unsupported, "compare: functional value")
}

// orderSights compares two values that one constructor built.
func (x *expander) orderSights(o ordering, s, t sight) xml.VarID {
	contents := func() xml.VarID {
		switch s.sort {
		case number, exceptionName:
			return x.tie()
		case block, reals:
			return x.orderFields(o, s.fields(), t.fields())
		case sequence:
			return x.orderSequences(o, s, t)
		case text:
			return x.orderTexts(s.value, t.value)
		case forward:
			return x.order(o, s.value, t.value)
		case viewed:
			return x.order(o, x.force(s.fields()[0]), x.force(t.fields()[0]))
		case function:
			return x.refuseFunction()
		}
		return x.raise(x.int64Type(), unsupported, "compare: abstract value")
	}
	if s.identity != nil {
		return x.orderThen(o, x.locate(s.identity()), x.locate(t.identity()), contents)
	}
	return contents()
}

// force calls a function of unit. In a constructor that is never applied, retype may have left something else.
func (x *expander) force(thunk xml.VarID) xml.VarID {
	if arrow := x.Types.Get(x.TypeOf(thunk)); arrow.Kind != xml.ArrowType || arrow.Args[0] != x.Types.Tuple() {
		return thunk
	}
	return x.Call(thunk, x.unit())
}

// orderFields leaves the last to a tail call, so that a long list takes no stack.
func (x *expander) orderFields(o ordering, a, b []xml.VarID) xml.VarID {
	switch len(a) {
	case 0:
		return x.tie()
	case 1:
		return x.order(o, a[0], b[0])
	}
	return x.orderThen(o, a[0], b[0], func() xml.VarID { return x.orderFields(o, a[1:], b[1:]) })
}

func (x *expander) orderSequences(o ordering, s, t sight) xml.VarID {
	byLength := func() xml.VarID {
		return x.orderThen(o, x.length(s.value), x.length(t.value), func() xml.VarID { return x.orderElements(o, s.value, t.value) })
	}
	if x.isBox(x.elementType(x.TypeOf(s.value))) { // only one of them may hold reals
		return x.orderThen(o, x.blockRank(s), x.blockRank(t), byLength)
	}
	return byLength()
}

func (x *expander) orderElements(o ordering, a, b xml.VarID) xml.VarID {
	length := x.length(a)
	return x.loopTo(x.int64Type(), x.number(0), func(again, i xml.VarID) xml.VarID {
		return x.If(x.Test(prim.LtS, i, length), func() xml.VarID {
			return x.orderThen(o, x.element(a, i), x.element(b, i), func() xml.VarID { return x.Call(again, x.successor(i)) })
		}, x.tie)
	})
}

// longText is the length from which a call of C repays itself.
const longText = 64

// orderTexts goes eight characters at a time, and then one by one. C takes over if long texts start alike.
func (x *expander) orderTexts(a, b xml.VarID) xml.VarID {
	t, word := x.int64Type(), x.types.word64()
	aLength, bLength := x.length(a), x.length(b)
	common := x.Prim(t, prim.Choose, x.Test(prim.LtS, aLength, bLength), aLength, bLength)
	characters := func(from xml.VarID) xml.VarID {
		return x.loopTo(t, from, func(again, i xml.VarID) xml.VarID {
			return x.If(x.Test(prim.LtS, i, common), func() xml.VarID {
				return x.orderThen(total, x.element(a, i), x.element(b, i), func() xml.VarID { return x.Call(again, x.successor(i)) })
			}, func() xml.VarID { return x.sign(prim.LtS, aLength, bLength) })
		})
	}
	inC := func() xml.VarID {
		compare := &prim.Foreign{Symbol: "basalt_text_compare", Pure: true}
		difference := x.Emit(t, &xml.Prim{Op: prim.CCall, Foreign: compare, Args: []xml.VarID{a, x.number(0), b, x.number(0), common}})
		return x.orderThen(total, difference, x.number(0), func() xml.VarID { return x.sign(prim.LtS, aLength, bLength) })
	}
	return x.loopTo(t, x.number(0), func(again, i xml.VarID) xml.VarID {
		next := x.Prim(t, prim.Add, i, x.number(8))
		return x.If(x.Test(prim.LeS, next, common), func() xml.VarID {
			left, right := x.Prim(word, prim.BytesGet, a, i), x.Prim(word, prim.BytesGet, b, i)
			return x.If(x.Test(prim.Eq, left, right), func() xml.VarID {
				return x.If(x.Test(prim.LtS, common, x.number(longText)), func() xml.VarID { return x.Call(again, next) }, inC)
			}, func() xml.VarID {
				return x.sign(prim.LtU, x.Prim(word, prim.ByteSwap, left), x.Prim(word, prim.ByteSwap, right))
			})
		}, func() xml.VarID { return characters(i) })
	})
}
