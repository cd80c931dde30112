package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/source"
)

// reader gives an expression, with no effect, for something that has no variable of its own.
type reader func(*site) coreml.Exp

// value is a variable, another name for a target, an external, or what a reader gives.
type value struct {
	variable coreml.VarID
	group    *group // while its recursive definition is being lowered
	// shapes are constructors of which one built the variable, and may build it again at another type.
	shapes []*env.Constructor

	scheme   coreml.TypeFunction // of an alias or an external
	target   *value
	external *external
	read     reader

	pending func() // fills in the rest
}

// alias gives a value that is target, at the type that it is declared to have.
func (s *site) alias(declared *env.Value, target func() *value) *value {
	v := &value{}
	v.pending = func() {
		v.pending, v.scheme, v.target = nil, s.over(varsOf(declared.Scheme.Binder), declared.Scheme.Body), target()
	}
	return v
}

func (s *site) valueOf(v *env.Value) *value {
	found, bound := s.meaningOf(v).(*value)
	if !bound {
		fail(v.Span, "%s has no implementation", v.Path)
	}
	return found
}

// follow gives the value that v is in the end, and the type at which a use at about t uses that.
func (l *lowering) follow(v *value, t coreml.TypeID) (*value, coreml.TypeID) {
	for {
		if v.pending != nil {
			v.pending()
		}
		if v.scheme.Body != 0 && v.scheme.Body != t {
			t = l.instantiate(v.scheme, l.argumentsFor(v.scheme, t, sameHead))
		}
		if v.target == nil {
			return v, t
		}
		v = v.target
	}
}

// use gives a value at the instance of its type that is most like t.
func (s *site) use(v *value, t coreml.TypeID, at source.Span) coreml.Exp {
	switch v, t = s.follow(v, t); {
	case v.external != nil:
		return s.applyExternal(v.external, t, nil, at)
	case v.read != nil:
		return v.read(s)
	}
	variable := s.Var(v.variable)
	scheme := coreml.TypeFunction{Params: variable.Tyvars, Body: variable.Type}
	args := s.argumentsFor(scheme, t, sameHead)
	if v.group != nil {
		v.group.polymorphic = v.group.polymorphic || !slices.Equal(args, mapped(variable.Tyvars, s.tyvar))
		if r := s.overflows.recursions[v.variable]; r != nil {
			r.uses++
		}
		return s.useVar(v.variable)
	}
	use := &coreml.Use{Typed: ofType(s.instantiate(scheme, args)), Var: v.variable, TypeArgs: args}
	if v.shapes != nil && use.Type != t && s.head(use.Type) == s.head(t) {
		return s.rebuilt(use, v.shapes, t)
	}
	return use
}

// shapesOf gives the constructors that a pattern allows, if they are all that it says and can be copied.
func shapesOf(pattern typed.Pattern) (shapes []*env.Constructor) {
	switch p := pattern.(type) {
	case *typed.ConstructPat:
		if c := p.Constructor; !c.IsExtension() && !c.GADT && c.Inline == nil {
			return []*env.Constructor{c}
		}
	case *typed.OrPat:
		for _, alternative := range p.Alternatives {
			some := shapesOf(alternative)
			if some == nil {
				return nil
			}
			shapes = append(shapes, some...)
		}
	}
	return shapes
}

// rebuilt copies the e of `Error _ as e` to the type t. A coercion would make the two types share a
// representation, and so box what the other constructors hold.
func (s *site) rebuilt(old coreml.Exp, shapes []*env.Constructor, t coreml.TypeID) coreml.Exp {
	return &coreml.Case{Typed: ofType(t), Test: old, Rules: mapped(shapes, func(shape *env.Constructor) coreml.Rule {
		from := s.constructor(shape, old.TypeOf())
		vars := mapped(from.fields, func(t coreml.TypeID) coreml.VarID { return s.newVar("", t) })
		return coreml.Rule{Pat: s.conPat(from, mapped(vars, s.varPat)...), Body: s.construct(s.constructor(shape, t), 0, mapped(vars, s.useVar)...)}
	})}
}
