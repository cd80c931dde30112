package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// showRule expands prim.Show to a walk that tells the library's hooks what it meets, from left to right.
// lib/basis/typed/show.sml has Standard ML's, and says what each is given.
type showRule struct{}

func (showRule) inline(*expander, []xml.VarID) xml.VarID { return 0 }

func (showRule) define(x *expander, args []xml.VarID, _ xml.TypeID) xml.VarID {
	s, v := shower{hooks{x, args[1]}}, args[0]
	t := x.TypeOf(v)
	switch shape, tycon := x.Types.Get(t), *x.TyconOf(t); {
	case shape.Kind == xml.RecordType:
		return s.fields(x.SelectAll(v), shape.Labels)
	case shape.Kind == xml.ArrowType:
		return s.call("function")
	case tycon.Kind == xml.Int:
		return s.call("int", x.widened(v))
	case tycon.Kind == xml.Word:
		return s.call("word", x.widened(v))
	case tycon.Kind == xml.Char:
		return s.call("char", x.widened(v))
	case tycon.Kind == xml.Real:
		return s.call("real", x.Prim(x.types.builtin("real64", xml.Real, 64), prim.FResize, v), x.number(tycon.Bits))
	case tycon.Kind == xml.IntInf:
		return s.call("bigInt", v)
	case t == x.stringType():
		return s.call("string", v)
	case tycon.Kind == xml.Vector && x.TyconOf(shape.Args[0]).Kind == xml.Char:
		return s.call("wideString", v)
	case tycon.Kind == xml.Vector:
		return s.sequence("vector", v)
	case tycon.Kind == xml.Array:
		return s.guarded(v, func() xml.VarID { return s.sequence("array", v) })
	case x.isList(t):
		return s.list(v)
	case tycon.Kind == xml.Data:
		return x.byConstructor(v, func(index int, con *xml.Con) xml.VarID {
			if con.Form == xml.Boxed {
				return x.apply(prim.Show, x.Types.Tuple(), x.GetField(v, index, 0), s.record)
			} else if con.IsMutable() {
				return s.guarded(v, func() xml.VarID { return s.constructed(v, index, con) })
			}
			return s.constructed(v, index, con)
		})
	default:
		return s.call("opaque", x.text(tycon.Name))
	}
}

type shower struct{ hooks }

func (s shower) show(v xml.VarID) { s.apply(prim.Show, s.Types.Tuple(), v, s.record) }

func (s shower) part(group, index xml.VarID, label string, v xml.VarID) {
	s.call("part", group, index, s.text(label))
	s.show(v)
}

func (s shower) fields(values []xml.VarID, labels []string) xml.VarID {
	opener := "record"
	if len(labels) == 0 || labels[0] == "" {
		opener, labels = "tuple", make([]string, len(values))
	}
	group := s.call(opener)
	for i, v := range values {
		s.part(group, s.number(i), labels[i], v)
	}
	return s.call("close", group)
}

func (s shower) sequence(opener string, v xml.VarID) xml.VarID {
	group := s.call(opener)
	s.eachIndex(v, func(i xml.VarID) { s.part(group, i, "", s.element(v, i)) })
	return s.call("close", group)
}

func (s shower) list(v xml.VarID) xml.VarID {
	group := s.call("list")
	s.loop(s.Tuple(v, s.number(0)), func(again, param xml.VarID) xml.VarID {
		cell, i := s.Select(param, 0), s.Select(param, 1)
		return s.byConstructor(cell, func(index int, con *xml.Con) xml.VarID {
			if len(con.Fields) == 0 {
				return s.unit()
			}
			s.part(group, i, "", s.GetField(cell, index, 0))
			return s.Call(again, s.Tuple(s.GetField(cell, index, 1), s.successor(i)))
		})
	})
	return s.call("close", group)
}

func (s shower) constructed(v xml.VarID, index int, con *xml.Con) xml.VarID {
	var values []xml.VarID
	var labels []string
	for i, field := range con.Fields {
		if field.Type != s.types.identity {
			values, labels = append(values, s.GetField(v, index, i)), append(labels, field.Label)
		}
	}
	if len(values) == 0 && !con.Spread {
		return s.call("constant", s.text(con.Name))
	}
	group := s.call("constructor", s.text(con.Name))
	s.call("part", group, s.number(0), s.text(""))
	if len(values) == 1 && labels[0] == "" {
		s.show(values[0])
	} else {
		s.fields(values, labels)
	}
	return s.call("close", group)
}

// guarded lets the library leave out a mutable object, if its type allows it to be on a cycle.
func (s shower) guarded(object xml.VarID, contents func() xml.VarID) xml.VarID {
	if !s.reachesItself(s.TypeOf(object), s.allPartTypes) {
		return contents()
	}
	address := s.locate(object)
	mark := s.call("enter", address)
	return s.If(s.Test(prim.LtS, mark, s.number(0)), s.unit, func() xml.VarID {
		contents()
		return s.call("leave", address, mark)
	})
}

// isList goes by the name of a constructor, which no program can declare again.
func (x *expander) isList(t xml.TypeID) bool {
	cons := x.TyconOf(t).Cons
	return len(cons) == 2 && slices.ContainsFunc(cons, func(con xml.Con) bool {
		return con.Name == "::" && (len(con.Fields) == 0 || len(con.Fields) == 2 && con.Fields[1].Type == t)
	})
}

// allPartTypes gives the types of the fields or elements of t, mutable or not.
func (x *expander) allPartTypes(t xml.TypeID) (parts []xml.TypeID) {
	if shape := x.Types.Get(t); shape.Kind == xml.RecordType || x.TyconOf(t).IsSequence() {
		return slices.Clone(shape.Args)
	}
	for _, con := range x.TyconOf(t).Cons {
		for _, field := range con.Fields {
			parts = append(parts, field.Type)
		}
	}
	return parts
}
