package lower

import (
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// newForeignType gives a type that the library does not define. It is any, unless it adopts another.
func (s *site) newForeignType(decl *env.TypeDecl) *typeDef {
	return &typeDef{pending: func() coreml.TypeFunction {
		params := s.newTyvars(len(decl.Params))
		id := s.AddTycon(&coreml.Tycon{Name: s.prefix + decl.Name.Text, Kind: coreml.Alias, Params: params, Definition: s.any})
		return coreml.TypeFunction{Params: params, Body: s.con(id, mapped(params, s.tyvar)...)}
	}}
}

// adopt makes a foreign type that is still any stand for the one that it meets.
func (l *lowering) adopt(foreign, met coreml.TypeID) {
	tycon := l.Tycon(l.head(foreign))
	switch {
	case tycon.Kind != coreml.Alias || tycon.Definition != l.any || l.head(met) == l.head(foreign):
	case len(tycon.Params) > 0 && l.head(met) != 0 && len(l.parts(met)) == len(tycon.Params):
		tycon.Definition = l.con(l.head(met), mapped(tycon.Params, l.tyvar)...)
	case len(l.freeIn(met)) == 0:
		tycon.Definition = met
	}
}

// hostValue gives a value of the Standard ML library as an OCaml value of type t.
func (s *site) hostValue(path string, t coreml.TypeID, declared source.Span) coreml.Exp {
	s.hasWeakPointers = s.hasWeakPointers || strings.HasPrefix(path, weakPointers)
	v, scheme := s.host.Value(path)
	if v == 0 {
		fail(declared, "the Standard ML library has no value %s", path)
	}
	args := s.argumentsFor(scheme, t, func(a, b coreml.Type) bool { return a.Kind == b.Kind && len(a.Args) == len(b.Args) })
	return crossing{s, declared}.convert(&coreml.Use{Typed: ofType(s.instantiate(scheme, args)), Var: v, TypeArgs: args}, t)
}

// crossing converts values between the two languages, in either direction.
type crossing struct {
	*site
	declared source.Span
}

func (c crossing) convert(e coreml.Exp, t coreml.TypeID) coreml.Exp {
	if e.TypeOf() == t {
		return e
	}
	from, to := c.types.Get(e.TypeOf()), c.types.Get(t)
	source, target := c.Tycon(from.Tycon), c.Tycon(to.Tycon)
	switch {
	case source.Kind == coreml.Alias || target.Kind == coreml.Alias:
		c.adopt(t, e.TypeOf())
		c.adopt(e.TypeOf(), t)
		return c.as(e, t)
	case from.Kind != to.Kind || len(from.Args) != len(to.Args):
	case to.Kind == coreml.ArrowType:
		f := c.atom(e)
		return c.lambda(to.Args[0], 0, func(s *site, arg coreml.Exp) coreml.Exp {
			inner := crossing{s, c.declared}
			return inner.convert(s.call(f, inner.convert(arg, from.Args[0]), 0), to.Args[1])
		})
	case to.Kind == coreml.RecordType:
		fields := c.fieldsOf(c.atom(e))
		for i, field := range fields {
			fields[i] = c.settled(c.convert(field, to.Args[i]))
		}
		return &coreml.Record{Typed: ofType(t), Fields: fields}
	case source.Kind == coreml.Int && isWord(target):
		return primitive(prim.ResizeS, t, e)
	case isWord(source) && isWord(target):
		return primitive(prim.ResizeU, t, e)
	case source.Kind == target.Kind && (source.Kind == coreml.Array || source.Kind == coreml.Vector):
		if from.Args[0] == to.Args[0] || c.Tycon(c.head(from.Args[0])).Bits > 0 && c.Tycon(c.head(from.Args[0])).Bits == c.Tycon(c.head(to.Args[0])).Bits {
			return primitive(prim.Cast, t, e)
		}
	case source.Name == "option" && target.Name == "option":
		return c.convertOption(e, t)
	case source.Name == "list" && target.Name == "list":
		return c.convertList(e, t)
	}
	fail(c.declared, "this external's type does not have the shape of the Standard ML value's")
	return nil
}

func isWord(t *coreml.Tycon) bool {
	return t.Kind == coreml.Int || t.Kind == coreml.Word || t.Kind == coreml.Char
}

// shapes gives the empty and the other constructor of an option or a list of either language. fields are the
// other's in OCaml; Standard ML has one, which for a list is a pair.
func (c crossing) shapes(t coreml.TypeID, emptyName, fullName string, fields ...coreml.TypeID) (empty, full constructor) {
	if d := c.datatypes[c.head(t)]; d != nil {
		return c.instanceAt(d.constructors()[0], t), c.instanceAt(d.constructors()[1], t)
	}
	if len(fields) > 1 {
		fields = []coreml.TypeID{c.tupleType(fields...)}
	}
	return constructor{id: c.host.Constructor(emptyName), typ: t}, constructor{id: c.host.Constructor(fullName), typ: t, fields: fields}
}

func (c crossing) convertOption(e coreml.Exp, t coreml.TypeID) coreml.Exp {
	_, old := c.shapes(e.TypeOf(), "NONE", "SOME", c.parts(e.TypeOf())...)
	none, some := c.shapes(t, "NONE", "SOME", c.parts(t)...)
	contents := c.newVar("", old.fields[0])
	rule := coreml.Rule{Pat: c.conPat(old, c.varPat(contents)), Body: c.nested(func(s *site) coreml.Exp {
		return s.construct(some, 0, crossing{s, c.declared}.convert(s.useVar(contents), some.fields[0]))
	})}
	return &coreml.Case{Typed: ofType(t), Test: e, Rules: []coreml.Rule{rule}, Default: c.construct(none, 0)}
}

func (c crossing) convertList(e coreml.Exp, t coreml.TypeID) coreml.Exp {
	from := e.TypeOf()
	_, old := c.shapes(from, "nil", "::", c.parts(from)[0], from)
	empty, cons := c.shapes(t, "nil", "::", c.parts(t)[0], t)
	convert, first, rest := c.newVar("convert", c.arrow(from, t)), c.newVar("", c.parts(from)[0]), c.newVar("", from)
	fields := []coreml.Pat{c.varPat(first), c.varPat(rest)}
	if len(old.fields) == 1 {
		fields = []coreml.Pat{c.tuplePat(fields...)}
	}
	rule := coreml.Rule{Pat: c.conPat(old, fields...), Body: c.nested(func(s *site) coreml.Exp {
		element := crossing{s, c.declared}.convert(s.useVar(first), c.parts(t)[0])
		return &coreml.List{Typed: ofType(t), Cons: cons.id, Elements: []coreml.Exp{element}, Tail: s.call(s.useVar(convert), s.useVar(rest), 0)}
	})}
	lambda := c.lambda(from, 0, func(s *site, list coreml.Exp) coreml.Exp {
		return &coreml.Case{Typed: ofType(t), Test: list, Rules: []coreml.Rule{rule}, Default: s.construct(empty, 0)}
	})
	c.code.add(&coreml.Fun{Vars: []coreml.VarID{convert}, Lambdas: []*coreml.Lambda{lambda}})
	return c.call(c.useVar(convert), e, 0)
}
