package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/prim"
)

// shell stands for a value before that is made. fill then gives it the value's contents.
type shell struct {
	object coreml.Exp
	fill   func(s *site, made coreml.Exp)
}

// shellFor gives nil unless the expression, of type t, has a form that can be made first and filled in later.
func (s *site) shellFor(expr typed.Expr, t coreml.TypeID) *shell {
	switch e := result(expr).(type) {
	case *typed.Construct:
		return s.objectShell(s.constructor(e.Constructor, t))
	case *typed.Record:
		return s.objectShell(s.recordOf(e.Fields[0].Field, t))
	case *typed.Variant:
		return s.objectShell(s.variant(e.Tag, e.Arg != nil))
	case *typed.List:
		return s.objectShell(s.nth(s.world.List, 1, t))
	case *typed.Tuple:
		return s.tupleShell(e, s.like(s.tupleType(s.anys(len(e.Elems))...), t))
	case *typed.Array:
		t = s.like(s.con(s.array, s.any), t)
		array := s.arrayOf(t, mapped(e.Elems, func(typed.Expr) coreml.Exp { return s.placeholder(s.parts(t)[0]) }), 0)
		return &shell{array, func(s *site, made coreml.Exp) {
			start := s.integer(s.int, 0)
			s.run(primitive(prim.ArrayCopy, s.unitType, array, start, s.as(made, t), start, s.integer(s.int, int64(len(e.Elems)))))
		}}
	case *typed.Literal:
		return &shell{s.constant(e.Value), func(*site, coreml.Exp) {}}
	case *typed.Lazy:
		c := s.newCell(s.placeholder(t))
		return &shell{s.atom(s.lazyForwarder(c)), c.set}
	}
	if isReference(result(expr)) {
		return s.objectShell(s.soleConstructor(t, makeReference, expr.Base().Span))
	}
	if !isFunction(result(expr)) {
		return nil
	}
	c := s.newCell(s.placeholder(s.like(s.arrow(s.any, s.any), t)))
	return &shell{s.atom(s.forwarder(c)), c.set}
}

// objectShell makes the constructor's fields mutable, in the whole program.
func (s *site) objectShell(c constructor) *shell {
	if c.packed != nil {
		return nil
	}
	for i := range c.fields {
		s.Con(c.id).Fields[i].Mutable = true
	}
	object := s.atom(s.construct(c, 0))
	return &shell{object, func(s *site, made coreml.Exp) {
		for i := range c.fields {
			s.run(s.setField(c, object, i, s.getField(c, made, i)))
		}
	}}
}

// tupleShell gives a tuple of shells, since a tuple cannot be changed.
func (s *site) tupleShell(e *typed.Tuple, t coreml.TypeID) *shell {
	parts, fields := make([]*shell, len(e.Elems)), make([]coreml.Exp, len(e.Elems))
	for i, elem := range e.Elems {
		if parts[i] = s.shellFor(elem, s.parts(t)[i]); parts[i] == nil {
			return nil
		}
		fields[i] = s.as(parts[i].object, s.parts(t)[i])
	}
	return &shell{s.atom(s.tuple(fields...)), func(s *site, made coreml.Exp) {
		for i, part := range parts {
			part.fill(s, s.selection(s.as(made, t), i))
		}
	}}
}

// cell is a mutable place of the compiler's own.
type cell struct {
	constructor
	object coreml.Exp
}

func (s *site) newCell(contents coreml.Exp) *cell {
	ref := s.libraryMember(core, env.Types, "ref").(*typeDef)
	t := s.instantiate(s.get(ref), []coreml.TypeID{contents.TypeOf()})
	c := s.instanceAt(s.datatypes[s.head(t)].constructors()[0], t)
	return &cell{c, s.atom(s.construct(c, 0, contents))}
}

func (c *cell) get(s *site) coreml.Exp { return s.getField(c.constructor, c.object, 0) }

func (c *cell) set(s *site, contents coreml.Exp) {
	s.run(s.setField(c.constructor, c.object, 0, contents))
}

// forwarder gives a function that calls the one that a cell holds at the time.
func (s *site) forwarder(c *cell) coreml.Exp {
	param, _ := s.asArrow(c.fields[0])
	return s.lambda(param, 0, func(s *site, arg coreml.Exp) coreml.Exp { return s.call(c.get(s), arg, 0) })
}

// lazyForwarder gives a suspension that forces the one that a cell holds at the time.
func (s *site) lazyForwarder(c *cell) coreml.Exp {
	contents := s.argumentsFor(s.typeFunction(s.world.Lazy), c.fields[0], sameHead)[0]
	force := func(s *site, _ coreml.Exp) coreml.Exp { return s.callLibrary("force", c.get(s), contents) }
	return s.callLibrary("delay", s.lambda(s.unitType, 0, force), c.fields[0])
}

// placeholderDepth bounds the search for a value of a datatype.
const placeholderDepth = 4

// placeholder gives a value of a type, which nothing will look at.
func (s *site) placeholder(t coreml.TypeID) coreml.Exp { return s.someValue(t, placeholderDepth) }

func (s *site) someValue(t coreml.TypeID, depth int) coreml.Exp {
	shape := s.types.Get(t)
	parts := func(types []coreml.TypeID) []coreml.Exp {
		return mapped(types, func(t coreml.TypeID) coreml.Exp { return s.someValue(t, depth-1) })
	}
	switch tycon := s.Tycon(shape.Tycon); {
	case shape.Kind == coreml.ArrowType:
		return s.abstraction(s.newVar("", shape.Args[0]), unreachable(shape.Args[1]), 0)
	case shape.Kind == coreml.RecordType:
		return s.tuple(parts(shape.Args)...)
	case t == s.bool:
		return s.boolean(false)
	case t == s.string:
		return s.text("")
	case tycon.Kind == coreml.Array:
		return primitive(prim.ArrayNew, t, s.integer(s.int, 0))
	case tycon.Bits > 0:
		return s.integer(t, 0)
	case s.datatypes[shape.Tycon] != nil && depth > 0 && len(s.datatypes[shape.Tycon].constructors()) > 0:
		simplest := s.instanceAt(slices.MinFunc(tycon.Cons, func(a, b coreml.ConID) int { return len(s.Con(a).Fields) - len(s.Con(b).Fields) }), t)
		return s.construct(simplest, 0, parts(simplest.fields)...)
	}
	return s.as(s.integer(s.int, 0), t)
}
