package monomorph

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// This file expands the primitives that look at a value by its sight alone.

func (x *expander) tagOf(v xml.VarID) xml.VarID {
	t, rank := x.int64Type(), x.rank(v)
	tag := x.Prim(t, prim.ShrS, x.Prim(t, prim.Sub, rank, x.number(firstBlockRank)), x.number(rankTagShift))
	return x.Prim(t, prim.Choose, x.isNumber(rank), x.number(prim.NumberTag), tag)
}

// fieldCount gives what has no fields its size in words.
func (x *expander) fieldCount(v xml.VarID) xml.VarID {
	t := x.int64Type()
	return x.ofOne("fieldCount", t, v, func(v xml.VarID) xml.VarID {
		return x.see(t, v, func(s sight) xml.VarID {
			switch s.sort {
			case forward:
				return x.fieldCount(s.value)
			case sequence:
				return x.length(s.value)
			case text:
				return x.successor(x.Prim(t, prim.ShrS, x.length(s.value), x.number(3)))
			case float:
				return x.number(1)
			case boxedInteger, exceptionName, function:
				return x.number(2)
			}
			return x.number(s.size)
		})
	})
}

func (x *expander) fieldOf(result xml.TypeID, v, index xml.VarID) xml.VarID {
	missing := func() xml.VarID { return x.raise(result, mistyped, "a value has no such field") }
	return x.ofTwo("fieldOf", result, v, index, func(v, index xml.VarID) xml.VarID {
		return x.see(result, v, func(s sight) xml.VarID {
			switch s.sort {
			case forward:
				return x.apply(prim.FieldOf, result, s.value, index)
			case sequence:
				inside := x.Test(prim.LtU, index, x.length(s.value))
				return x.If(inside, func() xml.VarID { return x.coerce(result, x.element(s.value, index)) }, missing)
			case block, reals:
				cases := &xml.Case{Test: index, Default: new(x.Block(missing))}
				for i, field := range s.fields() {
					cases.Arms = append(cases.Arms, xml.Arm{Key: uint64(i), Body: x.Block(func() xml.VarID { return x.coerce(result, field) })})
				}
				return x.Emit(result, cases)
			}
			return missing()
		})
	})
}

// duplicate expands prim.Duplicate. Nothing could tell a copy of a tuple or of a function from the original.
func (x *expander) duplicate(v xml.VarID) xml.VarID {
	t := x.TypeOf(v)
	if x.TyconOf(t).Kind == xml.Array {
		length, start := x.length(v), x.number(0)
		made := x.Prim(t, prim.ArrayNew, length)
		x.Prim(x.Types.Tuple(), prim.ArrayCopy, made, start, v, start, length)
		return made
	}
	if x.TyconOf(t).Kind != xml.Data {
		return v
	}
	return x.ofOne("duplicate", t, v, func(v xml.VarID) xml.VarID {
		return x.caseOf(t, v, func(index int, con *xml.Con) xml.VarID {
			made, isWrapper := &xml.Construct{Con: index}, con.Form == xml.Boxed || con.Form == xml.Transparent
			for i := range con.Fields {
				made.Fields = append(made.Fields, x.GetField(v, index, i))
			}
			if isWrapper && len(made.Fields) > 0 {
				made.Fields[0] = x.duplicate(made.Fields[0])
			}
			return x.Emit(t, made)
		})
	})
}

// coerce emits v at another type. After retype, that is only right for a number.
func (x *expander) coerce(result xml.TypeID, v xml.VarID) xml.VarID {
	switch {
	case x.TypeOf(v) == result:
		return v
	case x.early:
		return x.Prim(result, prim.Coerce, v)
	case x.TyconOf(result).IsWord() && x.TyconOf(x.TypeOf(v)).IsNumber():
		return x.Prim(result, prim.ResizeS, x.rank(v))
	}
	wrong := func() xml.VarID { return x.raise(result, mistyped, "a value is used at a type that it does not have") }
	return x.helper("ofNumber", result, result, []xml.VarID{x.rank(v)}, func(args []xml.VarID) xml.VarID {
		n := args[0]
		switch {
		case x.TyconOf(result).IsWord():
			return x.If(x.isNumber(n), func() xml.VarID { return x.Prim(result, prim.ResizeS, n) }, wrong)
		case result == x.Types.Tuple():
			return x.If(x.isNumber(n), x.unit, wrong)
		case result == x.ExnType():
			return wrong()
		}
		cases, taken := &xml.Case{Test: n, Default: new(x.Block(wrong))}, map[int32]bool{}
		for index, con := range x.TyconOf(result).Cons {
			if con.IsConstant() && !taken[con.Tag] {
				body := x.Block(func() xml.VarID { return x.Emit(result, &xml.Construct{Con: index}) })
				taken[con.Tag], cases.Arms = true, append(cases.Arms, xml.Arm{Key: uint64(con.Tag), Body: body})
			}
		}
		return x.Emit(result, cases)
	})
}

// exnParts is the body of prim.ExnParts.
func (x *expander) exnParts(args []xml.VarID) xml.VarID {
	return x.see(x.Types.Tuple(), args[0], func(s sight) xml.VarID {
		if s.sort == block {
			for _, field := range s.fields()[1:] {
				x.helper("exnPart", x.TypeOf(field), x.Types.Tuple(), append([]xml.VarID{field}, args[1:]...), x.exnPart)
			}
		}
		return x.unit()
	})
}

func (x *expander) exnPart(args []xml.VarID) xml.VarID {
	v, onNumber, onText, onFloat, onOther := args[0], args[1], args[2], args[3], args[4]
	t, unit := x.TypeOf(v), x.Types.Tuple()
	wanted := func(hook xml.VarID) xml.TypeID { return x.Types.Get(x.TypeOf(hook)).Args[0] }
	other := func() xml.VarID { return x.Call(onOther, x.unit()) }
	switch {
	case x.IsText(t):
		return x.Call(onText, x.Prim(wanted(onText), prim.Cast, v))
	case x.TyconOf(t).Kind == xml.Real:
		return x.Call(onFloat, x.Prim(wanted(onFloat), prim.FResize, v))
	case x.forwards(t):
		return x.see(unit, v, func(s sight) xml.VarID {
			if s.sort != forward || x.ConsOf(t)[s.con].IsMutable() {
				return other()
			}
			return x.helper("exnPart", x.TypeOf(s.value), unit, append([]xml.VarID{s.value}, args[1:]...), x.exnPart)
		})
	}
	cases := &xml.Case{Test: x.apply(prim.TagOf, x.int64Type(), v), Default: new(x.Block(other))}
	add := func(tag uint64, hook xml.VarID) {
		cases.Arms = append(cases.Arms, xml.Arm{Key: tag, Body: x.Block(func() xml.VarID { return x.Call(hook, x.coerce(wanted(hook), v)) })})
	}
	if add(prim.NumberTag, onNumber); x.TyconOf(t).Kind == xml.Any {
		add(textTag, onText)
		add(floatTag, onFloat)
	}
	return x.Emit(unit, cases)
}
