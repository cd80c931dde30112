package lower

import (
	"fmt"
	"math"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/prim"
)

// The keys of the views that all patterns share. Those of packed exceptions are positive.
const (
	coerced = -iota
	forced
	realBits
)

// matcher lowers one pattern, and binds its variables.
type matcher struct {
	*site
	into       *site // where they are bound
	namePrefix string
	tyvars     []coreml.TyvarID
	vars       map[env.Item]*value // which the alternatives of an or-pattern share
}

func (s *site) newMatcher(prefix string) *matcher {
	return &matcher{site: s, into: s, namePrefix: prefix}
}

// pattern gives a pattern for values of type t.
func (m *matcher) pattern(pattern typed.Pattern, t coreml.TypeID) coreml.Pat {
	pat := m.ownPattern(pattern, t)
	if _, isWild := pat.(*coreml.WildPat); isWild {
		return wild(t)
	}
	if pat.TypeOf() == t {
		return pat
	}
	return m.view(t, coerced, pat, func(s *site, v coreml.Exp) coreml.Exp { return s.as(v, pat.TypeOf()) })
}

func (m *matcher) view(t coreml.TypeID, key int, pat coreml.Pat, see func(*site, coreml.Exp) coreml.Exp) coreml.Pat {
	return &coreml.ViewPat{Typed: ofType(t), Func: m.lambda(t, 0, see), Key: key, Pat: pat}
}

func (m *matcher) patterns(patterns []typed.Pattern, types []coreml.TypeID) []coreml.Pat {
	pats := make([]coreml.Pat, len(patterns))
	for i, p := range patterns {
		pats[i] = m.pattern(p, types[i])
	}
	return pats
}

func either(alternatives []coreml.Pat) coreml.Pat {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return &coreml.OrPat{Typed: ofType(alternatives[0].TypeOf()), Alternatives: alternatives}
}

// ownPattern gives a pattern of type t if it can, and else of the type that it needs.
func (m *matcher) ownPattern(pattern typed.Pattern, t coreml.TypeID) coreml.Pat {
	own := m.typeOf(pattern.Base().Type)
	switch p := pattern.(type) {
	case *typed.AnyPat:
		return wild(t)
	case *typed.VarPat:
		return m.named(p, own)
	case *typed.UnpackPat:
		v, isNew := m.variable(p.Module, m.any)
		if isNew {
			m.into.bind(p.Module, m.unpacked(p.Module, func(s *site) coreml.Exp { return s.use(v, s.any, p.Span) }))
		}
		return m.varPat(v.variable)
	case *typed.ConstantPat:
		return m.constantPat(p.Value)
	case *typed.RangePat:
		var chars []coreml.Pat
		for c := int64(min(p.Low, p.High)); c <= int64(max(p.Low, p.High)); c++ {
			chars = append(chars, constPat(m.integer(m.char, c)))
		}
		return either(chars)
	case *typed.TuplePat:
		return m.tuplePat(m.patterns(p.Elems, m.parts(m.like(m.tupleType(m.anys(len(p.Elems))...), t, own)))...)
	case *typed.ConstructPat:
		c := m.constructor(p.Constructor, t, own)
		m.noteConstructor(c)
		if p.Constructor.Inline != nil {
			return m.inline(c, p.Args[0])
		}
		return m.conPat(c, m.patterns(p.Args, c.fields)...)
	case *typed.VariantPat:
		c := m.variant(p.Tag, p.Arg != nil)
		return m.conPat(c, m.patterns(typed.Parts(p), c.fields)...)
	case *typed.RecordPat:
		c := m.recordOf(p.Fields[0].Field, t, own)
		fields := mapped(c.fields, wild)
		for _, field := range p.Fields {
			fields[field.Field.Index] = m.pattern(field.Pattern, c.fields[field.Field.Index])
		}
		return m.conPat(c, fields...)
	case *typed.ArrayPat:
		t = m.like(m.con(m.array, m.any), t, own)
		return &coreml.VectorPat{Typed: ofType(t), Elements: mapped(p.Elems, func(p typed.Pattern) coreml.Pat { return m.pattern(p, m.parts(t)[0]) })}
	case *typed.OrPat:
		return either(mapped(p.Alternatives, func(p typed.Pattern) coreml.Pat { return m.pattern(p, t) }))
	case *typed.LazyPat: // the Some makes a test of it, so that it forces even if nothing else is asked
		contents := m.typeOf(p.Pattern.Base().Type)
		_, some := m.optionOf(contents)
		t = m.instantiate(m.typeFunction(m.world.Lazy), []coreml.TypeID{contents})
		return m.view(t, forced, m.conPat(some, m.pattern(p.Pattern, contents)), func(s *site, suspension coreml.Exp) coreml.Exp {
			return s.construct(some, 0, s.callLibrary("force", suspension, contents))
		})
	}
	panic(fmt.Sprintf("unknown pattern %T", pattern))
}

func (m *matcher) variable(item env.Item, t coreml.TypeID) (v *value, isNew bool) {
	if v = m.vars[item]; v != nil {
		return v, false
	}
	variable := &coreml.Var{Type: t, Tyvars: m.tyvars}
	if name := item.Base().Name; name != nil {
		variable.Name = m.namePrefix + name.Text
	}
	v = &value{variable: m.AddVar(variable)}
	put(&m.vars, item, v)
	return v, true
}

func (m *matcher) named(p *typed.VarPat, t coreml.TypeID) coreml.Pat {
	v, isNew := m.variable(p.Value, t)
	if v.shapes = nil; isNew {
		v.shapes = shapesOf(p.Pattern)
		m.into.bind(p.Value, v)
	}
	pat := &coreml.VarPat{Typed: ofType(m.Var(v.variable).Type), Var: v.variable}
	if p.Pattern != nil {
		pat.Pat = m.pattern(p.Pattern, pat.Type)
	}
	return pat
}

// inline matches the record of a constructor, which is the constructed value itself.
func (m *matcher) inline(c constructor, pattern typed.Pattern) coreml.Pat {
	switch p := pattern.(type) {
	case *typed.VarPat:
		v, _ := m.variable(p.Value, c.typ)
		m.into.bind(p.Value, v)
		return &coreml.VarPat{Typed: ofType(c.typ), Var: v.variable, Pat: m.inline(c, p.Pattern)}
	case *typed.OrPat:
		return either(mapped(p.Alternatives, func(p typed.Pattern) coreml.Pat { return m.inline(c, p) }))
	case *typed.RecordPat:
		return m.pattern(p, c.typ)
	}
	return m.conPat(c, mapped(c.fields, wild)...)
}

func constPat(c *coreml.Const) coreml.Pat { return &coreml.ConstPat{Typed: c.Typed, Value: c.Value} }

// constantPat matches a real by its bits, once adding zero has made the two zeros one.
func (m *matcher) constantPat(c ast.Constant) coreml.Pat {
	if c.Kind != ast.Float {
		return constPat(m.constant(c))
	}
	bits := int64(math.Float64bits(c.Float))
	if c.Float == 0 {
		bits = 0
	}
	return m.view(m.float, realBits, constPat(m.integer(m.int64, bits)), func(s *site, x coreml.Exp) coreml.Exp {
		return primitive(prim.RealToBits, s.int64, primitive(prim.FAdd, s.float, x, s.real(0)))
	})
}
