package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// data lowers an expression that builds, reads or changes data, and gives nil for any other.
func (s *site) data(expr typed.Expr, t coreml.TypeID) coreml.Exp {
	switch e := expr.(type) {
	case *typed.Tuple:
		fields := s.operands(e.Elems...)
		for i, wanted := range s.parts(s.like(s.tuple(fields...).Type, t)) {
			fields[i] = s.as(fields[i], wanted)
		}
		tuple := s.tuple(fields...)
		tuple.Origin = s.at(e.Span)
		return tuple
	case *typed.Construct:
		if e.Itself {
			example := s.settled(s.construct(s.constructor(e.Constructor), 0))
			return s.call(s.libraryValue("Extension_", "of_exn", s.arrow(s.exn, s.int)), example, 0)
		}
		if e.Constructor.Inline != nil {
			if record, ok := e.Args[0].(*typed.Record); ok {
				return s.record(record, t)
			}
			return s.exp(e.Args[0])
		}
		return s.construct(s.constructor(e.Constructor, t), s.at(e.Span), s.operands(e.Args...)...)
	case *typed.Variant:
		if e.Arg == nil {
			return s.construct(s.variant(e.Tag, false), 0)
		}
		return s.construct(s.variant(e.Tag, true), s.at(e.Span), s.operands(e.Arg)...)
	case *typed.Record:
		return s.record(e, t)
	case *typed.Field:
		record := s.exp(e.Record)
		return s.getField(s.recordOf(e.Field, record.TypeOf(), s.typeOf(e.Record.Base().Type)), record, e.Field.Index)
	case *typed.SetField:
		operands := s.operands(e.Record, e.Value)
		c := s.recordOf(e.Field, operands[0].TypeOf(), s.typeOf(e.Record.Base().Type))
		if c.packed != nil {
			fail(e.Span, "assignment to a field of a first-class module's exception is not supported")
		}
		return s.setField(c, operands[0], e.Field.Index, operands[1])
	case *typed.List:
		return s.list(e, t)
	case *typed.Array:
		return s.arrayLiteral(e, s.like(s.con(s.array, s.any), t))
	}
	return nil
}

func (s *site) record(e *typed.Record, t coreml.TypeID) coreml.Exp {
	var old coreml.Exp
	var oldBy constructor
	if e.From != nil {
		old = s.atom(s.exp(e.From))
		oldBy = s.recordOf(e.Fields[0].Field, old.TypeOf(), s.typeOf(e.From.Base().Type))
	}
	fields := s.operandsOr(fieldExprs(e), func(i int) coreml.Exp { return s.settled(s.getField(oldBy, old, i)) })
	return s.construct(s.recordOf(e.Fields[0].Field, t), s.at(e.Span), fields...)
}

func fieldExprs(e *typed.Record) []typed.Expr {
	return mapped(e.Fields, func(field typed.FieldExpr) typed.Expr { return field.Expr })
}

// list builds from the end. A computed element goes into its cell at once, so that few are alive together.
func (s *site) list(e *typed.List, t coreml.TypeID) coreml.Exp {
	cons, from := s.nth(s.world.List, 1, t), s.at(e.Span)
	list := s.construct(s.nth(s.world.List, 0, t), 0)
	if s.tailModCons.last[e.Tail] {
		heads := mapped(e.Elems, func(elem typed.Expr) coreml.Exp { return s.as(s.settled(s.exp(elem)), cons.fields[0]) })
		return &coreml.List{Typed: ofType(cons.typ), Cons: cons.id, Elements: heads, Tail: s.as(s.settled(s.exp(e.Tail)), cons.typ), Origin: from}
	}
	if e.Tail != nil {
		list = s.as(s.settled(s.exp(e.Tail)), cons.typ)
	}
	var run []coreml.Exp
	flush := func() {
		if slices.Reverse(run); run != nil {
			list, run = &coreml.List{Typed: ofType(cons.typ), Cons: cons.id, Elements: run, Tail: list, Origin: from}, nil
		}
	}
	for i, elem := range slices.Backward(e.Elems) {
		if run = append(run, s.as(s.settled(s.exp(elem)), cons.fields[0])); i > 0 && !isValue(elem) {
			flush()
			list = s.atom(list)
		}
	}
	flush()
	return list
}

// longArray is the length from which a literal's elements are not all kept in variables.
const longArray = 32

func (s *site) arrayLiteral(e *typed.Array, t coreml.TypeID) coreml.Exp {
	from, element := s.at(e.Span), s.parts(t)[0]
	if len(e.Elems) < longArray {
		return s.arrayOf(t, s.operands(e.Elems...), from)
	}
	array := s.newArray(t, len(e.Elems), from)
	if slices.ContainsFunc(e.Elems, func(e typed.Expr) bool { return !isValue(e) }) {
		for i, elem := range slices.Backward(e.Elems) {
			s.setElement(array, i, s.exp(elem))
		}
		return array
	}
	table := &coreml.MakeVector{Typed: ofType(s.con(s.vector, element)), Origin: from}
	table.Elements = mapped(e.Elems, func(e typed.Expr) coreml.Exp { return s.branch(e, element) })
	start := s.integer(s.int, 0)
	s.run(primitive(prim.ArrayCopy, s.unitType, array, start, table, start, s.integer(s.int, int64(len(e.Elems)))))
	return array
}

func (s *site) newArray(t coreml.TypeID, length int, from origin.ID) coreml.Exp {
	made := primitive(prim.ArrayNew, t, s.integer(s.int, int64(length)))
	made.Origin = from
	return s.atom(made)
}

func (s *site) setElement(array coreml.Exp, index int, element coreml.Exp) {
	s.run(primitive(prim.ArraySet, s.unitType, array, s.integer(s.int, int64(index)), s.as(element, s.parts(array.TypeOf())[0])))
}

func (s *site) arrayOf(t coreml.TypeID, elements []coreml.Exp, from origin.ID) coreml.Exp {
	elements = mapped(elements, s.atom)
	array := s.newArray(t, len(elements), from)
	for i, element := range elements {
		s.setElement(array, i, element)
	}
	return array
}
