package defunctorize

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
)

// shape is a pattern taken apart into what it asks of a value and what it names.
type shape struct {
	tests    []*test
	bindings []binding // but for those in or-patterns
}

// test asks that a place hold key: a constructor, the bits of a word, or an index of matcher.literals.
// If there is no place, it asks instead that one of the alternatives match.
type test struct {
	at           *place
	key          uint64
	inner        []*test // which make sense only once this one has passed
	alternatives []shape
	weight       int // how many tests it stands for
}

type binding struct {
	variable coreml.VarID
	at       *place
}

func weigh(tests []*test) int {
	weight := 0
	for _, test := range tests {
		weight += test.weight
	}
	return weight
}

func (m *matcher) shapeOf(pat coreml.Pat, at *place) shape {
	var s shape
	s.tests = m.analyse(pat, at, nil, &s.bindings)
	return s
}

// analyse adds the tests of pat to tests, and its variables to bindings.
func (m *matcher) analyse(pat coreml.Pat, at *place, tests []*test, bindings *[]binding) []*test {
	ask := func(at *place, key uint64, inner []*test) []*test {
		return append(tests, &test{at: at, key: key, inner: inner, weight: 1 + weigh(inner)})
	}
	switch pat := pat.(type) {
	case *coreml.VarPat:
		*bindings = append(*bindings, binding{pat.Var, at})
		return m.analyse(pat.Pat, at, tests, bindings)
	case *coreml.RecordPat:
		for _, field := range pat.Fields {
			if _, wild := field.Pat.(*coreml.WildPat); !wild {
				tests = m.analyse(field.Pat, m.recordField(at, field.Index), tests, bindings)
			}
		}
	case *coreml.ConstPat:
		switch value := pat.Value; {
		case value.Kind == coreml.Scalar:
			return ask(at, value.Bits, nil)
		case value.Kind == coreml.BigInt && xml.IsSmall(value.Big):
			return ask(m.reach(path{step: intInfBits, parent: at}, m.indexType(), true), xml.SmallBits(value.Big), nil)
		default:
			return ask(at, m.literalKey(value), nil)
		}
	case *coreml.ConPat:
		con := m.con(pat.Con)
		var inner []*test
		for i, field := range pat.Fields {
			inner = m.analyse(field, m.conField(at, con, i, m.typeOf(field.TypeOf())), inner, bindings)
		}
		if con.isOnly() {
			return append(tests, inner...)
		}
		return ask(at, uint64(con.number), inner)
	case *coreml.VectorPat:
		var inner []*test
		for i, element := range pat.Elements {
			place := m.reach(path{step: vectorElement, parent: at, index: i}, m.typeOf(element.TypeOf()), false)
			inner = m.analyse(element, place, inner, bindings)
		}
		return ask(m.reach(path{step: vectorLength, parent: at}, m.indexType(), true), uint64(len(pat.Elements)), inner)
	case *coreml.ViewPat:
		seen := m.typeOf(pat.Pat.TypeOf())
		place := m.reach(path{step: viewed, parent: at, con: pat.Key, index: int(seen)}, seen, false)
		place.view, place.inOrder = pat.Func, true
		return m.analyse(pat.Pat, place, tests, bindings)
	case *coreml.OrPat:
		or := &test{weight: 1}
		for _, alternative := range pat.Alternatives {
			s := m.shapeOf(alternative, at)
			or.alternatives = append(or.alternatives, s)
			or.weight += weigh(s.tests)
		}
		return append(tests, or)
	}
	return tests
}

// patternVars visits each variable of a pattern once.
func patternVars(pat coreml.Pat, visit func(coreml.VarID)) {
	var inner []coreml.Pat
	switch pat := pat.(type) {
	case *coreml.VarPat:
		visit(pat.Var)
		patternVars(pat.Pat, visit)
	case *coreml.RecordPat:
		for _, field := range pat.Fields {
			patternVars(field.Pat, visit)
		}
	case *coreml.ConPat:
		inner = pat.Fields
	case *coreml.VectorPat:
		inner = pat.Elements
	case *coreml.ViewPat:
		patternVars(pat.Pat, visit)
	case *coreml.OrPat:
		inner = pat.Alternatives[:1]
	}
	for _, pat := range inner {
		patternVars(pat, visit)
	}
}

// byVariable gives bindings in the one order that every alternative of an or-pattern agrees on.
func byVariable(bindings ...[]binding) []binding {
	all := slices.Concat(bindings...)
	slices.SortFunc(all, func(a, b binding) int { return int(a.variable - b.variable) })
	return all
}
