package modules

import (
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Host is what matching needs from the language that is being elaborated.
type Host interface {
	Report(diag.Diagnostic)
	Printer() *types.Printer
	Instantiate(types.Scheme) (*types.Type, types.Instance)
	// Coerce declares a variable of exactly this scheme, which is an instance of the value's.
	Coerce(name *symbol.Symbol, value *Value, scheme types.Scheme) Ref
}

// matcher checks a structure against a signature: first the types, which gives the realization, and
// then the values.
type matcher struct {
	store       *types.Store
	host        Host
	headline    diag.Diagnostic // which the faults complete
	realization *types.Realization
	at          []Name // the substructure that is being matched
	faults      []diag.Diagnostic
	wrongTypes  []*types.Clash // values that clash in the same way are no news
}

// typePair is a type that is left to compare once the realization is whole.
type typePair struct {
	name         string
	spec, actual *Type
}

func (m *matcher) qualified(name Name) string {
	var text strings.Builder
	for _, outer := range m.at {
		text.WriteString(outer.Symbol.Text + ".")
	}
	return text.String() + name.Symbol.Text
}

func (m *matcher) matchTypes(spec, actual *Env) {
	for _, pair := range m.realize(spec, actual, nil) {
		wanted := m.realization.Function(pair.spec.Function)
		if wanted == pair.actual.Function {
			continue
		}
		vars := m.store.NewVars(wanted.Arity(), false)
		specified, declared := m.store.Apply(wanted, vars), m.store.Apply(pair.actual.Function, vars)
		if clash := m.store.Unify(specified, declared); clash != nil {
			m.wrongTypes = append(m.wrongTypes, clash)
			m.wrongType(Fault(pair.spec.Span, pair.actual.Span, "type %s is not as specified", pair.name), specified, declared, nil)
		}
	}
}

// realize gives each flexible type the first type that the structure has for it, and adds the other
// types to pairs.
func (m *matcher) realize(spec, actual *Env, pairs []typePair) []typePair {
	for _, i := range spec.layout.skeleton {
		name, found := spec.layout.names[i], actual.counterpart(spec, int(i))
		switch wanted := spec.at(int(i)).(type) {
		case *Env:
			if found == nil {
				m.missing(spec, actual, name, source.Span{})
				continue
			}
			m.at = append(m.at, name)
			pairs = m.realize(wanted, found.(*Env), pairs)
			m.at = m.at[:len(m.at)-1]
		case *Type:
			if found == nil {
				m.missing(spec, actual, name, wanted.Span)
			} else if !m.realizeType(name, wanted, found.(*Type)) {
				pairs = append(pairs, typePair{m.qualified(name), wanted, found.(*Type)})
			}
		}
	}
	return pairs
}

// realizeType reports whether it has dealt with the type.
func (m *matcher) realizeType(name Name, spec, actual *Type) bool {
	fail := func(format string, args ...any) {
		m.faults = append(m.faults, Fault(spec.Span, actual.Span, "type %s %s", m.qualified(name), fmt.Sprintf(format, args...)))
	}
	switch arity := spec.Function.Arity(); {
	case actual.Function.IsInvalid():
		return true
	case arity != actual.Function.Arity():
		fail("takes %s, but is specified with %d", Count(actual.Function.Arity(), "argument"), arity)
		return true
	case spec.Cons == nil:
	case actual.Cons == nil:
		fail("is specified as a datatype, but has no constructors")
	case len(actual.Cons) > len(spec.Cons):
		// With no more constructors than specified, any difference shows when values are matched.
		for _, con := range actual.Cons {
			if !slices.Contains(spec.Cons, con) {
				fail("has the constructor %s, which is not specified", con)
			}
		}
	}
	tc := spec.Function.Tycon()
	switch {
	case tc == nil:
		return spec.Function == actual.Function
	case !m.realization.Lacks(tc):
		return m.realization.Function(spec.Function) == actual.Function
	case tc.Equality != types.Never && spec.Cons == nil && !m.store.AdmitsEquality(actual.Function):
		fail("does not admit equality, but is specified to")
	case tc.Equality != types.Never && !m.store.AdmitsEquality(actual.Function):
		fail("does not admit equality, as the specified datatype does")
	}
	m.realization.Set(tc, actual.Function)
	return true
}

// Count gives "1 thing" or "2 things".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// matchValues checks the values, and gives the view of spec that has those of actual.
func (m *matcher) matchValues(spec, actual *Env, shown *instance, owner *Functor) *Env {
	m.store.Spend(partsPerBinding)
	result := spec.viewed(shown, owner)
	if result.source = actual; actual != nil {
		result.definition = actual.definition
	}
	if actual == nil || spec.root != nil && spec.root == actual.root {
		return result
	}
	for i, name := range spec.layout.names {
		switch wanted := spec.at(i).(type) {
		case *Env:
			found, _ := actual.counterpart(spec, i).(*Env)
			m.at = append(m.at, name)
			result.set(i, m.matchValues(wanted, found, shown, owner))
			m.at = m.at[:len(m.at)-1]
		case *Value:
			if found, ok := actual.counterpart(spec, i).(*Value); !ok {
				m.missing(spec, actual, name, wanted.Span)
			} else if scheme, coerce := m.matchValue(name, wanted, found); coerce {
				result.at(i).(*Value).Ref = m.host.Coerce(name.Symbol, found, scheme)
			}
		}
	}
	return result
}

// matchValue gives the specified scheme, and whether it takes a new variable to have the value at that scheme.
func (m *matcher) matchValue(name Name, spec, actual *Value) (scheme types.Scheme, coerce bool) {
	if spec.Status != Variable && spec.Status != actual.Status {
		sort := [...]string{Constructor: "a constructor", Exception: "an exception"}[spec.Status]
		m.faults = append(m.faults, Fault(spec.Span, actual.Span, "%s is specified as %s, but is not one", m.qualified(name), sort))
		return scheme, false
	}
	scheme = m.realization.Skolemize(spec.Scheme)
	t, instance := m.host.Instantiate(actual.Scheme)
	if clash := m.store.Unify(scheme.Body, t); clash != nil {
		if !slices.ContainsFunc(m.wrongTypes, clash.Repeats) {
			// As it was declared, the type is plainer than as the failed unification has left it.
			// But a note on a rigid variable speaks of the latter.
			rigid := clash.Reason != types.Different || clash.A.Kind == types.Var || clash.B.Kind == types.Var
			if declared, _ := m.host.Instantiate(actual.Scheme); !rigid && types.Differ(scheme.Body, declared) {
				t = declared
			}
			m.wrongType(Fault(spec.Span, actual.Span, "%s does not have the specified type", m.qualified(name)), scheme.Body, t, clash)
		}
		return scheme, false
	}
	return scheme, m.wrongTypes == nil && spec.Status == Variable && (actual.Status != Variable || actual.Intrinsic != 0 || !instance.IsAt(scheme.Binder))
}
